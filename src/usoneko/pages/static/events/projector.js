/** The room's screen: the code, the pairings, the standings, and one table as a spectator sees it. */
import { pageId } from "../shell/addresses.js";
import { byId, fill, h } from "../shell/dom.js";
import { eventRoute, followEvent } from "../shell/events.js";
import { loadGame } from "../shell/games.js";
import { t } from "../shell/i18n.js";
import { Connection } from "../shell/table/connection.js";
import { Match } from "../shell/table/match.js";
import { getJson, messageOf } from "../shell/transport.js";
import { card, pairings, progress, roster, standings } from "./parts.js";

const id = pageId();
const line = h("p", { class: "projector-line", role: "status" });
const code = h("section", { class: "card stack projector-code" });
const round = h("div");
const board = h("div", { class: "projector-board", inert: true, hidden: true });
const table = h("div");
fill(
  byId("content"),
  line,
  h("div", { class: "projector-columns" }, h("div", { class: "stack" }, code, round), board, table),
);

/** @type {{id: string | null, stop(): void}} */
let watched = { id: null, stop() {} };

/**
 * @param {string} game
 * @param {string | null} tableId
 */
function watch(game, tableId) {
  if (tableId === watched.id) return;
  watched.stop();
  board.hidden = !tableId;
  const own = { id: tableId, stop() {} };
  watched = own;
  if (!tableId) return;
  loadGame(game).then((module) => {
    if (watched !== own) return;
    /** @type {Match | null} */
    let match = null;
    const ignore = () => {};
    /** @type {import("../shell/table/connection.js").Listener} */
    const listener = {
      table(described) {
        match ??= new Match(board, module, connection, described);
        match.update(described);
      },
      frame: (frame) => match?.receive(frame),
      clocks: (clocks) => match?.badges.setClocks(clocks),
      ...{ lost: ignore, emote: ignore, hinted: ignore, refused: ignore, connection: ignore, gone: ignore },
    };
    // As a spectator even if this browser holds a seat: the whole room is looking.
    const connection = new Connection(tableId, listener, { watch: true });
    own.stop = () => {
      connection.end();
      match?.destroy();
    };
  });
}

followEvent(
  id,
  (event, changed) => {
    if (line.textContent !== progress(event)) fill(line, progress(event));
    if (!code.childElementCount) showCode().catch(() => {}); // it is asked for again in a moment
    if (!changed) return;
    const number = event.rounds.length;
    const open = event.rounds.at(-1)?.tables.filter((each) => each.table && !each.result) ?? [];
    code.hidden = event.status === "finished";
    code.classList.toggle("small", number > 0);
    fill(round, number > 0 && card(t("Round {number}", { number }), pairings(event, number)));
    fill(table, number ? standings(event) : roster(event));
    watch(event.game, open.some((each) => each.table === watched.id) ? watched.id : (open[0]?.table ?? null));
  },
  (error) => fill(line, messageOf(error)),
);

async function showCode() {
  const { url, qr } = await getJson(`${eventRoute(id)}/invite`);
  fill(
    code,
    h("h2", null, t("Scan to join")),
    h("img", { src: qr, alt: t("QR code of the link") }),
    h("p", null, url),
  );
}
