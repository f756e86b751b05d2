/** A rating with its uncertainty, and its course as a graph. */
import { h, svg } from "../../shell/dom.js";
import { t } from "../../shell/i18n.js";

const [WIDTH, HEIGHT, GUTTER] = [300, 96, 34];
const SHOWN = 60;

/**
 * @param {string} title
 * @param {[number, number][]} ratings each value and margin; the first is the one before any result
 * @param {Record<string, number>} [anchors] the levels' own ratings
 */
export function ratingFigure(title, ratings, anchors = {}) {
  if (ratings.length < 2) return null;
  const points = ratings.slice(-SHOWN);
  const [[first], [value, margin]] = [points[0], points[points.length - 1]];
  const low = Math.min(value - margin, ...points.map(([each]) => each - 40));
  const high = Math.max(value + margin, ...points.map(([each]) => each + 40));
  const y = (/** @type {number} */ rating) =>
    HEIGHT * Math.min(1, Math.max(0, (high - rating) / (high - low)));
  /** @type {(side: number) => string[]} */
  const edge = (side) =>
    points.map(
      ([each, spread], index) =>
        `${GUTTER + ((WIDTH - GUTTER) * index) / (points.length - 1)},${y(each + side * spread)}`,
    );
  const levels = Object.entries(anchors).filter(([, rating]) => y(rating) > 14 && y(rating) < HEIGHT - 14);
  const guides = levels.filter(([, rating], index) => !index || y(levels[index - 1][1]) - y(rating) > 9);
  return h(
    "figure",
    { class: "rating" },
    h("figcaption", null, title, " ", h("b", null, value), h("span", { class: "muted" }, ` ± ${margin}`)),
    svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": t("From {first} to {value}", { first, value }),
      },
      svg("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
      guides.map(([level, rating]) => [
        svg("path", { d: `M${GUTTER} ${y(rating)}H${WIDTH}` }),
        svg("text", { y: y(rating) + 3 }, t("Lv {level}", { level })),
      ]),
      svg("text", { y: 9 }, high),
      svg("text", { y: HEIGHT - 2 }, low),
      svg("polyline", { points: edge(0).join(" ") }),
    ),
  );
}
