/** The replay page's start: it fetches the match and its game, and hands them to the analysis board. */

import { byId, fill, h } from "../../shell/dom.js";
import { loadGame } from "../../shell/games.js";
import { t } from "../../shell/i18n.js";
import { getJson, messageOf } from "../../shell/transport.js";
import { button } from "../../shell/ui/controls.js";
import { Analysis } from "./analysis.js";
import { replayRoute, timelinesOf } from "./timeline.js";

const page = byId("replay");
const { id = "", game = "" } = page.dataset;
const timelines = timelinesOf(id);

try {
  const [match, open, module, studies] = await Promise.all([
    getJson(replayRoute(id)),
    timelines(null),
    loadGame(game),
    import(`/static/${encodeURIComponent(game)}/review/index.js`),
  ]);
  byId("waiting").hidden = true;
  page.hidden = false;
  new Analysis(match, open, timelines, module, studies);
} catch (error) {
  page.hidden = true;
  byId("waiting").hidden = false;
  fill(
    byId("waiting"),
    h("h1", null, t("The replay could not be loaded")),
    h("p", { class: "muted" }, messageOf(error)),
    button("again", t("Try again"), () => location.reload(), "primary"),
  );
}
