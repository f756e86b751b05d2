/** One seat's table: takes views in, acts out what is new, and turns the player's choices into actions. */

import { announce } from "../shell/a11y.js";
import { confirm } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { say, t, tIn } from "../shell/i18n.js";
import { picture } from "./art.js";
import { listen } from "./input.js";
import { inspector } from "./inspector.js";
import { Notes } from "./notes.js";
import { forgetful, homeRow, offersOf, sceneOf } from "./scene.js";
import { Screen } from "./screen.js";
import { Stage } from "./stage.js";
import { newsOf, requestOf } from "./turn.js";
import { cause, countdown, faceName, headline, sentence } from "./words.js";

/** @import {Host, ShowOptions} from "../shell/types.js" */
/** @import {EndEvent, Face, Offer, Scene, View} from "./types.js" */

export class Table {
  /**
   * @param {HTMLElement} root
   * @param {Host} host
   * @param {View} view the first, which is still to be shown
   */
  constructor(root, host, view) {
    this.host = host;
    this.view = view;
    this.notes = this.openNotes(view);
    /** @type {Scene | null} What is on the board now. */
    this.scene = null;
    /** @type {Stage | null} */
    this.stage = null;
    /** @type {EndEvent | null} The result on show. */
    this.end = null;
    /** @type {(() => void) | null} Ends the wait for "Next game". */
    this.proceed = null;
    /** @type {string | null} */
    this.picked = null;
    /** @type {{id: number, element?: HTMLElement} | null} */
    this.inspected = null;
    /** @type {{actions: string[], reason?: string}} */
    this.advice = { actions: [] };
    /** @type {View | null} The view that the player has answered, and may not answer twice. */
    this.answered = null;
    this.lastCount = "";

    this.who = (/** @type {number} */ seat) => (seat === this.me ? tIn("doubt", "You") : host.name(seat));
    this.screen = new Screen(host, this.who, {
      shuffle: () => this.rearrange(() => this.notes.shuffle()),
      ready: () => this.send(`setup ${this.notes.order}`),
      doubt: () => this.doubt(),
      remove: () => this.send(`remove ${this.picked}`),
      hint: () => this.askHint(),
    });
    listen(this.screen.element, this.screen.board, this);
    root.append(this.screen.element);
  }

  /** The seat that is called "you". Two people at one device, and a replay's players, go by name. */
  get me() {
    return this.host.settings.hotseat || this.host.mode === "replay" ? null : this.view.seat;
  }

  get bottom() {
    return this.view.seat ?? this.host.orientation;
  }

  get aids() {
    return !this.host.settings.memory || this.host.mode === "replay";
  }

  get busy() {
    return this.stage !== null || this.end !== null || this.answered === this.view;
  }

  get arranging() {
    const { phase, seat, ready } = this.view;
    return phase === "setup" && seat !== null && !ready[seat] && this.host.mode !== "replay";
  }

  /** @returns {Offer[]} */
  get offers() {
    if (this.busy) return [];
    if (!this.arranging) return offersOf(this.view);
    const row = this.notes.draft.map(({ square }) => square);
    return row.flatMap((source) =>
      row
        .filter((target) => target !== source)
        .map((target) => ({ action: "", source, target, kind: "swap" })),
    );
  }

  /** @param {View} view */
  openNotes(view) {
    return new Notes(this.host.mode === "live" ? this.host.id : null, view);
  }

  /**
   * @param {View} view
   * @param {ShowOptions} options
   */
  async show(view, { animate = true, focus = [] }) {
    const before = this.view;
    const start = this.interrupt() ? null : this.scene;
    const follows = animate && view.seat === before.seat && view.events.length >= before.events.length;
    const fresh = start && follows ? view.events.slice(before.events.length) : [];
    const stale = view.seat !== before.seat || view.number !== before.number;
    if (stale || this.host.mode !== "live") this.notes = this.openNotes(view);
    if (stale || view.phase !== "setup") this.picked = null;
    if (stale || !follows) this.closeInspector();
    this.view = view;
    this.answered = null;
    this.advice = { actions: focus };
    this.screen.element.classList.toggle("still", !follows);

    if (start && fresh.some(({ type }) => type !== "setup") && !(await this.perform(fresh, start))) return;
    if (fresh.every(({ type }) => type === "setup"))
      for (const event of fresh) announce(sentence(event, this.who));

    const end = view.events.findLast((event) => event.type === "end") ?? null;
    const justEnded = view.phase === "setup" && !view.ready.some((ready, seat) => ready && this.setsUp(seat));
    const unseen = this.host.mode === "live" ? !this.notes.kept.resultSeen : true;
    this.end = view.phase === "over" || (justEnded && unseen) ? end : null;
    if (this.end && !view.outcome && this.host.mode === "live") return this.waitForNextGame();
    this.settle(fresh.length > 0);
  }

  /**
   * Whether that seat's set-up shows that the viewer has gone on from the last game.
   * @param {number} seat
   */
  setsUp(seat) {
    return this.host.mode !== "live" || seat === this.view.seat;
  }

  /**
   * @param {import("./types.js").GameEvent[]} events
   * @param {Scene} scene
   * @returns {Promise<boolean>} false if a later view took over
   */
  async perform(events, scene) {
    const stage = new Stage(this.screen.board, scene, (next) => this.drawBoard(next), this.view.seat);
    this.stage = stage;
    this.closeInspector();
    this.drawBoard(scene);
    this.screen.keepingFocus(() => this.screen.panel.draw({ news: "" }));
    this.screen.element.dataset.state = "busy";
    // Only moves on the board that is on show can be acted out; any others are just told.
    let acting = !scene.end && scene.pieces.every(({ id }) => id >= 0);
    for (const event of events) {
      const words = sentence(event, this.who);
      if (event.type !== "doubt" && words) this.screen.panel.draw({ news: words });
      announce(event.type === "end" ? this.resultWords(event) : words);
      acting &&= event.type !== "start";
      if (acting) await stage.play(event);
      if (stage.stopped) return false;
    }
    this.stage = null;
    return true;
  }

  /** @param {EndEvent} end */
  resultWords(end) {
    return `${cause(end, this.who)} ${headline(this.view, end, this.me, this.who)}`;
  }

  /** @returns {Promise<void>} */
  waitForNextGame() {
    return new Promise((resolve) => {
      // A spectator is not waited for: the next game's first move takes the result away.
      if (this.view.seat === null) resolve();
      else this.proceed = resolve;
      this.settle(false);
    });
  }

  nextGame() {
    this.notes.keep({ resultSeen: true });
    this.end = null;
    this.interrupt();
    this.settle(true);
  }

  /** @returns {boolean} whether an animation was cut short */
  interrupt() {
    const playing = this.stage !== null;
    this.stage?.stop();
    this.stage = null;
    this.proceed?.();
    this.proceed = null;
    return playing;
  }

  /** @param {boolean} speak tell a screen reader what is wanted now */
  settle(speak) {
    const { view, screen } = this;
    for (const action of this.advice.actions)
      if (action.startsWith("setup ")) this.notes.arrange(action.slice(6));
    const focused = screen.element.contains(document.activeElement);
    this.draw();
    const listed = this.aids && this.host.mode === "live";
    screen.shelf.hidden = screen.moves.hidden = !listed;
    if (listed) screen.log.draw(view, this.end?.number ?? view.number);
    if (this.end && focused && this.host.mode === "live") screen.panel.result.focus();
    const count = countdown(view, this.who);
    if (speak && !this.end) {
      if (count !== this.lastCount) announce(count);
      if (this.arranging) announce(newsOf(view, this.who, true));
      else if (view.legal.length > 0) announce(requestOf(view, this.who, false, null).prompt);
    }
    this.lastCount = count;
  }

  destroy() {
    this.interrupt();
    this.screen.element.remove();
  }

  /** Draw everything that depends on the view and on the player's half-made choice. */
  draw() {
    const { view, screen, end, host, picked, offers, aids, arranging, bottom, who } = this;
    const scene = this.presentScene();
    screen.keepingFocus(() => {
      this.drawBoard(scene);
      screen.far.draw(view, scene, 1 - bottom, { aids, offers: [], picked: null });
      screen.near.draw(view, scene, bottom, { aids, offers, picked });
      const playing = !end && view.seat !== null;
      screen.hint.hidden = !host.hint || !playing;
      screen.hint.ariaDisabled = String(this.busy || (view.legal.length === 0 && !arranging));
      screen.resign.hidden = !host.resign || !playing;
      screen.element.dataset.state = end
        ? "result"
        : offers.length + view.legal.length > 0 && !this.busy
          ? view.phase
          : "busy";
      if (end) return screen.panel.drawResult(view, end, bottom, this.me, who, this.resultActions());
      screen.panel.draw({
        news: this.advice.reason ?? newsOf(view, who, arranging),
        advised: this.advice.reason !== undefined,
        count: countdown(view, who),
        victim: picked,
        advice: this.advice.actions,
        ...(this.busy ? {} : requestOf(view, who, arranging, picked)),
      });
    });
  }

  resultActions() {
    if (this.host.mode !== "live") return null;
    if (this.view.outcome) return this.host.endActions();
    const next = { type: "button", class: "button primary dc-next", onclick: () => this.nextGame() };
    return h("button", next, tIn("doubt", "Next game"));
  }

  presentScene() {
    const { view } = this;
    const scene = sceneOf(view, this.end, this.host.mode === "replay");
    if (!scene.end && view.phase === "setup") {
      scene.pieces = [0, 1].flatMap((seat) => {
        if (seat === view.seat && this.arranging) return this.notes.draft;
        const placed = view.pieces.filter((piece) => piece.seat === seat);
        return placed.length > 0 ? placed : homeRow(view, seat);
      });
    }
    return this.aids ? scene : forgetful(view, scene);
  }

  /** @param {Scene} scene */
  drawBoard(scene) {
    const { view, busy } = this;
    this.scene = scene;
    this.screen.board.draw(view, this.bottom, scene, {
      offers: this.offers,
      picked: busy ? null : this.picked,
      suspect: !busy && view.legal.includes("doubt") ? view.last?.to : null,
      guesses: this.aids ? this.notes.kept.guesses : {},
      advice: this.stage || this.answered === view ? [] : this.advice.actions,
    });
  }

  /** @param {string} square */
  pieceOn(square) {
    return this.scene?.pieces.find((piece) => piece.square === square);
  }

  /** @param {string | null} place */
  pick(place) {
    this.picked = place;
    this.closeInspector();
    if (!this.stage && !this.end) this.draw();
  }

  /** @param {string} place */
  tap(place) {
    if (this.stage) return this.stage.hurry();
    const { offers, picked } = this;
    const offer = offers.find(({ source, target }) => target === place && (source === picked || !source));
    if (offer?.kind === "remove" && picked !== place) return this.pick(place);
    if (offer) return this.take(offer);
    if (place !== picked && offers.some(({ source }) => source === place)) {
      this.pick(place);
      if (place.endsWith("@") && document.activeElement?.matches(":focus-visible")) this.screen.board.focus();
      return;
    }
    const piece = this.pieceOn(place);
    const again = piece && piece.id === this.inspected?.id;
    this.pick(null);
    if (piece && !again) this.inspect(piece);
  }

  /** @param {string} source */
  lift(source) {
    if (!this.offers.some((offer) => offer.source === source)) return null;
    this.pick(source);
    const face = this.pieceOn(source)?.face ?? /** @type {Face} */ (source[0]);
    return picture(this.view.options.edition, this.bottom, face);
  }

  /** @param {string | undefined} square */
  release(square) {
    const offer = this.offers.find(({ source, target }) => source === this.picked && target === square);
    if (offer) this.take(offer);
    else if (square !== this.picked) this.pick(null);
  }

  cancel() {
    this.pick(null);
  }

  doubt() {
    if (this.view.legal.includes("doubt")) this.send("doubt");
  }

  stops() {
    const { offers, picked } = this;
    const targets = offers.filter(({ source }) => source === picked || !source).map(({ target }) => target);
    return targets.length > 0 ? targets : offers.flatMap(({ source }) => source ?? []);
  }

  /** @param {Offer} offer */
  async take({ action, source, target, kind }) {
    if (kind === "swap" && source) return this.rearrange(() => this.notes.swap(source, target));
    const { view } = this;
    const piece = this.pieceOn(source ?? "");
    if (kind === "lie" && piece?.shown && piece.face) {
      const sure = await confirm({
        title: t("Lie with a piece that has been seen?"),
        body: t("Your opponent knows that this is {piece}, and can doubt at no risk.", {
          piece: faceName(piece.face),
        }),
        ok: t("Lie anyway"),
      });
      if (!sure || view !== this.view) return;
    }
    const sent = this.send(action);
    // A plain move goes ahead of the server's answer. A refusal puts the piece back.
    if (piece && this.scene && kind !== "capture" && this.answered === view) {
      const pieces = this.scene.pieces.map((other) =>
        other === piece || other.id === piece.id ? { ...other, square: target } : other,
      );
      this.drawBoard({ ...this.scene, pieces, trace: null });
    }
    await sent;
  }

  /** @param {string} action */
  async send(action) {
    if (this.busy) return;
    const { view } = this;
    this.answered = view;
    this.pick(null);
    if ((await this.host.act(action)) || this.answered !== view) return;
    this.answered = null;
    this.pick(null);
  }

  /** @param {() => void} change */
  rearrange(change) {
    change();
    this.advice = { actions: [] };
    this.screen.element.classList.remove("still");
    this.pick(null);
    const row = this.notes.draft.map(({ face }) => face);
    announce(t("Your row, from file a: {faces}", { faces: row }));
  }

  async askHint() {
    const { view, screen } = this;
    if (screen.hint.ariaDisabled === "true" || screen.hint.ariaBusy === "true" || this.busy) return;
    screen.hint.ariaBusy = "true";
    const hint = await this.host.hint?.().finally(() => screen.hint.removeAttribute("aria-busy"));
    if (!hint || view !== this.view || this.busy) return;
    const reason = say(hint.reason);
    this.advice = { actions: [hint.action], reason };
    this.picked = null;
    this.settle(false);
    announce(
      t("Hint: {action}. {reason}", {
        action: hint.action === "doubt" ? tIn("doubt call", "Doubt!") : hint.action,
        reason,
      }),
    );
  }

  /** @param {import("./types.js").Piece} piece */
  inspect(piece) {
    if (!this.aids || this.end || this.view.phase === "setup" || piece.seat === this.view.seat) return;
    const { board } = this.screen;
    const close = () => this.screen.keepingFocus(() => this.closeInspector());
    const choose = (/** @type {Face | null} */ face) => this.guess(piece.square, face);
    const element = inspector(
      board,
      piece,
      this.notes.kept.guesses[piece.id],
      piece.face ? null : choose,
      close,
    );
    this.inspected = { id: piece.id, element };
    board.element.append(element);
  }

  closeInspector() {
    this.screen.keepingFocus(() => this.inspected?.element?.remove());
    this.inspected = null;
  }

  /**
   * @param {string} square
   * @param {Face | null} face
   */
  guess(square, face) {
    const piece = this.pieceOn(square);
    if (!this.aids || !piece || piece.face || this.view.phase === "setup") return;
    this.notes.guess(piece.id, face);
    this.pick(this.picked);
  }
}
