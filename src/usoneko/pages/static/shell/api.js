/** The service's operations on tables. docs/protocol.md describes them. */

import { getJson, postJson } from "./transport.js";

/**
 * @typedef {object} Seat
 * @property {"open" | "person" | "bot"} kind
 * @property {string} name
 * @property {number | null} level
 * @property {boolean} connected
 * @property {boolean} away a bot is standing in
 * @property {number} recoveries how often the table has given this seat to another device
 */

/** @typedef {{seat: number, code: string}} SeatRequest */

/**
 * @typedef {object} You
 * @property {number[]} seats
 * @property {boolean} host
 * @property {boolean} turn
 * @property {number[]} letting_go
 * @property {boolean} left
 * @property {string | null} event the club night that this table is part of
 * @property {number} remembered how many of this player's earlier matches the computer has learnt from
 * @property {"close" | "free_seat" | "resign" | "stand_in" | "stop_hosting" | null} leaving
 * @property {boolean} newer_devices
 * @property {SeatRequest | null} request
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {"waiting" | "playing" | "finished" | "closed"} status
 * @property {number} created
 * @property {any} options
 * @property {{initial: number, increment: number} | null} clock
 * @property {import("./types.js").Settings} settings
 * @property {Seat[]} seats
 * @property {number} spectators
 * @property {number[] | null} scores
 * @property {{winner: number, reason: string} | null} outcome
 * @property {string | null} resign
 * @property {{id: string, seat: number} | null} rematch
 * @property {string | null} next_table the rematch, once it has started
 * @property {SeatRequest[]} requests those that this client may answer
 * @property {You} you
 */

/** @typedef {{url: string, reach: "machine" | "network" | "internet", qr: string}} Invitation */

const TABLES = "api/v1/tables";

export const MAX_NAME = 32;

/** @type {(id: string, route: string) => string} */
export const tableRoute = (id, route) => `${TABLES}/${encodeURIComponent(id)}/${route}`;

/** @type {(request: object) => Promise<Table>} */
export const createTable = (request) => postJson(TABLES, request);

/** @type {(id: string) => Promise<Table>} */
export const getTable = (id) => getJson(`${TABLES}/${encodeURIComponent(id)}`);

/** @type {(offset: number) => Promise<{tables: Table[]}>} */
export const unfinishedTables = (offset) => getJson(`${TABLES}?finished=false&offset=${offset}`);

/** @type {(id: string) => Promise<Invitation>} */
export const invitation = (id) => getJson(tableRoute(id, "invite"));

/** @type {(id: string, route: string, body?: object) => Promise<any>} */
export const postToTable = (id, route, body) => postJson(tableRoute(id, route), body);
