/** "Your record": results against each level, the level to try next, and past matches. */

import { pageUrl, replayPage } from "../../shell/addresses.js";
import { byId, fill, h } from "../../shell/dom.js";
import { loadGame } from "../../shell/games.js";
import { language, say, t, tIn } from "../../shell/i18n.js";
import { getJson, messageOf } from "../../shell/transport.js";
import { guarded } from "../../shell/ui/controls.js";
import { icon } from "../../shell/ui/icons.js";
import { levelName, seatName } from "../../shell/ui/names.js";
import { dateOf, placeName } from "../words.js";
import { ratingFigure } from "./rating.js";
import { offerUpload } from "./upload.js";

/** @import {Match} from "../types.js" */
/** @typedef {{level: number, played: number, won: number, place: number | null}} Tally */
/** @typedef {[number, number][]} Ratings */
/** @typedef {{level: number, why: string, by: number | null}} Suggestion */
/** @typedef {{game: string, title: import("../../shell/types.js").TextData, levels: Tally[], next: Suggestion, ratings: Ratings, anchors: Record<string, number>, puzzles: {ratings: Ratings, tried: number, solved: number} | null}} Results */

offerUpload();
try {
  /** @type {{games: Results[], matches: Match[], total: number}} */
  const { games, matches, total } = await getJson("ui/record");
  fill(byId("levels"), games.map(gameCard));
  listMatches(matches, total, new Map(games.map(({ game, title }) => [game, say(title)])));
} catch (error) {
  fill(byId("levels"));
  fill(byId("trouble"), messageOf(error));
}

/** @param {Results} results */
function gameCard({ game, title, levels, next, ratings, anchors, puzzles }) {
  const habits = h("div", { class: "record-habits", hidden: true });
  showHabits(game, habits).catch(() => habits.remove()); // the rest stands without them
  const emblem = h("div", { class: "game-emblem", "aria-hidden": true });
  loadGame(game).then(
    (module) => fill(emblem, module.emblem()),
    () => emblem.remove(), // only a picture
  );
  const played = levels.reduce((sum, tally) => sum + tally.played, 0);
  const won = levels.reduce((sum, tally) => sum + tally.won, 0);
  const summary = played
    ? t("Against the computer: won {won} of {played}", { won, played })
    : t("No matches against the computer yet");
  const href = pageUrl("", { game, level: next.level });
  return h(
    "section",
    { class: "card stack record-game", "data-game": game },
    h("header", null, emblem, h("div", null, h("h2", null, say(title)), h("p", { class: "muted" }, summary))),
    played > 0 && table(levels, next.level),
    ratingFigure(t("Rating"), ratings, anchors),
    played > 0 &&
      h(
        "p",
        { class: "muted" },
        t(
          "The rating is on the computer’s scale, and does not compare you with other people. Matches with hints do not count.",
        ),
      ),
    puzzles && ratingFigure(t("Puzzles ({solved} of {tried} solved)", puzzles), puzzles.ratings),
    habits,
    h("p", { class: "record-advice" }, advice(next)),
    h(
      "div",
      { class: "button-row" },
      h("a", { class: "button primary", href }, t("Play level {level}", { level: next.level })),
      !played && h("a", { class: "button", href: pageUrl(`learn/${game}`) }, icon("learn"), t("Lesson")),
    ),
  );
}

/**
 * @param {string} game
 * @param {HTMLElement} element
 */
async function showHabits(game, element) {
  /** @type {{habits: import("../../shell/types.js").TextData[]}} */
  const { habits } = await getJson(`ui/record/habits/${game}`);
  element.hidden = !habits.length;
  fill(
    element,
    h("h3", null, t("Habits that give you away")),
    h(
      "ul",
      null,
      habits.map((habit) => h("li", null, say(habit))),
    ),
  );
}

/**
 * @param {Tally[]} levels
 * @param {number} next
 */
function table(levels, next) {
  const ranked = levels.some(({ place }) => place !== null);
  const heads = [tIn("record", "Level"), tIn("record", "Won"), ranked && tIn("record", "Mean place")];
  const row = (/** @type {Tally} */ { level, played, won, place }) =>
    h(
      "tr",
      { class: [level === next && "next", !played && "muted"] },
      h("th", { scope: "row" }, h("span", { class: "record-level" }, level), levelName(level)),
      h(
        "td",
        null,
        played
          ? h(
              "span",
              { class: "record-won" },
              h("span", { class: "record-bar", style: { "--share": won / played } }),
              `${won} / ${played}`,
            )
          : "–",
      ),
      ranked && h("td", null, place?.toFixed(1) ?? "–"),
    );
  const head = heads.map((text) => text && h("th", { scope: "col" }, text));
  return h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, levels.map(row)));
}

/** @param {Suggestion} next */
function advice({ level, why, by }) {
  const values = { level, by, name: levelName(level) };
  if (why === "new") return t("Start with level {level}, {name}.", values);
  if (why === "up") return t("You have the measure of level {by}. Try level {level}, {name}.", values);
  if (why === "down") return t("Level {by} has been hard lately. Try level {level}, {name}.", values);
  if (why === "top") return t("You are beating the strongest level. Time to challenge a friend?");
  return t("Level {level}, {name}, suits you for now. Win there regularly to move up.", values);
}

/**
 * @param {Match[]} first
 * @param {number} total
 * @param {Map<string, string>} titles
 */
function listMatches(first, total, titles) {
  const list = h("ul", { class: "record-list" });
  const showMore = async () => {
    const count = list.childElementCount;
    const page = await getJson(`ui/record?offset=${count}`);
    add(page.matches, page.total);
    list.children[count]?.querySelector("a")?.focus();
  };
  const more = h("button", { type: "button", class: "button", onclick: guarded(showMore) }, t("Show more"));
  /** @type {(matches: Match[], total: number) => void} */
  const add = (matches, all) => {
    list.append(...matches.map((match) => matchRow(match, titles.get(match.game) ?? match.game)));
    more.hidden = list.childElementCount >= all;
  };
  add(first, total);
  const none = t("Every match that you finish is kept here, with its replay and review.");
  byId("past").append(...(total ? [list, more] : [h("p", { class: "muted" }, none)]));
  byId("past").hidden = false;
}

/**
 * @param {Match} match
 * @param {string} title
 */
function matchRow(match, title) {
  const { seats, mine, scores, places } = match;
  const [me = 0] = mine;
  const alone = mine.length === 1;
  const duel = seats.length === 2;
  const won = alone && places[me] === 1;
  let result = placeName(places[me] ?? seats.length);
  if (duel) result = won ? tIn("result", "Won") : tIn("result", "Lost");
  const score = (duel ? [scores[me], scores[1 - me]] : [scores[me]])
    .map((value) => value.toLocaleString(language).replace("-", "−"))
    .join(" : ");
  return h(
    "li",
    null,
    h(
      "a",
      { href: replayPage(match.id) },
      h("span", { class: ["record-result", won && "won"] }, alone ? result : icon("people")),
      h(
        "span",
        { class: "record-words" },
        h("b", null, title),
        h("small", null, company(match), match.resumed && ` · ${t("Played on from a replay")}`),
        h("small", { class: "muted" }, dateOf(match)),
      ),
      h("span", { class: "record-score" }, score),
      icon("next"),
    ),
  );
}

/** @param {Match} match */
function company({ seats, mine }) {
  const others = [...seats.keys()].filter((seat) => mine.length > 1 || seat !== mine[0]);
  const levels = new Set(others.map((seat) => seats[seat].level));
  const [level] = levels;
  if (level && levels.size === 1) return t("Computer, level {level}", { level });
  return t("With {names}", { names: others.map((seat) => seatName(seats, seat)) });
}
