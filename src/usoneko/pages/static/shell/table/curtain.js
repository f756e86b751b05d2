/** What covers the table while a shared device changes hands. */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button } from "../ui/controls.js";
import { logo } from "../ui/icons.js";

/**
 * @param {string} name of the player who is needed next
 * @param {HTMLElement[]} badges
 * @param {() => void} open
 */
export function curtain(name, badges, open) {
  return h(
    "section",
    { class: "curtain" },
    h("div", { class: "curtain-cloth" }, logo()),
    h(
      "div",
      { class: "curtain-words" },
      h("h2", { tabindex: -1 }, t("Pass the device to {name}", { name })),
      h("p", { class: "muted" }, t("No peeking, everyone else.")),
      button("eye", t("I am {name}: show my side", { name }), open, "primary large"),
      h("div", { class: "curtain-players" }, badges),
    ),
  );
}
