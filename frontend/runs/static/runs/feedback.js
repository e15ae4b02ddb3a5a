/** Optional sound and vibration. Off until the player turns it on, and remembered on the device. */

import { recall, remember } from "../js/ui/storage.js";

/** Each cue's notes in hertz, and its vibration in milliseconds. */
const CUES = {
  move: { notes: [330], buzz: [8] },
  good: { notes: [523, 659, 784], buzz: [15, 50, 15] },
  bad: { notes: [220, 165], buzz: [120] },
};
const NOTE_SECONDS = 0.09;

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
  // Browsers refuse both until the player has touched the page.
  if (!enabled || navigator.userActivation?.hasBeenActive === false) return;
  navigator.vibrate?.(CUES[name].buzz);
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of CUES[name].notes.entries()) {
    pluck(audio, frequency, audio.currentTime + index * NOTE_SECONDS);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} frequency
 * @param {number} at
 */
function pluck(context, frequency, at) {
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const volume = new GainNode(context);
  const end = at + NOTE_SECONDS * 2;
  volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start(at);
  tone.stop(end);
}
