/** What can be done once a match is over. */

import { goTo, pageUrl, replayPage, tablePage } from "../addresses.js";
import { postToTable } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { save } from "../storage.js";
import { button } from "../ui/controls.js";
import { toast } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { seatName } from "../ui/names.js";
import { sound } from "../ui/sound.js";

/** @typedef {import("../api.js").Table} Table */

/**
 * The words for another player's offer of a rematch, if there is one.
 * @param {Table} table
 */
function offer({ rematch, seats, you }) {
  if (!rematch || you.seats.includes(rematch.seat)) return null;
  return t("{name} wants a rematch.", { name: seatName(seats, rematch.seat) });
}

/** @param {Table} table */
export async function rematch(table) {
  const next = await postToTable(table.id, "rematch");
  save("rematch", next.id); // so that its lobby does not ask for the link to be sent again
  goTo(tablePage(next.id));
}

export class Ending {
  /** @type {HTMLElement[]} */
  #elements = [];
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Buttons that keep up with offers of a rematch. */
  element() {
    const element = h("div", { class: "end-actions" });
    this.#elements = [...this.#elements.filter((old) => old.isConnected), element];
    this.#draw(element);
    return element;
  }

  /** @param {Table} table */
  update(table) {
    const words = offer(table);
    const before = this.#table;
    this.#table = table;
    if (words === offer(before) && table.next_table === before.next_table) return;
    for (const element of this.#elements) this.#draw(element);
    if (words && !offer(before)) {
      toast(words);
      sound("turn");
    } else if (offer(before) && !table.rematch) toast(t("The offer of a rematch was withdrawn."));
    else if (table.next_table && !table.you.seats.length) toast(t("The rematch has started."));
  }

  /** @param {HTMLElement} element */
  #draw(element) {
    const table = this.#table;
    const words = offer(table);
    fill(
      element,
      words && h("p", null, words),
      table.you.event &&
        h(
          "a",
          { class: "button primary", href: pageUrl("e", { id: table.you.event }) },
          icon("people"),
          t("Back to the event"),
        ),
      table.you.seats.length > 0 &&
        !table.you.event &&
        button("again", words ? t("Accept the rematch") : t("Rematch"), () => rematch(table), "primary"),
      table.next_table &&
        !table.you.seats.length &&
        h(
          "a",
          { class: "button primary", href: tablePage(table.next_table) },
          icon("eye"),
          t("Watch the rematch"),
        ),
      h("a", { class: "button", href: replayPage(table.id) }, icon("chart"), t("Review")),
      h("a", { class: "button", href: pageUrl("") }, icon("home"), t("Home")),
    );
  }
}
