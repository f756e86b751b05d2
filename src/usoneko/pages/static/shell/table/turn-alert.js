/** Telling a player who is looking elsewhere that it is their turn. */

import { fileUrl } from "../addresses.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { load, save } from "../storage.js";
import { toast } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { sound } from "../ui/sound.js";

const CALL_AFTER_MS = 1500; // a turn that plays itself, as in riichi, is over by then

const supported = "Notification" in window && isSecureContext;
let title = ""; // as it was before the turn was announced in it
let signalled = false;
let calling = 0;

/** @type {Notification | undefined} */
let notification;
addEventListener("focus", () => notification?.close());

const wanted = () => supported && Notification.permission === "granted" && load("notify", true);

/** @param {boolean} turn */
export function alertTurn(turn) {
  if (turn === signalled) return;
  signalled = turn;
  if (turn) title = document.title;
  document.title = turn ? `● ${t("Your turn")} · ${title}` : title;
  notification?.close();
  clearTimeout(calling);
  if (turn) calling = setTimeout(call, CALL_AFTER_MS);
}

function call() {
  if (!document.hidden && document.hasFocus()) return;
  sound("turn");
  if (wanted()) notify();
}

function notify() {
  try {
    notification = new Notification(t("Your turn"), {
      body: title,
      tag: location.href,
      icon: fileUrl("static/shell/logo.png"),
    });
    notification.onclick = () => window.focus();
  } catch {
    // Some phones notify only from a service worker. The title and the sound remain.
  }
}

/** Permission is asked for only when the player turns this on. */
export function notifySwitch() {
  if (!supported) return null;
  const onchange = async () => {
    save("notify", box.checked);
    if (!box.checked || (await Notification.requestPermission()) === "granted") return;
    box.checked = false;
    toast(t("This browser blocks notifications from this site. Its site settings can allow them."));
  };
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked: wanted(), onchange });
  return h(
    "label",
    { class: "check notify" },
    icon("bell"),
    h("span", null, t("Notify me when it is my turn")),
    box,
  );
}
