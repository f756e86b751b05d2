/** Line icons from the shell's sprite. */

import { fileUrl } from "../addresses.js";
import { h, svg } from "../dom.js";

/** @param {string} name the id of a symbol in icons.svg */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": true },
    svg("use", { href: fileUrl(`static/shell/icons.svg#${name}`) }),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return h(
    "button",
    { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
    icon(name),
  );
}

export function logo() {
  return h("img", { src: fileUrl("static/shell/logo.svg"), alt: "" });
}
