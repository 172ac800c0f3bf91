// The table with its figures and messages, showing one Play. The element and the page put controls round it.
import type { Play, PlayEvents } from "../client/play.ts";
import { awaitsCard } from "../client/rules.ts";
import { pause } from "../client/time.ts";
import type { Game } from "../client/types.ts";
import { art } from "./cards.ts";
import { celebrate } from "./celebration.ts";
import { Commands } from "./commands.ts";
import { Cursor } from "./cursor.ts";
import { type Content, h } from "./dom.ts";
import { Figures, hasDeadline } from "./figures.ts";
import { keepFocus } from "./focus.ts";
import { HintMarks } from "./hint.ts";
import { Keys } from "./keys.ts";
import { motionIsReduced } from "./motion.ts";
import { Notices, SLOW_MS } from "./notices.ts";
import { listenToPointer } from "./pointer.ts";
import { endingTold, joined, progressTold, rejectionTold } from "./sentences.ts";
import { Sounds } from "./sounds.ts";
import { Table } from "./table.ts";
import type { Say } from "./words.ts";

const FINISHING_STEP_MS = 110;

export type Situation = "over" | "stuck" | "only_deal" | "can_finish" | "hopeless";

export class View {
  play: Play | null = null;
  /** Whether the player is being told that the server's answer is awaited. */
  slow = false;
  /** Resolves when the cards have come to rest. */
  atRest: Promise<unknown> = Promise.resolve();
  celebration: HTMLElement | null = null;
  /** The buttons that go beside the message about a situation. */
  offer: (situation: Situation, game: Game) => Content[] = () => [];
  readonly say: Say;
  readonly root: HTMLElement;
  readonly table: Table;
  readonly marks: HintMarks;
  readonly figures: Figures;
  readonly cursor: Cursor;
  readonly keys: Keys;
  readonly notices = new Notices();
  readonly sounds = new Sounds();
  readonly commands = new Commands(this);
  #showing = new AbortController();
  #situation: Situation | undefined;
  #pending = 0;
  #slowing = 0;
  /** The games that are held back, to be shown one at a time. */
  #steps: Game[] | null = null;

  /** Everything stops when `signal` aborts. */
  constructor(say: Say, signal: AbortSignal) {
    this.say = say;
    this.table = new Table(say);
    this.marks = new HintMarks(this.table);
    this.figures = new Figures(this.table, say, signal);
    this.cursor = new Cursor(this.table, () => this.#wayOn());
    this.keys = new Keys(this);
    this.root = h(
      "div",
      { id: "frame", lang: say("locale") },
      art(),
      this.table.room,
      this.table.felt,
      this.notices.root,
    );
    this.root.addEventListener("keydown", (event) => this.keys.press(event));
    listenToPointer(this.table, this.commands, signal);
    keepFocus(this.root, () => this.cursor.focus());
    const resizing = new ResizeObserver(() => this.table.redraw({ gliding: false }));
    resizing.observe(this.table.room);
    signal.addEventListener("abort", () => {
      resizing.disconnect();
      this.show(null);
      this.table.empty();
    });
  }

  /** With null, the cards stay as they are, and cannot be played. */
  show(play: Play | null): void {
    this.#showing.abort();
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    this.play = play;
    this.#steps = null;
    this.#situation = undefined;
    this.#pending = 0;
    this.celebration?.remove();
    this.celebration = null;
    this.marks.show(null);
    this.notices.hush();
    this.notices.banner();
    this.#update();
    if (play && !play.watching) this.sounds.follow(play, signal);
    play?.addEventListener("change", () => this.#update(), { signal });
    play?.addEventListener("end", ({ game }) => this.#announce(game, signal), { signal });
    play?.addEventListener("rejected", ({ detail }) => this.tellOfRejection(detail, play.game), { signal });
  }

  /** Closes a Play that is not on the table, once its last actions are saved or their loss is told. */
  retire(play: Play): void {
    const close = () => play.close();
    play.addEventListener("rejected", ({ detail }) => this.tellOfRejection(detail, play.game));
    play.saved().then(close, close);
  }

  tellOfRejection({ problem, actions }: PlayEvents["rejected"], game: Game): void {
    this.notices.toast(rejectionTold(this.say, problem, actions, game), "refusal", { lasting: true });
  }

  /** Shows one after another the versions that `act` leads to all at once. */
  stepByStep(act: () => void): void {
    const [steps, { signal }]: [Game[], AbortController] = [[], this.#showing];
    this.#steps = steps;
    try {
      act();
    } finally {
      this.atRest = this.#showInTurn(motionIsReduced(this.root) ? [] : [...steps], signal);
    }
  }

  async #showInTurn(games: Game[], signal: AbortSignal): Promise<void> {
    for (const game of games) {
      this.table.show(game);
      await pause(FINISHING_STEP_MS, signal);
      if (signal.aborted) return;
    }
    this.#steps = null;
    this.#update();
    await this.atRest;
  }

  #update(): void {
    const { play, table } = this;
    table.root.classList.toggle("playable", this.commands.accepting);
    table.root.dataset.pending = String(play?.pending ?? 0);
    this.#timeTheWait(play?.pending ?? 0);
    this.#tellOfWait();
    if (!play) return;
    const { game } = play;
    this.figures.timed = !play.lagging || !play.watching;
    if (this.#steps) this.#steps.push(game);
    else this.#draw(game);
    this.#tellOfSituation(play);
    this.cursor.passOn();
  }

  /** What the player can do next, once a game is over. */
  #wayOn(): HTMLElement | undefined {
    const ways = [".panel", "#banner button", "#controls:not([hidden]) :enabled:not([hidden])", "#banner p"];
    const found = ways.flatMap((way) => this.root.querySelector<HTMLElement>(way) ?? []);
    return this.#situation === "over" ? found[0] : undefined;
  }

  #draw(game: Game): void {
    const before = this.table.game?.id === game.id ? this.table.game : null;
    const moved = before?.version !== game.version;
    if (moved) {
      this.marks.show(null);
      this.notices.hush("hint");
      this.notices.fade("refusal");
    }
    const turned = before?.columns.some(({ hidden }, column) => hidden !== game.columns[column].hidden);
    if (before && (moved || turned))
      this.notices.narrate(progressTold(this.say, before, game, this.commands.making));
    this.atRest = this.table.show(game);
  }

  /** It is slow once nothing has been confirmed for a while. */
  #timeTheWait(pending: number): void {
    if (pending < this.#pending || this.#pending === 0) {
      clearTimeout(this.#slowing);
      this.slow = false;
      if (pending > 0) this.#slowing = setTimeout(() => this.#tellOfWait(true), SLOW_MS);
    }
    this.#pending = pending;
  }

  #tellOfWait(slow = this.slow): void {
    const { play, say } = this;
    this.slow = slow;
    const problem = play?.problem;
    const why = problem
      ? problem.code === "unreachable"
        ? "link.offline"
        : "link.busy"
      : slow && "link.waiting";
    const kept = play && hasDeadline(play.game) ? "link.timed" : "link.stored";
    const fate = play?.pending && (play.stored ? problem && kept : "link.not_stored");
    this.notices.waiting("play", why ? joined(say(why), fate ? say(fate) : null) : "");
  }

  #tellOfSituation(play: Play): void {
    const [{ game }, situation] = [play, this.#steps ? undefined : situationOf(play)];
    if (situation === this.#situation) return;
    this.#situation = situation;
    if (!situation) return void this.notices.banner();
    const ending =
      game.status === "won" && !play.watching ? this.say("state.won") : endingTold(this.say, game);
    this.notices.banner(
      situation === "over" ? ending : this.say(`state.${situation}`),
      this.offer(situation, game),
    );
  }

  #announce(game: Game, signal: AbortSignal): void {
    this.atRest = this.atRest.then(async () => {
      await pause(0); // the result's requests leave before 52 cards are drawn
      if (signal.aborted) return;
      this.notices.narrate(
        joined(endingTold(this.say, game), this.say("change.score", { score: game.score })),
      );
      if (game.status === "won" && !this.play?.watching && !motionIsReduced(this.root))
        this.celebration = celebrate(this.table);
    });
  }
}

function situationOf(play: Play): Situation | undefined {
  const { game } = play;
  // An end is told only on the server's word.
  if (game.end_reason) return play.pending === 0 ? "over" : undefined;
  if (game.status === "stuck") return "stuck";
  if (play.canFinish) return "can_finish";
  const onlyTheDeal =
    game.reserve.can_deal && !awaitsCard(game) && game.legal_moves.every((move) => move.idle);
  return onlyTheDeal && !play.watching ? "only_deal" : undefined;
}
