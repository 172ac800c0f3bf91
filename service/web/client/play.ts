// A game in play. An action shows at once, as it is predicted, and is then sent until the server answers.

import { conflict, failure } from "./errors.ts";
import { GameRequests } from "./game-requests.ts";
import { closed, type Http, randomKey } from "./http.ts";
import { type Entry, readEntries, writeEntries } from "./pending.ts";
import {
  isBehind,
  isOver,
  looksTheSame,
  opened,
  type State,
  shown,
  withAction,
  withDeck,
  withNews,
} from "./play-state.ts";
import { checkInPlay, finishingMoves } from "./prediction.ts";
import { alreadyDealt, isCompetitive, seenIn } from "./rules.ts";
import { type Rejection, type Sending, sendBatch } from "./sender.ts";
import { endOfDaily, now } from "./time.ts";
import { readMove } from "./typed.ts";
import type { Action, Game, Hint, Problem, Schemas, Store } from "./types.ts";

export interface PlayOptions {
  /** Fetch the deck where the server gives it, and then wait for no card. */
  local?: boolean;
  /** Follow the game's events, so that another device's actions and a deadline show when they happen. */
  live?: boolean;
  /** Gives up opening the game, or closes the Play. */
  signal?: AbortSignal;
}

export interface PlayEvents {
  change: { game: Game };
  end: { game: Game };
  rejected: Rejection;
}

/** Its values are both in its `detail` and on the event itself. */
export type PlayEvent<Type extends keyof PlayEvents> = Event &
  PlayEvents[Type] & { detail: PlayEvents[Type] };

type Listening = Parameters<EventTarget["addEventListener"]>;

export interface Play {
  addEventListener<Type extends keyof PlayEvents>(
    type: Type,
    listener: (event: PlayEvent<Type>) => void,
    options?: Listening[2],
  ): void;
  addEventListener(...listening: Listening): void;
  removeEventListener<Type extends keyof PlayEvents>(
    type: Type,
    listener: (event: PlayEvent<Type>) => void,
  ): void;
  removeEventListener(...listening: Parameters<EventTarget["removeEventListener"]>): void;
}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the interface only types the listeners
export class Play extends EventTarget {
  /** Whether it only follows the game. */
  readonly watching: boolean;
  readonly #server: GameRequests;
  readonly #store: Store | null;
  readonly #open = new AbortController();
  readonly #inPlay = new AbortController();
  #state: State;
  #sending: Promise<void> | undefined;

  /** @internal */
  static async open(http: Http, store: Store | null, game: Game, options: PlayOptions, watching = false) {
    if (options.signal?.aborted) throw closed();
    const play = new Play(http, store, game, watching);
    options.signal?.addEventListener("abort", () => play.close(), { signal: play.#open.signal });
    if (options.local && !game.end_reason) {
      if (!isSecret(game)) await play.#goLocal();
      else if (game.can_undo || game.can_redo) play.#recall().catch(() => {});
    }
    if (play.#open.signal.aborted) throw closed();
    // The caller adds its listeners first.
    setTimeout(() => {
      play.#send();
      if (options.live && !game.end_reason) play.#follow();
    });
    return play;
  }

  private constructor(http: Http, store: Store | null, game: Game, watching: boolean) {
    super();
    this.watching = watching;
    this.#store = store;
    this.#state = opened(game, readEntries(store, game.id));
    this.#server = new GameRequests(http, game.id, this.#open.signal, (problems) =>
      this.#set({ ...this.#state, problems }),
    );
    if (isOver(this.#state)) this.#inPlay.abort();
  }

  /** The game as it will be once the server has all that is pending. */
  get game(): Game {
    return shown(this.#state).game;
  }

  /** How many actions the server has not confirmed. */
  get pending(): number {
    return this.#state.pending.length;
  }

  /** Why a request is being tried again, or null if none is. */
  get problem(): Problem | null {
    return this.#state.problems[0] ?? null;
  }

  /** False while the server does not answer, or cannot serve. */
  get online(): boolean {
    return this.#state.problems.every(({ status }) => status === 429);
  }

  /** @internal Whether a game that is followed may have moved on unseen. */
  get lagging(): boolean {
    return this.#state.lagging || !this.online;
  }

  /** False while a reload would lose pending actions, since storage is full, forbidden or absent. */
  get stored(): boolean {
    return this.#state.stored;
  }

  get canFinish(): boolean {
    return this.#finishingMoves() !== null;
  }

  /** Without `to`, the card goes onto the card that it fits, else to the first empty column. */
  move(card: string, to?: number | null): void {
    this.#act(readMove(card, to));
  }

  deal(): void {
    const latest = this.#state.line.filter(({ action }) => action.type !== "move").at(-1);
    if (isBehind(this.#state) && latest?.action.type === "deal") throw alreadyDealt();
    this.#act({ type: "deal" });
  }

  undo(): void {
    this.#act({ type: "undo" });
  }

  redo(): void {
    this.#act({ type: "redo" });
  }

  restart(): void {
    this.#act({ type: "restart" });
  }

  resign(): void {
    this.#act({ type: "resign" });
  }

  finish(): void {
    this.#checkMayAct();
    const actions = this.#finishingMoves();
    if (!actions) throw conflict("cannot_finish", "This game is not plainly won.");
    for (const action of actions) this.#act(action);
  }

  async hint(): Promise<Hint> {
    this.#checkMayAct();
    const game = await this.saved();
    const { version, assists } = game;
    const hint = await this.#server.hint(version).catch(async (error) => {
      if (error.code === "stale_version") this.#receive(await this.#server.call("GET"));
      throw error;
    });
    const { hinted } = this.#state;
    if (!hint.action || hinted === version) return hint;
    // The server counts one hint for each version, and this one's may have been counted before a reload.
    const isUnsure = hinted === null && assists.hints > 0;
    this.#set({ ...this.#state, hinted: version });
    this.#receive(
      isUnsure
        ? await this.#server.call("GET")
        : { ...game, assists: { ...assists, hints: assists.hints + 1 } },
    );
    return hint;
  }

  /** The server's game, once nothing is pending. */
  async saved(): Promise<Game> {
    while (this.pending > 0) {
      if (this.#open.signal.aborted) throw closed();
      await this.#send();
    }
    return this.#state.confirmed.game;
  }

  /** Stops every request. What is pending stays in storage, and is sent when the game is next opened. */
  close(): void {
    this.#open.abort();
    this.#inPlay.abort();
  }

  #finishingMoves(): Action[] | null {
    const state = this.#state;
    return isBehind(state) || this.watching ? null : finishingMoves(shown(state), state.deck);
  }

  #checkMayAct(): void {
    if (this.#open.signal.aborted) throw closed();
    if (this.watching) throw failure(403, "forbidden", "This game is only being watched.");
    checkInPlay(this.game);
  }

  #act(action: Action): void {
    this.#checkMayAct();
    const next = withAction(this.#state, action, now(), randomKey());
    this.#send();
    this.#set(next);
  }

  /** Resolves when nothing is pending, or on closing. Actions that are made together go as one batch. */
  #send(): Promise<void> {
    const sending: Sending = {
      server: this.#server,
      closed: this.#open.signal,
      state: () => this.#state,
      everyTabs: () => [...this.#state.pending, ...readEntries(this.#store, this.game.id)],
      set: (...change) => this.#set(...change),
    };
    this.#sending ??= Promise.resolve().then(async () => {
      while (this.pending > 0 && !this.#open.signal.aborted) await sendBatch(sending);
      this.#sending = undefined;
    });
    return this.#sending;
  }

  #follow(): void {
    const { signal } = this.#inPlay;
    this.#server
      .follow(
        signal,
        (game) => this.#set({ ...withNews(this.#state, game), lagging: false }),
        () => this.#set({ ...this.#state, lagging: true }),
      )
      .catch(({ problem }) => {
        // What is pending is about to be refused for the same reason.
        if (!signal.aborted && this.pending === 0) this.#fire("rejected", { problem, actions: [] });
      });
  }

  #receive(game: Game): void {
    this.#set(withNews(this.#state, game));
  }

  /**
   * Gets all that playing needs: the deck and, for undo, the history. Resolves when they have come or a request
   * has failed. Until they come, the game waits as any other does.
   */
  #goLocal(): Promise<unknown> {
    return new Promise((onRetry) => {
      const load = async () => {
        const [{ deck }, history] = await Promise.all([
          this.#server.call<Schemas["Deck"]>("GET", "/deck", { onRetry }),
          this.#state.confirmed.game.version > 0 ? this.#server.history(onRetry) : [],
        ]);
        this.#set(withDeck(this.#state, deck, history));
      };
      load().then(onRetry, onRetry);
    });
  }

  /** Gets what a secret game has shown so far, so that an undo need not wait for the server. */
  async #recall(): Promise<void> {
    const [opening, history] = await Promise.all([
      this.#server.call("GET", "?version=0"),
      this.#server.history(),
    ]);
    this.#set(withDeck(this.#state, seenIn(opening, history), history));
  }

  /** The one place where the state changes: what is pending is stored, and then listeners are told. */
  #set(next: State, settled: Entry[] = [], rejection?: Rejection): void {
    const before = this.#state;
    const mustWrite = next.pending !== before.pending;
    const stored = mustWrite ? writeEntries(this.#store, this.game.id, next.pending, settled) : next.stored;
    this.#state = { ...next, stored };
    if (!looksTheSame(before, this.#state)) this.#fire("change", { game: this.game });
    if (rejection) this.#fire("rejected", rejection);
    if (isOver(this.#state) && !this.#inPlay.signal.aborted) {
      this.#inPlay.abort();
      this.#fire("end", { game: this.#state.confirmed.game });
    }
  }

  #fire<Type extends keyof PlayEvents>(type: Type, detail: PlayEvents[Type]): void {
    if (!this.#open.signal.aborted)
      this.dispatchEvent(Object.assign(new CustomEvent(type, { detail }), detail));
  }
}

/** Whether the server would refuse the deck of this unfinished game. */
const isSecret = (game: Game) => isCompetitive(game) || now() < endOfDaily(game.deal.date ?? "");
