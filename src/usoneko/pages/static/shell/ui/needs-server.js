/** What the static site says in place of anything that involves another device. */

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openDialog } from "./dialog.js";

/** One line, and a link if the site was built with a server's address. */
export function needsServer() {
  const { server } = document.documentElement.dataset;
  return [
    h("p", { class: "muted" }, t("That needs a server between devices, and this site runs on yours alone.")),
    server && h("a", { class: "button primary", href: server }, t("Go to the server")),
  ];
}

/** @param {string} title what was asked for */
export function sayNeedsServer(title) {
  openDialog(title, needsServer());
}
