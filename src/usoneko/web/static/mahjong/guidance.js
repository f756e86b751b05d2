/** The one or two sentences that tell a player what to do next, and the waits of a ready hand. */

import { h } from "../shell/dom.js";
import { t, tIn } from "../shell/i18n.js";
import { card, cardName, illustrated } from "./cards.js";

/** @typedef {import("../shell/dom.js").Child} Child */
/** @typedef {import("../shell/types.js").Host} Host */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Ready} Ready */
/** @typedef {{tone: "quiet" | "act" | "win" | "why" | "hint", content: Child}} Guidance */
/** @typedef {{chosen: string | null, declaring: boolean}} Intent The raised card, and whether riichi is pressed. */

/** @type {(tone: Guidance["tone"], ...content: Child[]) => Guidance} */
const guide = (tone, ...content) => ({ tone, content: h("span", null, ...content) });

/**
 * @param {View} view
 * @param {Host} host
 * @param {Intent} intent
 * @returns {Guidance}
 */
export function guidance(view, host, intent) {
  if (view.outcome) return guide("quiet", t("The match is over."));
  const name = host.name(view.turn);
  if (view.legal.includes("ron")) {
    const card = cardName(view.seats[view.turn].river.at(-1) ?? "");
    return guide("win", t("{name} discarded {card}, which completes your hand. Ron wins!", { name, card }));
  }
  if (view.legal.includes("tsumo") && !intent.declaring) {
    return guide("win", t("The card you drew completes your hand. Tsumo wins!"));
  }
  if (host.mode === "replay" || view.seat === null) {
    return view.why
      ? guide("why", illustrated(view.why.text))
      : guide("quiet", t("{name} is to play.", { name }));
  }
  const inRiichi = view.seats[view.seat].riichi !== null;
  if (view.legal.length && !inRiichi) return onTurn(view, host, intent);
  const why = view.why ?? view.ready?.why;
  if (why) return guide("why", illustrated(why.text));
  if (inRiichi)
    return guide("quiet", t("You are in riichi. Your discards play themselves until you can win."));
  return guide("quiet", t("{name} is to play.", { name }));
}

/**
 * @param {View} view
 * @param {Host} host
 * @param {Intent} intent
 */
function onTurn(view, host, { chosen, declaring }) {
  const after = chosen ? view.ready_after[chosen] : undefined;
  if (declaring) {
    if (after?.why?.code.startsWith("furiten")) return guide("why", illustrated(after.why.text));
    return guide(
      "act",
      t("Riichi bets 1,000 and locks your hand, but gives it a yaku. Choose the card to discard."),
    );
  }
  if (after?.why) return guide("why", illustrated(after.why.text));
  if (view.why && !chosen) return guide("why", illustrated(view.why.text));
  const canDeclare = view.legal.some((action) => action.startsWith("riichi"));
  if (chosen && !after && Object.keys(view.ready_after).length) {
    return guide(
      "act",
      t("Discarding {card} would leave you not ready. Another card keeps you ready.", {
        card: cardName(chosen),
      }),
    );
  }
  if (chosen)
    return guide("act", t("{card}: choose it again, or press Discard.", { card: cardName(chosen) }));
  if (canDeclare)
    return guide("act", t("You can be one card from winning! Press Riichi, or just discard a card."));
  const threats = view.seats.flatMap((seat, number) => (seat.riichi === null ? [] : [host.name(number)]));
  if (threats.length && view.options.house_rules.furiten) {
    return guide(
      "act",
      t("Choose a discard. In riichi: {names}. A player cannot ron on a card in their own discards.", {
        names: threats,
      }),
    );
  }
  return guide("act", t("Your turn: choose a card to discard. You are collecting three sets and a pair."));
}

/**
 * The cards that would complete a hand, and how many of each are unseen.
 * @param {Ready} ready
 * @param {boolean} preview the hand would be ready after the raised card
 * @param {boolean} declaring riichi would mend a lack of yaku
 */
export function waitsStrip({ waits, why }, preview, declaring) {
  const furiten = why?.code.startsWith("furiten");
  return [
    h("span", { class: "mj-waits-label" }, preview ? t("Would wait on") : t("Waiting on")),
    waits.map(({ card: code, unseen, ron }) => {
      const label = t("{card}, {count} unseen", { card: cardName(code), count: unseen });
      return h(
        "span",
        { class: ["mj-wait", !unseen && "gone"], title: label },
        card(code, { label }),
        h("span", { "aria-hidden": true }, `×${unseen}`),
        !ron && !furiten && !declaring && waits.some((wait) => wait.ron) && h("small", null, t("no yaku")),
      );
    }),
    furiten && h("span", { class: "mj-tag warn" }, tIn("mahjong page", "Furiten")),
    why &&
      !furiten &&
      !declaring &&
      !waits.some((wait) => wait.ron) &&
      h("span", { class: "mj-tag warn" }, t("no yaku")),
  ];
}

/** What a newcomer is aiming for, shown until the hand is ready. */
export function goalStrip() {
  const sets = [
    ["2p", "3p", "4p"],
    ["5s", "6s", "7s"],
    ["1z", "1z", "1z"],
    ["3m", "3m"],
  ];
  return h(
    "span",
    { class: "mj-goal", role: "img", "aria-label": t("The goal: three runs or triplets, and a pair.") },
    h("span", { class: "mj-waits-label" }, t("Goal, for example")),
    sets.map((codes) =>
      h(
        "span",
        { class: "mj-cards" },
        codes.map((code) => card(code)),
      ),
    ),
  );
}
