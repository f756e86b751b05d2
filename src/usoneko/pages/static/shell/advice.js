/** Puts the table's own names into advice, as core/advice.py does for the terminal. */
import { tIn } from "./i18n.js";

/**
 * @template T
 * @param {T} advice any JSON with texts in it
 * @param {(seat: number) => string} name
 * @param {number | null} reader the seat of whoever reads it
 * @returns {T}
 */
export function withNames(advice, name, reader) {
  return JSON.parse(JSON.stringify(advice), (_, value) => {
    const { player, owner } = (value?.message && value.args) || {};
    if (player !== undefined) return name(player);
    return owner === undefined || owner === reader ? value : tIn("advice", "{name}’s", { name: name(owner) });
  });
}
