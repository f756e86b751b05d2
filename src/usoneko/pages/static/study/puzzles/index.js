/** The puzzles page. The address names the puzzle on show, so that a reload keeps it and it can be shared. */
import { pageUrl, setAddress } from "../../shell/addresses.js";
import { byId, fill, h } from "../../shell/dom.js";
import { say, t } from "../../shell/i18n.js";
import { getJson, messageOf, postJson } from "../../shell/transport.js";
import { guarded } from "../../shell/ui/controls.js";
import { game, solve, speak } from "./solving.js";

const query = new URLSearchParams(location.search);
const themes = /** @type {HTMLSelectElement} */ (byId("theme"));

/** @param {[number, number]} rating */
function showRating([value, margin]) {
  fill(byId("step-count"), t("Your rating: {value} ± {margin}", { value, margin }));
}

/**
 * @param {string} theme
 * @param {string} [id]
 */
async function open(theme, id = "") {
  const puzzle = await getJson(`ui/puzzles/${game}?${new URLSearchParams(id ? { id } : { theme })}`);
  setAddress(pageUrl("puzzles", { puzzle: puzzle.id, ...(theme && { theme }) }));
  const choices = [["", { message: t("All themes") }], ...Object.entries(puzzle.themes)];
  fill(
    themes,
    choices.map(([value, title]) => h("option", { value, selected: value === theme }, say(title))),
  );
  fill(
    byId("step-title"),
    puzzle.own ? t("From your own match") : puzzle.tried ? t("Tried before") : t("Puzzles"),
  );
  showRating(puzzle.rating);
  /** @param {string | null} action */
  const judge = async (action) => {
    const verdict = await postJson(`ui/puzzles/${game}/${puzzle.id}`, { action });
    showRating(verdict.rating);
    return verdict;
  };
  await solve(puzzle, judge, () => open(themes.value));
}

themes.onchange = guarded(() => open(themes.value));
// Someone else's own puzzle is not ours to open, so a link to one leads to a fresh puzzle.
open(query.get("theme") ?? "", query.get("puzzle") ?? "")
  .catch((error) => (error.code === "not_found" ? open("") : Promise.reject(error)))
  .catch((error) => speak(messageOf(error), "busy"));
