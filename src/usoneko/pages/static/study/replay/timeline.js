/** Every position of a past match as one viewer saw it, rebuilt from the changes that the server sends. */

import { getJson } from "../../shell/transport.js";

/** @typedef {{changes: [(string | number)[], unknown][], events: any[]}} Frame */

export class Timeline {
  /** @type {any[]} by move; neighbours share whatever did not change */
  snapshots = [];
  /** @type {any[]} */
  events = [];
  /** @type {number[]} by move, how many events there have been */
  eventCounts = [];

  /** @param {Frame[]} frames */
  constructor(frames) {
    let snapshot = null;
    for (const { changes, events } of frames) {
      for (const [path, value] of changes) snapshot = put(snapshot, path, value);
      this.snapshots.push(snapshot);
      this.eventCounts.push(this.events.push(...events));
    }
  }

  /** @param {number} move */
  view(move) {
    return { ...this.snapshots[move], events: this.events.slice(0, this.eventCounts[move]) };
  }

  /**
   * The events of one step.
   * @param {number} step
   */
  news(step) {
    return this.events.slice(this.eventCounts[step], this.eventCounts[step + 1]);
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
export const replayRoute = (id) => `ui/replays/${encodeURIComponent(id)}`;

/**
 * Fetches each viewer's timeline once; a failed fetch is tried again when next asked for.
 * @param {string} id
 * @returns {(seat: number | null) => Promise<Timeline>} null for everything face up
 */
export function timelinesOf(id) {
  const timelines = new Map();
  return (seat) => {
    if (!timelines.has(seat)) {
      const url = `${replayRoute(id)}/frames${seat === null ? "" : `?seat=${seat}`}`;
      const timeline = getJson(url).then((frames) => new Timeline(frames));
      timeline.catch(() => timelines.delete(seat));
      timelines.set(seat, timeline);
    }
    return timelines.get(seat);
  };
}
