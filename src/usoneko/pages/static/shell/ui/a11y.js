/** Announcements for screen readers. */

import { h } from "../dom.js";

const KEPT = 12;

// Each message is a new line of a log, so that two in a row are both read, and each only once.
const log = h("div", { id: "announcer", class: "visually-hidden", role: "log", "aria-live": "polite" });
document.body.append(log);

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  log.append(h("p", null, text));
  while (log.childElementCount > KEPT) log.firstElementChild?.remove();
}

/** Forget what was said, when the device changes hands. */
export function clearAnnouncements() {
  log.replaceChildren();
}
