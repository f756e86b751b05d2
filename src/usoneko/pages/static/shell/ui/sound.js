/** Quiet sounds, synthesised: wooden knocks and plucked notes on a pentatonic scale. */

import { load, save } from "../storage.js";

const VOLUME = 0.22;

/**
 * A struck note: its delay and length in seconds, pitch in hertz, and loudness.
 * @typedef {[delay: number, length: number, pitch: number, gain: number]} Note
 */

/** @type {(pitch: number, gain?: number, delay?: number) => Note[]} */
const knock = (pitch, gain = 1, delay = 0) => [
  [delay, 0.08, pitch, gain],
  [delay, 0.04, pitch * 2.76, gain * 0.5], // the overtones of a wooden bar
  [delay, 0.02, pitch * 5.4, gain * 0.25],
];

/** @type {(step: number, ...pitches: number[]) => Note[]} */
const tune = (step, ...pitches) =>
  pitches.flatMap((pitch, index) => [
    [index * step, 0.55, pitch, 0.45],
    [index * step, 0.2, pitch * 2, 0.12],
  ]);

const SOUNDS = {
  move: knock(380),
  capture: [...knock(300), ...knock(470, 0.8, 0.07)],
  discard: knock(620, 0.8),
  draw: knock(900, 0.3),
  doubt: [...knock(880), ...knock(880, 1, 0.13)],
  right: tune(0.1, 587, 880),
  wrong: tune(0.14, 311, 233),
  win: tune(0.11, 440, 587, 659, 880, 1175),
  lose: tune(0.2, 440, 349, 294),
  riichi: [...knock(700), ...tune(0.09, 659, 784, 988)],
  turn: tune(0, 784),
  emote: tune(0.06, 988, 1175),
  hurry: tune(0.16, 988, 988, 988),
};

/** @type {AudioContext | undefined} */
let context;

export function muted() {
  return load("muted", /** @type {boolean} */ (false));
}

/** @param {boolean} on */
export function setMuted(on) {
  save("muted", on);
}

/** After a screen lock Safari's state is "interrupted", and it resumes only during a fresh tap. */
function resume() {
  if (context && context.state !== "running") context.resume().catch(() => {});
}

for (const type of ["touchend", "click", "keydown"]) addEventListener(type, resume, true);

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // Browsers refuse sound, with a warning, until the page has been touched.
  if (muted() || navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
  context ??= new AudioContext();
  resume();
  for (const note of SOUNDS[name] ?? []) strike(context, note);
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 */
function strike(audio, [delay, length, pitch, gain]) {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { frequency: pitch });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(gain * VOLUME, start + 0.003);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + length);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}
