// A game in play. An action shows at once, as it is predicted, and is then sent until the server answers.

import { conflict, failure, type ScorpionError } from "./errors.ts";
import { GameRequests } from "./game-requests.ts";
import { closed, type Http, randomKey } from "./http.ts";
import { type Entry, Pending } from "./pending.ts";
import {
  checkInPlay,
  confirmed,
  finishingMoves,
  type Position,
  positionOf,
  predict,
  predictAll,
  replayed,
} from "./prediction.ts";
import { alreadyDealt, awaitsCard, type Deck, isCompetitive, learn } from "./rules.ts";
import { HOUR_MS, now, today } from "./time.ts";
import { readMove } from "./typed.ts";
import type { Action, Game, Hint, Problem, Schemas, Store } from "./types.ts";

const MAX_BATCH = 500;
const KEY_LIFETIME_MS = 23 * HOUR_MS; // the server keeps a key for a day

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
  rejected: { problem: Problem; actions: Action[] };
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
  readonly #pending: Pending;
  readonly #deck: Deck = [];
  readonly #open = new AbortController();
  readonly #inPlay = new AbortController();
  #confirmed: Position;
  /** The pending actions that go on from the confirmed game, and the positions after those that show. */
  #line: Entry[] = [];
  #predicted: Position[] = [];
  /** A version from the stream, which waits until nothing is pending, since it may be one of ours. */
  #streamed: Game | undefined;
  #sending: Promise<void> | undefined;
  #told = "";
  #hinted = -1;

  /** @internal */
  static async open(http: Http, store: Store | null, game: Game, options: PlayOptions, watching = false) {
    if (options.signal?.aborted) throw closed();
    const play = new Play(http, store, game, watching);
    options.signal?.addEventListener("abort", () => play.close(), { signal: play.#open.signal });
    if (options.local && !game.end_reason && !isSecret(game)) await play.#goLocal();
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
    this.#server = new GameRequests(http, game.id, this.#open.signal, () => this.#tell());
    this.#pending = new Pending(store, game.id);
    this.#confirmed = positionOf(game);
    learn(this.#deck, game);
    if (game.end_reason && this.pending === 0) this.#inPlay.abort();
    this.#predictAgain();
    this.#tell();
  }

  /** The game as it will be once the server has all that is pending. */
  get game(): Game {
    return this.#position.game;
  }

  /** How many actions the server has not confirmed. */
  get pending(): number {
    return this.#pending.entries.length;
  }

  /** Why a request is being tried again, or null if none is. */
  get problem(): Problem | null {
    return this.#server.problems[0] ?? null;
  }

  /** False while the server does not answer, or cannot serve. */
  get online(): boolean {
    return this.#server.problems.every(({ status }) => status === 429);
  }

  /** False while a reload would lose pending actions, since storage is full, forbidden or absent. */
  get stored(): boolean {
    return this.#pending.stored;
  }

  get canFinish(): boolean {
    return this.#finishingMoves() !== null;
  }

  /** Without `to`, the card goes onto the card that it fits, else to the first empty column. */
  move(card: string, to?: number | null): void {
    this.#act(readMove(card, to));
  }

  deal(): void {
    const latest = this.#line.filter(({ action }) => action.type !== "move").at(-1);
    if (this.#behind && latest?.action.type === "deal") throw alreadyDealt();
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
    if (!hint.action || this.#hinted === version) return hint;
    // The server counts one hint for each version, and this one's may have been counted before a reload.
    const isUnsure = this.#hinted < 0 && assists.hints > 0;
    this.#hinted = version;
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
    return this.#confirmed.game;
  }

  /** Stops every request. What is pending stays in storage, and is sent when the game is next opened. */
  close(): void {
    this.#open.abort();
    this.#inPlay.abort();
  }

  get #position(): Position {
    return this.#predicted.at(-1) ?? this.#confirmed;
  }

  /** Whether an action is pending whose effect only the server can tell. */
  get #behind(): boolean {
    return this.#predicted.length < this.#line.length;
  }

  #finishingMoves(): Action[] | null {
    return this.#behind || this.watching ? null : finishingMoves(this.#position, this.#deck);
  }

  #checkMayAct(): void {
    if (this.#open.signal.aborted) throw closed();
    if (this.watching) throw failure(403, "forbidden", "This game is only being watched.");
    checkInPlay(this.game);
  }

  #act(action: Action): void {
    this.#checkMayAct();
    const version = this.#confirmed.game.version + this.#line.length;
    const entry: Entry = { action, at: now(), key: randomKey(), version, after: this.#line.at(-1)?.key };
    const next = this.#behind ? null : predict(this.#position, entry, this.#deck);
    const first = next?.game.changes[0];
    // With its column named, the move cannot go elsewhere because of a card that turns up meanwhile.
    if (action.type === "move" && first?.type === "moved") entry.action = { ...action, to: Number(first.to) };
    if (next) this.#predicted.push(next);
    this.#line.push(entry);
    this.#pending.add(entry);
    this.#send();
    this.#tell();
  }

  /** Resolves when nothing is pending, or on closing. Actions that are made together go as one batch. */
  #send(): Promise<void> {
    this.#sending ??= Promise.resolve().then(async () => {
      while (this.pending > 0 && !this.#open.signal.aborted) await this.#sendBatch();
      this.#sending = undefined;
    });
    return this.#sending;
  }

  async #sendBatch(): Promise<void> {
    const [first] = this.#pending.entries;
    // A game that counts refuses a batch that goes on past a new card.
    const certain = this.#predicted.findIndex(({ game }) => awaitsCard(game));
    const most = first === this.#line[0] ? (certain < 0 ? this.#predicted.length : certain) + 1 : 1;
    const batch = this.#pending.lineFrom(first).slice(0, first.batch ?? Math.min(most, MAX_BATCH));
    first.batch = batch.length;
    this.#pending.save();
    try {
      const body = { actions: batch.map(({ action }) => action), version: first.version };
      this.#confirm(batch, await this.#server.call("POST", "/actions", { body, key: first.key }));
    } catch (error) {
      const { problem } = error as ScorpionError;
      if (problem.index)
        first.batch = problem.index; // the actions before the refused one can be made
      else if (!(await this.#confirmFromHistory(first, problem).catch(() => false)))
        await this.#takeBack(first, problem);
    }
  }

  #confirm(made: Entry[], game: Game, batch = made): void {
    this.#pending.remove(made);
    // The reply to a repeat can be older than the game that was opened.
    if (game.version > this.#confirmed.game.version) this.#adopt(game, batch);
    this.#update();
  }

  /** Another tab may have sent these in other batches, or this one so long ago that the key has lapsed. */
  async #confirmFromHistory(first: Entry, { code }: Problem): Promise<boolean> {
    const lapsed = code === "stale_version" && now() - first.at > KEY_LIFETIME_MS;
    if (code !== "idempotency_key_reused" && !lapsed) return false;
    const history = await this.#server.history();
    const wasMade = ({ action, version }: Entry) => {
      const made: Record<string, unknown> = history[version]?.action ?? {};
      return Object.entries(action).every(([name, value]) => made[name] === value);
    };
    const made = this.#pending.restingOn(first, wasMade);
    const last = made.at(-1);
    if (last) this.#confirm(made, await this.#server.call("GET", `?version=${last.version + 1}`), []);
    return Boolean(last);
  }

  async #takeBack(first: Entry, problem: Problem): Promise<void> {
    this.#streamed = undefined; // after a failover, the server may no longer have it
    const game = await this.#server.call<Game>("GET").catch(() => this.#confirmed.game);
    if (this.#open.signal.aborted) return;
    const line = this.#pending.restingOn(first);
    // Being the wrong caller says nothing against actions that the right one left in storage.
    const unmade = [401, 403].includes(problem.status) ? this.#pending.leaveOthers(line) : line;
    this.#pending.remove(unmade);
    this.#adopt(game);
    this.#update({ problem, actions: unmade.map(({ action }) => action) });
  }

  #follow(): void {
    const { signal } = this.#inPlay;
    this.#server
      .follow(signal, (game) => this.#receive(game))
      .catch(({ problem }) => {
        // What is pending is about to be refused for the same reason.
        if (!signal.aborted && this.pending === 0) this.#fire("rejected", { problem, actions: [] });
      });
  }

  #receive(game: Game): void {
    if (game.version >= (this.#streamed?.version ?? 0)) this.#streamed = game;
    if (this.pending === 0) this.#update();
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
          this.#confirmed.game.version > 0 ? this.#server.history(onRetry) : [],
        ]);
        Object.assign(this.#deck, deck);
        this.#confirmed = replayed(this.#confirmed.game, history, this.#deck) ?? this.#confirmed;
        this.#update();
      };
      load().then(onRetry, onRetry);
    });
  }

  /** `actions` led to it from the confirmed game, if they are known. */
  #adopt(game: Game, actions: Entry[] = []): void {
    learn(this.#deck, game);
    const inLine = actions[0]?.version === this.#confirmed.game.version;
    this.#confirmed = confirmed(this.#confirmed, inLine ? actions : [], this.#deck, game);
  }

  #predictAgain(): void {
    const { version } = this.#confirmed.game;
    this.#line = this.#pending.lineFrom(this.#pending.entries.find((entry) => entry.version === version));
    this.#predicted = predictAll(this.#confirmed, this.#line, this.#deck);
  }

  #update(rejection?: PlayEvents["rejected"]): void {
    const streamed = this.#streamed;
    if (streamed && this.pending === 0) {
      if (streamed.version >= this.#confirmed.game.version) this.#adopt(streamed);
      this.#streamed = undefined;
    }
    this.#predictAgain();
    this.#tell();
    if (rejection) this.#fire("rejected", rejection);
    const { game } = this.#confirmed;
    if (game.end_reason && this.pending === 0 && !this.#inPlay.signal.aborted) {
      this.#inPlay.abort();
      this.#fire("end", { game });
    }
  }

  /** Fires "change" if there has been one. */
  #tell(): void {
    const state = JSON.stringify([this.game, this.pending, this.problem?.status, this.stored]);
    if (state === this.#told) return;
    this.#told = state;
    this.#fire("change", { game: this.game });
  }

  #fire<Type extends keyof PlayEvents>(type: Type, detail: PlayEvents[Type]): void {
    if (!this.#open.signal.aborted)
      this.dispatchEvent(Object.assign(new CustomEvent(type, { detail }), detail));
  }
}

/** Whether the server would refuse the deck of this unfinished game. */
const isSecret = (game: Game) => isCompetitive(game) || (game.deal.date ?? "") >= today();
