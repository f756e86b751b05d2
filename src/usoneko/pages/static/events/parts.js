/** What the event's page and the projector both show. */
import { tablePage } from "../shell/addresses.js";
import { h } from "../shell/dom.js";
import { gameTitle } from "../shell/games.js";
import { language, t } from "../shell/i18n.js";

/** @import {Child} from "../shell/dom.js" */
/** @import {ClubEvent, Pairing} from "../shell/events.js" */

/** @type {(label: string, control: Element) => HTMLElement} */
export const field = (label, control) => h("label", { class: "field" }, h("span", null, label), control);

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const card = (title, ...content) =>
  h("section", { class: "card stack" }, h("h2", null, title), ...content);

/** @param {number} value */
const figure = (value) => value.toLocaleString(language).replace("-", "−");

/** @type {(event: ClubEvent, player: number | null) => string} */
export const nameOf = ({ players, bot_level: level }, player) =>
  player === null ? t("Computer, level {level}", { level }) : players[player].name;

/** @param {ClubEvent} event */
export function progress({ game, status, rounds, round_count: count, ends_in: left }) {
  const values = { number: rounds.length, count };
  let words = rounds.length ? t("Round {number} of {count} is over", values) : t("Waiting for players");
  if (status === "playing") words = t("Round {number} of {count}", values);
  if (status === "finished") words = t("The event is over");
  const time = left !== null && t("Minutes left: {count}", { count: Math.ceil(left / 60_000) });
  return [gameTitle(game), words, time].filter(Boolean).join(" · ");
}

/**
 * @param {ClubEvent} event
 * @param {number} round from 1
 * @param {(pairing: Pairing, table: number) => Child} [control]
 */
export function pairings(event, round, control) {
  const { tables, bye } = event.rounds[round - 1];
  const rows = tables.map((pairing, index) => {
    const { seats, table, result } = pairing;
    const names = seats.map((player, seat) =>
      h(
        "span",
        { class: result?.places[seat] === 1 && "first" },
        h("bdi", null, nameOf(event, player)),
        result && ` ${figure(result.scores[seat])}`,
      ),
    );
    const note = result ? result.by === "time" && t("Unfinished") : !table && t("Real pieces");
    const label = t("Table {number}", { number: index + 1 });
    return h(
      "li",
      { class: event.you.player !== null && seats.includes(event.you.player) && "mine" },
      table && (!result || result.by === "play")
        ? h("a", { href: tablePage(table) }, label)
        : h("span", null, label),
      h("div", null, names, note && h("span", { class: "chip" }, note)),
      control?.(pairing, index + 1),
    );
  });
  return [
    h("ol", { class: "club-list" }, rows),
    bye !== null && h("p", { class: "muted" }, t("{name} has a bye.", { name: nameOf(event, bye) })),
  ];
}

/** @param {ClubEvent} event */
export function standings(event) {
  const heads = [t("Name"), t("Points"), t("Opponents"), t("Margin")];
  const rows = event.standings.map(({ rank, player, points, opponents, margin }) =>
    h(
      "tr",
      { class: [player === event.you.player && "mine", !event.players[player].active && "muted"] },
      h("td", null, rank),
      h("th", { scope: "row" }, h("bdi", null, nameOf(event, player))),
      [points, opponents, margin].map((value) => h("td", null, figure(value))),
    ),
  );
  return card(
    event.status === "finished" ? t("Final standings") : t("Standings"),
    h(
      "table",
      { class: "club-standings" },
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("td"),
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", null, rows),
    ),
    h(
      "p",
      { class: "muted club-note" },
      t(
        "A round is worth 1 point, times the share of your table that you beat. Ties go by your opponents’ points, then by your scores above your tables’ means.",
      ),
    ),
  );
}

/**
 * @param {ClubEvent} event
 * @param {(player: number) => void} [choose]
 */
export function roster({ players }, choose) {
  const items = players.map(({ name, active }, player) =>
    choose
      ? h(
          "li",
          null,
          h(
            "button",
            {
              type: "button",
              class: ["button small", !active && "gone"],
              "data-key": `player ${player}`,
              onclick: () => choose(player),
            },
            name,
          ),
        )
      : active && h("li", { class: "chip" }, name),
  );
  return card(
    t("Players: {count}", { count: players.filter(({ active }) => active).length }),
    h("ul", { class: "chips" }, items),
  );
}
