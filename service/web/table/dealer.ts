// Finds or starts the game that an element's attributes ask for.
import type { Play } from "../client/play.ts";
import { now } from "../client/time.ts";
import type { Game, NewGame } from "../client/types.ts";
import type { Identity } from "./identity.ts";
import { fateOfUnsent, inThisTab, makeOnce, recall, remember } from "./memory.ts";
import { attributeOf, type Order, orderIn } from "./order.ts";
import { type Stage, type Start, stageOf } from "./stage.ts";
import { readGame, readStanding } from "./standing.ts";

/** What to show. A practice game has no stage. */
export type Scene = { play: Play | null; stage?: Stage };

/** The names that elements on this page remember their games under. Twins must not share one. */
const namesInUse = new Set<string>();

export class Dealer {
  /** Whether its games count, so that each waits for a press. */
  readonly counts: boolean;
  /** Whether there can be another game than the first. */
  readonly dealsAgain: boolean;
  readonly #who: Identity;
  readonly #given: { game?: string; watch?: string };
  readonly #name: string;
  readonly #isTwin: boolean;
  #order: Order;

  /** Its requests and its Plays stop with those of `who`. */
  constructor(element: Element, who: Identity) {
    this.#who = who;
    this.#order = orderIn(element);
    this.#given = { game: attributeOf(element, "game"), watch: attributeOf(element, "watch") };
    this.dealsAgain = !(this.#given.game ?? this.#given.watch);
    this.counts = this.dealsAgain && Boolean(this.#order.ranked || this.#order.deal.id);

    const kind = `scorpion.table.game ${who.url} ${who.isHosted ? "player" : "guest"} ${JSON.stringify([this.#order, this.#given])}`;
    let twin = 0;
    while (namesInUse.has(`${kind} ${twin}`)) twin++;
    this.#name = `${kind} ${twin}`;
    this.#isTwin = twin > 0;
    namesInUse.add(this.#name);
    who.signal.addEventListener("abort", () => namesInUse.delete(this.#name));
  }

  /** The name of the words for what becomes of the last game's unsent moves, if it has any. */
  get fateOfUnsent(): string | undefined {
    const { id, kind } = this.#order.deal;
    return fateOfUnsent(this.#given.game ?? this.#last, Boolean(id) || kind === "daily");
  }

  async first(): Promise<Scene> {
    const [{ game, watch }, who] = [this.#given, this.#who];
    if (watch) return { play: await who.api().watch(watch, { signal: who.signal }) };
    if (game) return { play: await who.api().open(game, this.#options) };
    const last = this.#last;
    if (this.counts) {
      const stage = stageOf(await readStanding(who, this.#order, { last, onlyLast: this.#isTwin }), now());
      return { play: "game" in stage ? await this.#open(stage.game) : null, stage };
    }
    // The last game here may be gone, or another user's.
    const [found, me] = last ? await Promise.all([readGame(who, last), who.getMine("/v1/players/me")]) : [];
    const isGood = found && !found.end_reason && [null, me?.id].includes(found.player_id);
    return isGood ? this.resume(found) : this.next();
  }

  /** A game that counts starts only from its `start`. */
  async next(start?: Start): Promise<Scene> {
    const deal = { ...this.#order.deal, ...start?.deal };
    const order = { ...this.#order, deal, ...(start?.practice && { ranked: false }) } as NewGame;
    this.#who.confirm();
    const api = this.#who.api(this.counts ? "needed" : "wanted");
    const play = await makeOnce(`${this.#name} start`, JSON.stringify(order), (key) =>
      api.start(order, { ...this.#options, key }),
    );
    this.#keep(play);
    if (!start) return { play };
    // The try may have been used meanwhile, on another device.
    if (play.game.end_reason) return this.after(play);
    return { play, stage: { state: "play", game: play.game, round: start.title?.[1]?.round as number } };
  }

  async resume(game: string | Game): Promise<Scene> {
    return { play: await this.#open(game) };
  }

  /** Where this game leaves the player. */
  async after(play: Play): Promise<Scene> {
    return { play, stage: stageOf(await readStanding(this.#who, this.#order, { game: play.game }), now()) };
  }

  /** Without a date, today's. */
  turnTo(date?: string): Promise<Scene> {
    this.#order = { ...this.#order, deal: { ...this.#order.deal, date } };
    return this.first();
  }

  async nameGuest(name: string): Promise<void> {
    if (!(await this.#who.getMine("/v1/players/me"))?.guest) return; // another tab has named them
    await this.#who.api().request("PATCH", "/v1/players/me", { name }, { signal: this.#who.signal });
  }

  get #last(): string | null {
    return inThisTab(this.#name) ?? recall<string>(this.#name);
  }

  get #options() {
    return { local: true, live: true, signal: this.#who.signal };
  }

  async #open(game: string | Game): Promise<Play> {
    return this.#keep(await this.#who.api().open(game, this.#options));
  }

  #keep(play: Play): Play {
    remember(this.#name, play.game.id);
    inThisTab(this.#name, play.game.id);
    // The browser makes its preflights now, so that the result waits for none.
    if (this.counts && !play.game.end_reason) this.after(play).catch(() => {});
    return play;
  }
}
