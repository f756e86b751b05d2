/** Modal dialogs, confirmations and toasts. */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { announce } from "./a11y.js";
import { iconButton } from "./icons.js";

/** @typedef {import("../dom.js").Child} Child */

const TOAST_MS = 5000;
let count = 0;

/**
 * Show a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const id = `dialog-title-${count++}`;
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: "dialog",
      "aria-labelledby": id,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(), // the backdrop
    },
    h(
      "div",
      { class: "dialog-body" },
      h("h2", { id }, title),
      ...content,
      iconButton("close", t("Close"), () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before doing something. The safe answer has the focus.
 * @param {{title: string, body?: Child, ok?: string, cancel?: string}} question
 * @returns {Promise<boolean>}
 */
export function confirm({ title, body, ok = t("OK"), cancel = t("Cancel") }) {
  const dialog = openDialog(
    title,
    body && h("div", { class: "muted" }, body),
    h(
      "form",
      { method: "dialog", class: "dialog-actions" },
      h("button", { class: "button", value: "", autofocus: true }, cancel),
      h("button", { class: "button primary", value: "ok" }, ok),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "ok"));
  });
}

/**
 * Show a sentence for a few seconds, in place of the last one.
 * @param {string} text
 */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = h("div", { class: "toast", "aria-hidden": true }, text);
  // A modal dialog covers everything outside itself.
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  announce(text);
  setTimeout(() => element.remove(), Math.max(TOAST_MS, text.length * 70));
}

/** Take every dialog and message off the page, when the device changes hands. */
export function dismissAll() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.querySelector(".toast")?.remove();
}
