/** A lesson: each exercise on the game's own board, with a teacher beside it. The server judges every try. */

import { goTo, tablePage } from "../../shell/addresses.js";
import { createTable } from "../../shell/api.js";
import { byId, fill, h } from "../../shell/dom.js";
import { loadGame, plainHost } from "../../shell/games.js";
import { say, tIn } from "../../shell/i18n.js";
import { load, save } from "../../shell/storage.js";
import { getJson, messageOf, postJson } from "../../shell/transport.js";
import { announce } from "../../shell/ui/a11y.js";
import { guarded } from "../../shell/ui/controls.js";
import { sound } from "../../shell/ui/sound.js";

/** @import {Board, GameModule, TextData, View} from "../../shell/types.js" */
/** @typedef {{title: TextData, task: TextData, answer: string, views: View[]}} Exercise */
/** @typedef {{exercises: Exercise[], advice: TextData[]}} Lesson */
/** @typedef {{right: boolean, text: TextData, views: View[]}} Verdict */

const TRIES_BEFORE_POINTING = 2;
const game = byId("lesson").dataset.game ?? "";
const buttons = { back: byId("step-back"), show: byId("step-show"), next: byId("step-next") };

class Teacher {
  /**
   * @param {GameModule} module
   * @param {Lesson} lesson
   */
  constructor(module, lesson) {
    this.module = module;
    this.lesson = lesson;
    this.number = 0;
    this.misses = 0;
    /** @type {Board | null} */
    this.board = null;
    buttons.back.onclick = () => this.go(this.number - 1);
    buttons.next.onclick = () => this.go(this.number + 1);
    buttons.show.onclick = () => {
      this.speak(this.exercise.task, "task");
      announce(this.exercise.answer);
      return this.point();
    };
    byId("end-play").onclick = guarded(() => this.play());
    fill(
      byId("end-advice"),
      lesson.advice.map((line) => h("li", null, say(line))),
    );
    addEventListener("hashchange", () => this.open(true));
  }

  get exercise() {
    return this.lesson.exercises[this.number];
  }

  /**
   * The step is kept in the address, so that a reload or a change of language keeps the place.
   * @param {number} number
   */
  go(number) {
    location.replace(`#${number + 1}`);
  }

  /** @param {boolean} focus */
  async open(focus) {
    const count = this.lesson.exercises.length;
    this.number = Math.min(Math.max(Number.parseInt(location.hash.slice(1), 10) || 1, 1) - 1, count);
    this.misses = 0;
    this.board?.destroy();
    this.board = null;
    const over = this.number === count;
    byId("teacher").hidden = byId("lesson-board").hidden = over;
    byId("lesson-end").hidden = !over;
    if (over) return byId("end-title").focus();

    const { title, task, views } = this.exercise;
    fill(byId("step-title"), say(title));
    fill(byId("step-count"), `${this.number + 1} / ${count}`);
    this.speak(task, "task");
    if (focus) byId("step-title").focus();
    const names = [tIn("lesson", "You"), tIn("lesson", "Opponent")];
    const host = plainHost({ mode: "lesson", names, act: (action) => this.judge(action) });
    const board = this.module.mount(byId("lesson-board"), host);
    this.board = board;
    for (const [index, view] of views.entries()) {
      if (this.board === board) await board.show(view, { animate: index > 0 });
    }
  }

  /**
   * @param {TextData} text
   * @param {"task" | "wrong" | "right"} tone
   */
  speak(text, tone) {
    const solved = tone === "right";
    byId("teacher").dataset.tone = tone;
    fill(byId("step-text"), this.module.illustrated?.(text) ?? say(text));
    const done = (this.number + Number(solved)) / this.lesson.exercises.length;
    byId("step-progress").setAttribute("value", String(done));
    buttons.back.hidden = this.number === 0;
    buttons.show.hidden = solved;
    buttons.next.hidden = !solved;
    announce(this.module.spoken?.(text) ?? say(text));
  }

  point() {
    const { views, answer } = this.exercise;
    return this.board?.show(views.at(-1), { animate: false, focus: [answer] });
  }

  /**
   * @param {string} action
   * @returns {Promise<boolean>} false puts the board back as it was
   */
  async judge(action) {
    const { board } = this;
    /** @type {Verdict} */
    const verdict = await postJson(`ui/lessons/${game}/${this.number}`, { action }).catch((error) => ({
      right: false,
      text: { message: messageOf(error) },
    }));
    if (!board || board !== this.board) return false;
    if (!verdict.right) {
      sound("wrong");
      this.speak(verdict.text, "wrong");
      if (++this.misses >= TRIES_BEFORE_POINTING) await this.point();
      return false;
    }
    buttons.show.hidden = true;
    for (const view of verdict.views) {
      // The exercise is over, so the board offers nothing more.
      await board.show({ ...view, legal: [], to_act: [] }, { animate: true });
      if (board !== this.board) return true;
    }
    this.speak(verdict.text, "right");
    buttons.next.focus();
    return true;
  }

  async play() {
    const { options, seats } = await this.module.optionsForm().read();
    const table = await createTable({
      game,
      name: load("name", ""),
      options,
      seats: [{ kind: "me" }, ...Array(seats - 1).fill({ kind: "bot", level: 1 })],
    });
    goTo(tablePage(table.id));
  }
}

try {
  const [module, lesson] = await Promise.all([loadGame(game), getJson(`ui/lessons/${game}`)]);
  save(`lesson-offered:${game}`, true);
  await new Teacher(module, lesson).open(false);
} catch (error) {
  fill(byId("step-text"), messageOf(error));
}
