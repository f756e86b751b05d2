/** A control that appears under a finger must not take the second half of a double tap. */

import { h } from "../dom.js";
import { loadSession, saveSession } from "../storage.js";

const DOUBLE_TAP_MS = 500;
const CONTROLS = "button, a, summary, label, dialog";

/** @typedef {{x: number, y: number, at: number}} Tap */

const shield = h("div", { class: "tap-shield" });
/** @type {Element | null} what the finger came down on */
let pressed = null;
let label = "";
/** @type {Tap} */
let tap = loadSession("tap", { x: 0, y: 0, at: 0 }); // the first half may have opened this page
const changes = new MutationObserver(coverNewControl);
let timer = 0;

/** @param {Element | null} control */
const labelOf = (control) => (control?.matches("button") ? (control.textContent ?? "") : "");

function coverNewControl() {
  const control = document.elementFromPoint(tap.x, tap.y)?.closest(CONTROLS);
  if (!control || (control === pressed && labelOf(control) === label)) return;
  const place = control.closest("dialog") ?? document.body; // a modal dialog covers all that is outside it
  if (shield.parentElement === place) return;
  Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  place.append(shield);
}

function watch() {
  const left = tap.at + DOUBLE_TAP_MS - Date.now();
  if (left <= 0 || left > DOUBLE_TAP_MS) return;
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });
  clearTimeout(timer);
  timer = setTimeout(() => {
    changes.disconnect();
    shield.remove();
  }, left);
  coverNewControl();
}

export function guardDoubleTaps() {
  /** @param {PointerEvent} event */
  const down = ({ target }) => {
    if (target === shield || !(target instanceof Element)) return;
    changes.disconnect();
    shield.remove();
    pressed = target.closest(CONTROLS);
    label = labelOf(pressed);
  };
  /** @param {PointerEvent} event */
  const up = ({ target, clientX: x, clientY: y }) => {
    if (target === shield) return;
    tap = { x, y, at: Date.now() };
    watch();
  };
  addEventListener("pointerdown", down, true);
  addEventListener("pointerup", up, true);
  addEventListener("pagehide", () => saveSession("tap", tap));
  watch();
}
