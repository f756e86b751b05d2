/** Form controls that the options, the calculator and the drills share. */

import { fill, h } from "../shell/dom.js";
import { t, tIn } from "../shell/i18n.js";
import { download, messageOf, request } from "../shell/transport.js";
import { button } from "../shell/ui/controls.js";

let count = 0;

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {[value: string, label: string][]} choices
 * @param {string} initial
 */
export function segmented(legend, choices, initial) {
  const name = `mj-choice-${count++}`;
  const inputs = choices.map(([value]) =>
    h("input", { type: "radio", name, value, checked: value === initial }),
  );
  const labels = choices.map(([, label], index) => h("label", null, inputs[index], label));
  return {
    element: h(
      "fieldset",
      { class: "field" },
      h("legend", null, legend),
      h("div", { class: "segmented" }, labels),
    ),
    get value() {
      return inputs.find((input) => input.checked)?.value ?? initial;
    },
    set value(value) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}

/** @param {string} initial */
export function playersField(initial) {
  return segmented(
    tIn("mahjong page", "Players"),
    ["2", "3", "4", "5"].map((value) => [value, value]),
    initial,
  );
}

/**
 * The choice of house rules: a built-in set, or a file that the server checks as soon as it is chosen.
 * @param {() => void} [loaded]
 */
export function houseRulesField(loaded) {
  const choice = segmented(
    tIn("mahjong page", "House rules"),
    [
      ["standard", tIn("mahjong page", "Standard")],
      ["first-steps", tIn("mahjong page", "First steps")],
      ["file", tIn("mahjong page", "My file")],
    ],
    "standard",
  );
  const simple = h(
    "p",
    { class: "muted mj-note" },
    t("For a first game: any complete hand wins, with no furiten or dora."),
  );
  const file = h("input", { type: "file", accept: ".toml,.txt,text/plain", onchange: () => upload() });
  const status = h("p", { class: "notice", role: "status" });
  const template = button(
    "download",
    t("Download the standard rules to edit"),
    () => download("ui/house-rules/standard.toml"),
    "quiet small",
  );
  const own = h(
    "div",
    { class: "mj-fields" },
    h("label", { class: "field" }, h("span", null, t("House rules file (TOML)")), file),
    status,
    template,
  );
  /** @type {Promise<{house_rules: object}> | null} */
  let reply = null;

  async function upload() {
    const body = file.files?.[0];
    const mine = body
      ? request("ui/house-rules", { method: "POST", body, headers: { "Content-Type": "application/toml" } })
      : null;
    reply = mine;
    fill(status);
    if (!mine) return;
    const fault = await mine.then(() => null, messageOf);
    if (reply !== mine) return;
    status.className = fault ? "notice bad" : "notice mj-good";
    fill(status, fault ?? t("These house rules are ready to use."));
    if (fault) file.value = ""; // so that choosing the same file, once mended, counts as a change
    loaded?.();
  }

  function update() {
    simple.hidden = choice.value !== "first-steps";
    own.hidden = choice.value !== "file";
  }

  update();
  return {
    element: h("div", { class: "mj-fields", onchange: update }, choice.element, simple, own),
    /** The value of the `house_rules` option. Throws what is wrong with the file. */
    async read() {
      if (choice.value !== "file") return choice.value;
      if (!reply) throw new Error(t("Choose a house rules file, or one of the built-in sets."));
      return (await reply).house_rules;
    },
  };
}
