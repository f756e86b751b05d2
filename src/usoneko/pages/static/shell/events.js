/** Following a club night, which sends its players' phones to their tables. docs/protocol.md has its JSON. */
import { goTo, tablePage } from "./addresses.js";
import { loadSession, saveSession } from "./storage.js";
import { getJson } from "./transport.js";

/** @typedef {{places: number[], scores: number[], by: string}} Result */
/** @typedef {{seats: (number | null)[], table: string | null, result: Result | null}} Pairing */
/**
 * @typedef {object} ClubEvent
 * @property {string} id
 * @property {number} version
 * @property {string} name
 * @property {string} game
 * @property {"waiting" | "playing" | "finished"} status
 * @property {number} round_count
 * @property {number | null} bot_level
 * @property {number | null} ends_in
 * @property {{name: string, active: boolean, phone: boolean}[]} players
 * @property {{tables: Pairing[], bye: number | null}[]} rounds
 * @property {{rank: number, player: number, points: number, opponents: number, margin: number}[]} standings
 * @property {{organiser: boolean, player: number | null, table: string | null}} you
 */

const POLL_MS = 2000;

/** @param {string} id */
export const eventRoute = (id) => `api/v1/events/${encodeURIComponent(id)}`;

/**
 * @param {string} id
 * @param {(event: ClubEvent, changed: boolean) => void} heard
 * @param {(error: unknown) => void} [failed] it goes on asking
 * @returns {(news: ClubEvent) => void} for the answer to a request of the page's own
 */
export function followEvent(id, heard, failed = () => {}) {
  /** @type {ClubEvent | null} */
  let known = null;
  /** @param {ClubEvent} news */
  const take = (news) => {
    if (known && news.version < known.version) return;
    const changed = news.version !== known?.version;
    known = { ...known, ...news };
    heard(known, changed);
  };
  const poll = async () => {
    await getJson(eventRoute(id) + (known ? `?since=${known.version}` : "")).then(take, failed);
    setTimeout(poll, POLL_MS);
  };
  poll();
  return take;
}

/**
 * Once for each table, so that a player can come back to look at the standings.
 * @param {ClubEvent} event
 */
export function goToMyTable({ you }) {
  if (!you.table || you.organiser || loadSession("event-table", "") === you.table) return;
  saveSession("event-table", you.table);
  goTo(tablePage(you.table));
}
