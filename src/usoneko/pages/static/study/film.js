/** Every position of a past match as one viewer saw it, rebuilt from the changes that the server sends. */

import { getJson } from "../shell/http.js";

/** @typedef {{changes: [(string | number)[], unknown][], events: any[]}} Frame */

export class Film {
  /** @type {any[]} by move; neighbours share whatever did not change */
  snapshots = [];
  /** @type {any[]} */
  events = [];
  /** @type {number[]} by move, how many events there have been */
  told = [];

  /** @param {Frame[]} frames */
  constructor(frames) {
    let snapshot = null;
    for (const { changes, events } of frames) {
      for (const [path, value] of changes) snapshot = put(snapshot, path, value);
      this.snapshots.push(snapshot);
      this.told.push(this.events.push(...events));
    }
  }

  /** @param {number} move */
  view(move) {
    return { ...this.snapshots[move], events: this.events.slice(0, this.told[move]) };
  }

  /**
   * The events of one step.
   * @param {number} step
   */
  news(step) {
    return this.events.slice(this.told[step], this.told[step + 1]);
  }
}

/**
 * @param {any} old
 * @param {(string | number)[]} path
 * @param {unknown} value
 * @returns {any}
 */
function put(old, [key, ...rest], value) {
  if (key === undefined) return value;
  return Object.assign(Array.isArray(old) ? [...old] : { ...old }, { [key]: put(old[key], rest, value) });
}

/** @param {string} id */
export const replayRoute = (id) => `/ui/replays/${encodeURIComponent(id)}`;

/**
 * Fetches each viewer's film once; a failed fetch is tried again when next asked for.
 * @param {string} id
 * @returns {(seat: number | null) => Promise<Film>} null for everything face up
 */
export function filmsOf(id) {
  const films = new Map();
  return (seat) => {
    if (!films.has(seat)) {
      const url = `${replayRoute(id)}/frames${seat === null ? "" : `?seat=${seat}`}`;
      const film = getJson(url).then((frames) => new Film(frames));
      film.catch(() => films.delete(seat));
      films.set(seat, film);
    }
    return films.get(seat);
  };
}
