/** What a table plays, in a few words each. */

import { byId, h } from "../dom.js";
import { t } from "../i18n.js";
import { spellControl } from "../ui/clock.js";

/** @param {import("../api.js").Table} table */
export function terms({ clock, settings }) {
  // The game's own options are put into words by its template.
  const own = [...byId("game-terms").children].map((term) => term.textContent);
  const all = [
    ...own,
    spellControl(clock),
    settings.memory && t("No memory aids"),
    settings.hints && t("Hints allowed"),
  ];
  return h(
    "ul",
    { class: "chips" },
    all.map((term) => term && h("li", { class: "chip" }, term)),
  );
}
