// Quiet sounds for the player's own game. They are made here, so there is nothing to download.
import { preferences } from "./player/preferences.js";

const VOLUME = 0.05;
/** Each sound's notes in hertz, and the seconds from one to the next. */
const SOUNDS = {
  moved: [[196], 0.03],
  turned: [[196, 330], 0.06],
  finishedRun: [[392, 494, 587], 0.09],
  won: [[392, 494, 587, 784], 0.16],
};

let audio;

export function sound(name) {
  // Until the page has been touched, a browser would save sounds up and play them all at once.
  if (!preferences.sounds || document.hidden || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  const [notes, step] = SOUNDS[name];
  notes.forEach((frequency, place) => {
    const [start, end] = [place, place + 3].map((steps) => audio.currentTime + steps * step);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fading = new GainNode(audio);
    fading.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(fading).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  });
}

export function addSounds(play) {
  let before;
  function soundChange() {
    const { game } = play;
    if (game && game.id === before?.id && game.version > before.version && !game.end_reason)
      sound(soundOf(before, game));
    before = game;
  }
  // Finish makes its moves all at once. Waiting until it has done gives them no sound but the win's.
  play.addEventListener("change", () => queueMicrotask(soundChange));
  play.addEventListener("end", ({ detail }) => detail.game.status === "won" && sound("won"));
}

function soundOf(before, game) {
  if (game.completed.length > before.completed.length) return "finishedRun";
  return game.changes.some(({ type }) => type === "flipped" || type === "dealt") ? "turned" : "moved";
}
