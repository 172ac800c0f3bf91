// Quiet sounds for the player's own game. They are made here, so there is nothing to download.
import type { Play } from "../client/play.ts";
import type { Game } from "../client/types.ts";

const VOLUME = 0.05;
/** Each sound's notes in hertz, and the seconds from one to the next. */
const SOUNDS = {
  moved: [[196], 0.03],
  turned: [[196, 330], 0.06],
  finishedRun: [[392, 494, 587], 0.09],
  won: [[392, 494, 587, 784], 0.16],
} as const;

let audio: AudioContext | undefined;

export class Sounds {
  areOn = false;

  /** Sounds this game's moves and its win, until `signal` aborts. */
  follow(play: Play, signal: AbortSignal): void {
    let before = play.game;
    const soundChange = () => {
      const { game } = play;
      if (game.version > before.version && !game.end_reason) this.sound(soundOf(before, game));
      before = game;
    };
    // Finish makes its moves all at once. Waiting until it has done gives them no sound but the win's.
    play.addEventListener("change", () => queueMicrotask(soundChange), { signal });
    play.addEventListener("end", ({ game }) => game.status === "won" && this.sound("won"), { signal });
  }

  sound(name: keyof typeof SOUNDS): void {
    // Until the page has been touched, a browser would save sounds up and play them all at once.
    if (!this.areOn || document.hidden || navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    audio.resume();
    const [notes, step] = SOUNDS[name];
    for (const [place, frequency] of notes.entries()) {
      const [start, end] = [audio.currentTime + place * step, audio.currentTime + (place + 3) * step];
      const tone = new OscillatorNode(audio, { type: "triangle", frequency });
      const fading = new GainNode(audio);
      fading.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
      tone.connect(fading).connect(audio.destination);
      tone.start(start);
      tone.stop(end);
    }
  }
}

function soundOf(before: Game, game: Game) {
  if (game.completed.length > before.completed.length) return "finishedRun";
  return game.changes.some(({ type }) => type === "flipped" || type === "dealt") ? "turned" : "moved";
}
