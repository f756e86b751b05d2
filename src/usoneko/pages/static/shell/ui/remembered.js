/** Keeps what was entered in a form for as long as its tab is open: over Back, a reload or a new language. */

import { loadSession, saveSession } from "../storage.js";

/**
 * Puts back what was kept, and keeps every change from now on.
 * @param {string} key
 * @param {Element} form
 * @returns {() => void} keeps a change that a script made
 */
export function remembered(key, form) {
  const inputs = [...form.querySelectorAll("input")].filter(
    (input) => input.type !== "file" && !input.closest("[data-keeps-itself]"),
  );
  const ticked = (/** @type {HTMLInputElement} */ { type }) => type === "radio" || type === "checkbox";
  /** @type {(string | boolean)[]} */
  const kept = loadSession(key, []);
  for (const [index, input] of kept.length === inputs.length ? inputs.entries() : []) {
    if (ticked(input)) input.checked = Boolean(kept[index]);
    else input.value = String(kept[index]);
  }
  const keep = () =>
    saveSession(
      key,
      inputs.map((input) => (ticked(input) ? input.checked : input.value)),
    );
  form.addEventListener("input", keep);
  return keep;
}
