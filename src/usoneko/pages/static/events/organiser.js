/** What only the organiser can do: rounds, results and the roster. */
import { pageUrl } from "../shell/addresses.js";
import { MAX_NAME } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { eventRoute } from "../shell/events.js";
import { t } from "../shell/i18n.js";
import { invitePanel } from "../shell/table/invite.js";
import { download, postJson } from "../shell/transport.js";
import { button, guarded } from "../shell/ui/controls.js";
import { confirm, openDialog } from "../shell/ui/dialog.js";
import { icon } from "../shell/ui/icons.js";
import { field, nameOf } from "./parts.js";

/** @import {Child} from "../shell/dom.js" */
/** @import {ClubEvent, Pairing} from "../shell/events.js" */
/** @typedef {(route: string, body?: object) => Promise<void>} Post */

/**
 * @param {string} title
 * @param {Element[]} fields
 * @param {() => Promise<void>} task
 * @param {Child} [more]
 */
function ask(title, fields, task, more) {
  const onsubmit = guarded(() => task().then(() => dialog.close()));
  const dialog = openDialog(
    title,
    h("form", { class: "stack", onsubmit }, fields, h("button", { class: "button primary" }, t("OK"))),
    more,
  );
  return dialog;
}

/** @type {(event: ClubEvent, post: Post) => Element} */
export function controls(event, post) {
  const { id, status, rounds } = event;
  /** @type {(question: Parameters<typeof confirm>[0], route: string) => () => Promise<unknown>} */
  const surely = (question, route) => async () => (await confirm(question)) && post(route);
  const endRound = surely(
    { title: t("End the round now?"), body: t("Unfinished tables close, and count by their scores so far.") },
    `rounds/${rounds.length}/end`,
  );
  const finish = surely(
    { title: t("End the event?"), body: t("The standings so far become final.") },
    "finish",
  );
  const addPlayer = () => {
    const name = h("input", { type: "text", maxlength: MAX_NAME, required: true });
    const note = h(
      "p",
      { class: "muted" },
      t("Their tables are played with real pieces, and you enter the results."),
    );
    ask(t("Add a player with no phone"), [note, field(t("Name"), name)], () =>
      post("players", { name: name.value }),
    );
  };
  const next = rounds.length + 1;
  return h(
    "div",
    { class: "stack" },
    status === "waiting" &&
      button(
        "next",
        t("Start round {number}", { number: next }),
        () => post(`rounds/${next}/start`),
        "primary large",
      ),
    status === "playing" && button("clock", t("End the round"), endRound),
    h(
      "div",
      { class: "button-row" },
      h(
        "a",
        { class: "button", href: pageUrl("projector", { id }), target: "_blank" },
        icon("eye"),
        t("Projector"),
      ),
      status !== "finished" && button("person", t("Add a player with no phone"), addPlayer),
      rounds.length > 0 && button("download", "CSV", () => download(`${eventRoute(id)}/standings.csv`)),
      rounds.length > 0 && status === "waiting" && button("flag", t("End the event"), finish),
    ),
  );
}

/** @type {(event: ClubEvent, round: number, post: Post) => (pairing: Pairing, table: number) => Element} */
export const resultButton =
  (event, round, post) =>
  ({ seats, result }, table) => {
    const enter = () => {
      const inputs = seats.map((_, seat) =>
        h("input", { type: "number", required: true, value: result?.scores[seat] }),
      );
      const note = h(
        "p",
        { class: "muted" },
        t("Enter each player’s final score: games won, or points. A table still in play is closed."),
      );
      const fields = seats.map((player, seat) => field(nameOf(event, player), inputs[seat]));
      ask(t("Table {number}", { number: table }), [note, ...fields], () =>
        post(`rounds/${round}/tables/${table}`, { scores: inputs.map((input) => input.valueAsNumber) }),
      );
    };
    return h(
      "button",
      { type: "button", class: "button small", "data-key": `result ${round} ${table}`, onclick: enter },
      result ? t("Correct") : t("Enter result"),
    );
  };

/** @type {(event: ClubEvent, player: number, post: Post) => void} */
export function editPlayer({ id, players }, player, post) {
  const { name, active } = players[player];
  const input = h("input", { type: "text", maxlength: MAX_NAME, required: true, value: name });
  const newPhone = async () => {
    const link = await postJson(`${eventRoute(id)}/players/${player}/link`);
    dialog.close();
    openDialog(
      name,
      h("p", { class: "muted" }, t("Have them scan this on the new phone. It works once.")),
      invitePanel(link, { secret: true }),
    );
  };
  const toggle = () => post(`players/${player}`, { active: !active }).then(() => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = ask(
    name,
    [field(t("Name"), input)],
    () => post(`players/${player}`, { name: input.value }),
    [
      button("phone", t("Move to a new phone"), newPhone),
      active
        ? button("leave", t("Remove from the event"), toggle, "danger")
        : button("person", t("Put back in the event"), toggle),
    ],
  );
}
