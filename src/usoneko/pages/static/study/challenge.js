/** What the games' daily challenges share: the date, the results so far, and the card at the end. */
import { pageUrl, shareUrl } from "../shell/addresses.js";
import { h } from "../shell/dom.js";
import { gameTitle } from "../shell/games.js";
import { t } from "../shell/i18n.js";
import { getJson, postJson } from "../shell/transport.js";
import { button } from "../shell/ui/controls.js";
import { shareText } from "../shell/ui/share.js";

export class Challenge {
  standing = {
    results: /** @type {boolean[]} */ ([]),
    count: 0,
    streak: 0,
    question: /** @type {any} */ (null),
  };

  /** @param {string} game */
  constructor(game) {
    const now = new Date();
    this.game = game;
    this.date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
    this.route = `ui/daily/${game}/${this.date}`;
  }

  async load() {
    this.standing = await getJson(this.route);
    return this.standing;
  }

  /** @type {(number: number, answer: string[]) => Promise<any>} */
  answer = (number, answer) => postJson(`${this.route}/${number}`, { answer });

  /** @param {string} more the page with more of the same */
  summary(more) {
    const { results, count, streak } = this.standing;
    const marks = results.map((right) => (right ? "🟩" : "🟥")).join("");
    const score = t("Right at the first try: {right} of {count}", {
      right: results.filter(Boolean).length,
      count,
    });
    const days = t("Days in a row: {streak}", { streak });
    const title = `${t("Usoneko")} · ${gameTitle(this.game)} · ${this.date}`;
    const text = [title, marks, days, shareUrl(pageUrl(`daily/${this.game}`))].join("\n");
    return h(
      "section",
      { class: "card stack daily-end" },
      h("h2", null, t("Today’s challenge is done")),
      h(
        "p",
        { class: "daily-marks", "aria-hidden": true },
        results.map((right) => h("span", { class: right && "right" }, right ? "✓" : "✕")),
      ),
      h("p", null, score),
      h("p", null, h("b", null, days)),
      button("share", t("Share the result"), () => shareText(text), "primary"),
      h("a", { class: "button", href: pageUrl(more) }, t("Practise more")),
      h("p", { class: "muted" }, t("A new one comes at midnight.")),
    );
  }
}
