/** The replay page's start: it fetches the match and its game, and hands them to the analysis board. */

import { button } from "../shell/controls.js";
import { byId, fill, h } from "../shell/dom.js";
import { loadGame } from "../shell/games.js";
import { getJson, messageOf } from "../shell/http.js";
import { t } from "../shell/i18n.js";
import { Analysis } from "./analysis.js";
import { filmsOf, replayRoute } from "./film.js";

const page = byId("replay");
const { id = "", game = "" } = page.dataset;
const films = filmsOf(id);

try {
  const [match, open, module, studies] = await Promise.all([
    getJson(replayRoute(id)),
    films(null),
    loadGame(game),
    import(`/static/${encodeURIComponent(game)}/review.js`),
  ]);
  byId("waiting").hidden = true;
  page.hidden = false;
  new Analysis(match, open, films, module, studies);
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
