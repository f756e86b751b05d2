/** The calculator's form: how the hand was won, and at what table. */

import { fill, h } from "../../shell/dom.js";
import { t, tIn } from "../../shell/i18n.js";
import { load, save } from "../../shell/storage.js";
import { openDialog } from "../../shell/ui/dialog.js";
import { card, windName } from "../cards.js";
import { houseRulesField, playersField, segmented } from "../fields.js";
import { checkbox, numeralsSwitch } from "../preferences.js";
import { actionText } from "../words.js";
import { keypad } from "./keypad.js";

const KEY = "mahjong.calculator";
const WINDS = ["1z", "2z", "3z", "4z"];

/** @type {(winds: string[]) => [string, string][]} */
const windChoices = (winds) => winds.map((wind) => [wind, windName(wind)]);

/**
 * A button that holds one card, or none.
 * @param {string} label
 * @param {() => boolean} dragons
 * @param {() => void} changed
 */
function cardField(label, dragons, changed) {
  const element = h("button", { type: "button", class: "button mj-card-field", onclick: pick });
  const field = { element, value: /** @type {string | null} */ (null), set };

  /** @param {string | null} code */
  function set(code) {
    field.value = code;
    fill(element, label, " ", code ? card(code) : h("span", { class: "mj-blank", "aria-hidden": true }, "+"));
  }

  function pick() {
    /** @param {string | null} code */
    const choose = (code) => {
      dialog.close();
      set(code);
      changed();
    };
    const pad = keypad(label, choose);
    pad.update(dragons());
    const none = h(
      "button",
      { type: "button", class: "button", onclick: () => choose(null) },
      tIn("mahjong page", "None"),
    );
    const dialog = openDialog(label, pad.element, none);
  }

  set(null);
  return field;
}

/** @param {() => void} changed */
export function situationForm(changed) {
  const kept = load(KEY, { players: "4", round: "1z", dragons: false });
  const how = segmented(
    t("Won by"),
    [
      ["ron", actionText("ron")],
      ["tsumo", actionText("tsumo")],
    ],
    "ron",
  );
  const riichi = segmented(
    actionText("riichi"),
    [
      ["none", tIn("mahjong page", "None")],
      ["riichi", actionText("riichi")],
      ["double", tIn("mahjong page", "Double")],
    ],
    "none",
  );
  const ippatsu = checkbox(tIn("mahjong page", "Ippatsu"), null, false);
  const lastCard = checkbox(tIn("mahjong page", "Last card"), null, false);
  const firstDraw = checkbox(tIn("mahjong page", "First draw"), null, false);
  const dragons = checkbox(tIn("mahjong page", "Dragons"), null, kept.dragons);
  const indicator = cardField(t("Dora indicator"), () => dragons.input.checked, refresh);
  const ura = cardField(t("Ura-dora indicator"), () => dragons.input.checked, refresh);
  const seat = segmented(
    t("Seat wind (East deals)"),
    [...windChoices(WINDS), ["none", tIn("mahjong page", "None")]],
    "2z",
  );
  const round = segmented(tIn("mahjong page", "Round"), windChoices(WINDS.slice(0, 2)), kept.round);
  const players = playersField(kept.players);
  const houseRules = houseRulesField(changed);

  /** Offer only what can be so at once. */
  function tidy() {
    const count = Number(players.value);
    const seats = [...seat.element.querySelectorAll("label")];
    seats.forEach((label, index) => {
      label.hidden = index >= count;
    });
    if (seats.some((label) => label.hidden && label.querySelector(":checked"))) seat.value = "2z";
    const declared = riichi.value !== "none";
    ippatsu.element.hidden = !declared;
    ura.element.hidden = !declared;
    firstDraw.element.hidden = declared || how.value !== "tsumo" || lastCard.input.checked;
  }

  function refresh() {
    tidy();
    save(KEY, { players: players.value, round: round.value, dragons: dragons.input.checked });
    changed();
  }

  /** @type {(box: ReturnType<typeof checkbox>) => boolean} */
  const on = (box) => box.input.checked && !box.element.hidden;

  const bonuses = h("div", { class: "mj-pair" }, ura.element);
  const deck = h("div", { class: "mj-wrap" }, indicator.element, dragons.element);

  tidy();
  return {
    dragons,
    refresh,

    /**
     * Ask about the win only when there is one. The indicator then joins those questions.
     * @param {boolean} won
     */
    showWin(won) {
      this.winElement.hidden = !won;
      const place = won ? bonuses : deck;
      if (indicator.element.parentElement !== place) place.prepend(indicator.element);
    },

    winElement: h(
      "div",
      { class: "card mj-fields", onchange: refresh },
      h("div", { class: "mj-pair" }, how.element, riichi.element),
      h("div", { class: "mj-wrap" }, ippatsu.element, lastCard.element, firstDraw.element),
      bonuses,
    ),
    tableElement: h(
      "div",
      { class: "card mj-fields", onchange: refresh },
      seat.element,
      h("div", { class: "mj-pair" }, round.element, players.element),
      deck,
      houseRules.element,
      numeralsSwitch(),
    ),

    /** Forget what belongs to one hand, and keep what belongs to the table. */
    reset() {
      how.value = "ron";
      riichi.value = "none";
      for (const box of [ippatsu, lastCard, firstDraw]) box.input.checked = false;
      indicator.set(null);
      ura.set(null);
      tidy();
    },

    /** @param {boolean} won */
    async read(won) {
      const table = {
        seat: seat.value,
        round: round.value,
        players: Number(players.value),
        dragons: dragons.input.checked,
        indicator: indicator.value,
        house_rules: await houseRules.read(),
      };
      if (!won) return table;
      return {
        ...table,
        tsumo: how.value === "tsumo",
        riichi: riichi.value === "riichi",
        double_riichi: riichi.value === "double",
        ippatsu: on(ippatsu),
        last_card: on(lastCard),
        first_draw: on(firstDraw),
        ura_indicator: ura.element.hidden ? null : ura.value,
      };
    },
  };
}
