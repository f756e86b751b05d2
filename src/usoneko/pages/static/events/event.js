/** An event's page: a guest joins and waits here, and the organiser runs it. */
import { pageId, pageUrl, setAddress, tablePage } from "../shell/addresses.js";
import { byId, fill, h } from "../shell/dom.js";
import { eventRoute, followEvent, goToMyTable } from "../shell/events.js";
import { t } from "../shell/i18n.js";
import { invitePanel } from "../shell/table/invite.js";
import { getJson, messageOf, postJson } from "../shell/transport.js";
import { button, guarded, nameField } from "../shell/ui/controls.js";
import { confirm, toast } from "../shell/ui/dialog.js";
import { controls, editPlayer, resultButton } from "./organiser.js";
import { card, pairings, progress, roster, standings } from "./parts.js";

/** @import {ClubEvent} from "../shell/events.js" */

const id = pageId();
const line = h("p", { class: "muted", role: "status" });
const trouble = h("p", { class: "notice bad", role: "alert" });
const name = nameField(t("Your name"));
name.element.querySelector("input")?.removeAttribute("placeholder");
const joinButton = h("button", { class: "button primary large" });
const joining = h(
  "form",
  { class: "card stack", hidden: true, onsubmit: guarded(() => post("join", { name: name.read() })) },
  name.element,
  joinButton,
);
const invitation = h(
  "details",
  { class: "card", hidden: true },
  h("summary", null, t("The code for the room")),
);
const [top, bottom] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
fill(byId("content"), line, trouble, top, invitation, joining, bottom);

/** @type {import("./organiser.js").Post} */
async function post(route, body) {
  take(await postJson(`${eventRoute(id)}/${route}`, body));
}

/** @param {ClubEvent} event */
function ownPlace({ you, players, status, rounds }) {
  if (you.player === null || status === "finished") return null;
  const player = players[you.player];
  if (!player.active)
    return button("person", t("Join again"), () => post("join", { name: player.name }), "primary");
  const leave = async () =>
    (await confirm({
      title: t("Leave the event?"),
      body: t("Your results stay, and you give up any match in play."),
    })) && post("leave");
  const tables = rounds.at(-1)?.tables ?? [];
  const number = 1 + tables.findIndex(({ seats, result }) => !result && seats.includes(you.player));
  const waiting = number
    ? t("Play at table {number} with real pieces, and tell the organiser the result.", { number })
    : t("You are in. Keep this page open: your table will come up when a round starts.");
  return card(
    player.name,
    you.table
      ? h("a", { class: "button primary large", href: tablePage(you.table) }, t("Go to my table"))
      : h("p", null, waiting),
    button("leave", t("Leave the event"), leave, "quiet small"),
  );
}

/** @param {ClubEvent} event */
function draw(event) {
  const { you, rounds, status } = event;
  const focused = document.activeElement?.closest("#content :is(a, button)");
  joining.hidden = you.player !== null || status === "finished";
  joinButton.textContent = you.organiser ? t("Play in it myself") : t("Join");
  joinButton.classList.toggle("primary", !you.organiser);
  if (invitation.hidden && you.organiser) {
    invitation.open = !rounds.length;
    getJson(`${eventRoute(id)}/invite`).then(
      (link) => fill(invitation, invitation.firstElementChild, invitePanel(link)),
      () => {},
    );
  }
  invitation.hidden = !you.organiser;
  /** @param {number} number */
  const round = (number) =>
    card(
      t("Round {number}", { number }),
      pairings(event, number, you.organiser ? resultButton(event, number, post) : undefined),
    );
  const [latest, ...earlier] = rounds.map((_, index) => round(rounds.length - index));
  const table = rounds.some(({ tables }) => tables.some(({ result }) => result)) && standings(event);
  fill(top, you.organiser && controls(event, post), ownPlace(event));
  fill(
    bottom,
    status === "playing" ? [latest, table] : [table, latest],
    roster(event, you.organiser ? (player) => editPlayer(event, player, post) : undefined),
    earlier,
  );
  if (focused && !focused.isConnected) {
    // Every arrival redraws the page, which must not cost a keyboard its place.
    const key = (/** @type {Element} */ each) => each.getAttribute("data-key") ?? each.textContent;
    const twin = [...document.querySelectorAll("#content :is(a, button)")].find(
      (each) => key(each) === key(focused),
    );
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  }
}

const take = followEvent(
  id,
  (event, changed) => {
    fill(trouble);
    if (line.textContent !== progress(event)) fill(line, progress(event));
    if (changed) draw(event);
    goToMyTable(event);
  },
  (error) => fill(trouble, messageOf(error)),
);

function claimPlace() {
  const code = new URLSearchParams(location.hash.slice(1)).get("claim");
  if (!code) return;
  setAddress(pageUrl("e", { id }));
  post("claim", { code }).catch((error) => toast(messageOf(error)));
}

addEventListener("hashchange", claimPlace);
claimPlace();
