// The score, the moves and the clock.
import { HOUR_MS, now } from "../client/time.ts";
import type { Game } from "../client/types.ts";
import { fill, h } from "./dom.ts";
import { put } from "./motion.ts";
import type { Table } from "./table.ts";
import { duration, type Say } from "./words.ts";

export const timePlayed = (game: Game): number =>
  (game.finished_at ? Date.parse(game.finished_at) : now()) - Date.parse(game.created_at);

/** Null unless the game ends by itself, and soon enough to matter: a round in a day, a ranked game in an hour. */
function timeLeft({ ranked, deal, expires_at: end, end_reason: ended }: Game): number | null {
  const left = Date.parse(end ?? "") - now();
  const near = deal.kind === "tournament" ? left <= 24 * HOUR_MS : ranked && left <= HOUR_MS;
  return near && !ended ? left : null;
}

export const hasDeadline = (game: Game): boolean =>
  timeLeft(game) !== null || game.deal.kind === "tournament" || (game.ranked && game.deal.kind === "daily");

/** They follow the game on the table. */
export class Figures {
  /** Whether the clock of an unfinished game means anything, which in a replay it does not. */
  timed = true;
  readonly #table: Table;
  readonly #say: Say;
  readonly #root = h("dl", { id: "figures", part: "figures" });

  constructor(table: Table, say: Say, signal: AbortSignal) {
    this.#table = table;
    this.#say = say;
    table.felt.prepend(this.#root);
    table.addEventListener("draw", () => {
      const { place, figures } = table.layout.tray;
      this.#root.dataset.tray = place;
      this.#root.style.width = `${figures.width}px`;
      put(this.#root, figures);
      this.draw();
    });
    const ticking = setInterval(() => this.draw(), 1000);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  draw(): void {
    const [{ game }, say] = [this.#table, this.#say];
    this.#root.hidden = !game;
    if (!game) return;
    const left = this.timed ? timeLeft(game) : null;
    const time = this.timed || game.finished_at ? duration(say, left ?? timePlayed(game)) : "–";
    this.#set("score", say("score"), String(game.score));
    this.#set("moves", say("moves"), String(game.moves));
    this.#set("time", say(left === null ? "time" : "time_left"), time);
  }

  #set(id: string, name: string, value: string): void {
    const figure = this.#root.querySelector(`#${id}`)?.parentElement ?? this.#root.appendChild(h("div"));
    if (figure.textContent !== name + value) fill(figure, h("dt", {}, name), h("dd", { id }, value));
  }
}
