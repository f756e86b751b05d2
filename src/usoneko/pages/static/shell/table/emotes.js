/** Table talk: a few fixed phrases, which each player reads in their own language. */

import { h } from "../dom.js";
import { t, tIn } from "../i18n.js";
import { openDialog, toast } from "../ui/dialog.js";

/** @returns {Map<string, string>} */
export function emotes() {
  return new Map([
    ["hello", tIn("emote", "Hello!")],
    ["hmm", tIn("emote", "Hmm…")],
    ["really", tIn("emote", "Really?")],
    ["trust_me", tIn("emote", "Trust me.")],
    ["nice", tIn("emote", "Nice one!")],
    ["oops", tIn("emote", "Oops!")],
    ["thanks", tIn("emote", "Thank you!")],
    ["good_game", tIn("emote", "Good game!")],
  ]);
}

/** @param {import("./connection.js").Connection} connection */
export function chooseEmote(connection) {
  const choices = [...emotes()].map(([emote, words]) => {
    const onclick = () => {
      dialog.close();
      if (!connection.send({ type: "emote", emote })) toast(t("Not connected yet. Try again in a moment."));
    };
    return h("button", { type: "button", class: "button", onclick }, words);
  });
  const dialog = openDialog(t("Say something"), h("div", { class: "emote-choices" }, choices));
}
