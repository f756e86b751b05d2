/** The home page: a card for each game, and the matches that are waiting to be finished. */

import { hasServer } from "../addresses.js";
import { byId } from "../dom.js";
import { save } from "../storage.js";
import { setUpCard } from "./card.js";
import { listMatches } from "./matches.js";
import { listOpenTables } from "./open-tables.js";

const OPEN_TABLES_MS = 10_000;

// Other pages suggest a level with a link such as ?game=doubt&level=3.
const query = new URLSearchParams(location.search);
const cards = [...document.querySelectorAll("section")].filter((section) => section.dataset.game);
const suggested = cards.find((card) => card.dataset.game === query.get("game"));
if (suggested && query.has("level")) save(`level:${suggested.dataset.game}`, Number(query.get("level")));

for (const card of cards) setUpCard(card);
suggested?.scrollIntoView();

const refresh = () => listMatches(byId("matches"));
addEventListener("pageshow", (event) => event.persisted && refresh());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
refresh();
if (hasServer) {
  listOpenTables(byId("open-tables"));
  setInterval(() => document.hidden || listOpenTables(byId("open-tables")), OPEN_TABLES_MS);
}
