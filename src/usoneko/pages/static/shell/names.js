/** What players and levels are called. */

import { t, tIn } from "./i18n.js";

/** @typedef {Pick<import("./api.js").Seat, "kind" | "name" | "level">} Sitter */

export const LEVELS = [1, 2, 3, 4, 5];

/** @param {number} level */
export function levelName(level) {
  return [
    tIn("level", "Kitten"),
    tIn("level", "House cat"),
    tIn("level", "Alley cat"),
    tIn("level", "Top cat"),
    tIn("level", "Bakeneko"),
  ][level - 1];
}

/**
 * Several bots at a table get cats' names, so that a sentence can tell them apart.
 * @param {Sitter[]} seats
 * @param {number} seat
 * @param {number[]} [mine] the seats that the reader holds
 */
export function seatName(seats, seat, mine = []) {
  const sitter = seats[seat];
  if (sitter?.kind === "open") return t("Open seat");
  if (sitter?.kind === "bot") {
    const bots = seats.filter(({ kind }) => kind === "bot");
    if (bots.length === 1) return t("Computer");
    const cats = [tIn("cat", "Tama"), tIn("cat", "Kuro"), tIn("cat", "Momo"), tIn("cat", "Tora")];
    return cats[bots.indexOf(sitter)] ?? t("Computer");
  }
  if (!sitter?.name) {
    return mine.length === 1 && mine[0] === seat ? t("You") : t("Player {number}", { number: seat + 1 });
  }
  const namesakes = seats.filter(({ name }) => name === sitter.name);
  return namesakes.length > 1 ? `${sitter.name} (${namesakes.indexOf(sitter) + 1})` : sitter.name;
}
