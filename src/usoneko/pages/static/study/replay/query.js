/** The page's address, which holds the move, the side and whether all is face up: ?move=12&seat=1&view=seat */

import { pageId, pageUrl, setAddress } from "../../shell/addresses.js";

/** @typedef {{move: number, seat: number, open: boolean}} Place */

const SETTLE_MS = 200; // Safari refuses more than a few changes a second
let timer = 0;

/**
 * A value that makes no sense gives way to the usual one, and a move past the end is the end.
 * @param {Place} usual
 * @param {number} last
 * @param {number} seats
 * @returns {Place}
 */
export function readPlace(usual, last, seats) {
  const query = new URLSearchParams(location.search);
  const number = (/** @type {string} */ name) => Number(/^\d+/.exec(query.get(name) ?? "")?.[0]);
  const [move, seat] = [number("move"), number("seat")];
  return {
    move: move >= 0 ? Math.min(move, last) : usual.move,
    seat: seat < seats ? seat : usual.seat,
    open: query.get("view") !== "seat",
  };
}

/** @param {Place} place */
export function placeUrl({ move, seat, open }) {
  return pageUrl("replay", { id: pageId(), move, seat, ...(open ? {} : { view: "seat" }) });
}

/** @param {Place} place */
export function keepPlace(place) {
  clearTimeout(timer);
  timer = setTimeout(() => setAddress(placeUrl(place)), SETTLE_MS);
}
