/** Optional sound and vibration. Off until the player turns it on, and remembered on the device. */

import { recall, remember } from "../js/ui/storage.js";

/**
 * @typedef {object} Tune
 * @property {(number | number[])[]} notes In hertz, one a beat. A list is a chord, or empty a rest.
 * @property {number[]} buzz The vibration, in milliseconds on and off.
 * @property {number} [beat] In seconds.
 * @property {number} [ring] The seconds for which the last note sounds.
 */

/** @satisfies {Record<string, Tune>} */
const CUES = {
  move: { notes: [330], buzz: [8] },
  good: { notes: [523, 659, 784], buzz: [15, 50, 15] },
  bad: { notes: [220, 165], buzz: [120] },
  lastLife: {
    notes: [220, 165, [], 147, 139, [], 147, 139],
    beat: 0.13,
    buzz: [120, 270, 40, 90, 40],
  },
  passed: { notes: [[], [], 784, 1047, [1047, 1319]], ring: 0.6, buzz: [15, 50, 15, 50, 60] },
};
/** A sound that starts later than this no longer belongs to what is on screen. */
const LATE_MS = 600;

let enabled = recall("localStorage", "sound") === true;
/** @type {AudioContext | undefined} */
let audio;

/** @param {HTMLElement} button */
export function bindSoundSwitch(button) {
  button.setAttribute("aria-pressed", `${enabled}`);
  button.addEventListener("click", () => {
    enabled = !enabled;
    remember("localStorage", "sound", enabled);
    button.setAttribute("aria-pressed", `${enabled}`);
    cue("move");
  });
}

/** @param {keyof typeof CUES} name */
export function cue(name) {
  playTune(CUES[name]);
}

/** @param {Tune} tune */
export async function playTune({ notes, buzz, beat = 0.09, ring = beat * 2 }) {
  if (!enabled) return;
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(buzz);
  audio ??= new AudioContext();
  const asked = performance.now();
  // Some browsers count a touch of the page that led here. The others leave this waiting.
  await audio.resume();
  if (performance.now() - asked > LATE_MS) return;
  for (const [index, chord] of notes.entries()) {
    const seconds = index === notes.length - 1 ? ring : beat * 2;
    for (const frequency of [chord].flat())
      pluck(audio, frequency, audio.currentTime + index * beat, seconds);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} frequency
 * @param {number} at
 * @param {number} seconds
 */
function pluck(context, frequency, at, seconds) {
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + seconds);
  tone.connect(volume).connect(context.destination);
  tone.start(at);
  tone.stop(at + seconds);
}
