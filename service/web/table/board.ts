// <scorpion-board>: a leaderboard that keeps itself fresh.
import { invalid, isFinal } from "../client/errors.ts";
import type { Problem } from "../client/types.ts";
import { COMMON_ATTRIBUTES, define, ScorpionElement } from "./base-element.ts";
import styles from "./board.css";
import { type Board, type Row, readBoard, rowsTable } from "./board-rows.ts";
import { fill, h } from "./dom.ts";
import type { Identity } from "./identity.ts";
import { attributeOf, CONTEST_ATTRIBUTES } from "./order.ts";
import { failureTold, problemIn } from "./sentences.ts";

const FIRST_ROWS = 10;
const MORE_ROWS = 20;
const FRESH_MS = 30_000;

export class ScorpionBoard extends ScorpionElement {
  static observedAttributes = [
    ...[...COMMON_ATTRIBUTES, ...CONTEST_ATTRIBUTES],
    ...["metric", "period", "kind", "play", "app", "limit"],
  ];
  /** @internal For the reference page: where a row's name leads. */
  linkOf: ((row: Row) => string | undefined) | undefined;
  /** @internal For the reference page's wall: the rows of each of several tables. */
  arrange: ((board: Board) => Row[][]) | undefined;
  readonly #tables = h("div", { class: "tables" });
  readonly #message = h("p", { part: "message", role: "status" });
  readonly #more = h("button", { type: "button", part: "button", onclick: () => this.#showMore() });
  readonly #sight = new IntersectionObserver((entries) => {
    this.#isInSight = Boolean(entries.at(-1)?.isIntersecting);
  });
  #isInSight = false;
  #reading = new AbortController();
  #who: Identity | undefined;
  #board: Board | undefined;
  #problem: Problem | undefined;
  #moreRows = 0;
  #askedAt = 0;
  /** Counts reads, so that a slow one does not replace a later one. */
  #reads = 0;

  constructor() {
    super(styles);
  }

  /** Reads the board again. */
  async refresh(): Promise<void> {
    const { signal } = this.#reading;
    if (signal.aborted || !this.isConnected) return;
    const read = ++this.#reads;
    this.#askedAt = Date.now();
    try {
      this.#who ??= this.identify(signal);
      const board = await readBoard(this, this.#who, this.#limit + this.#moreRows);
      if (read !== this.#reads) return;
      [this.#board, this.#problem] = [board, undefined];
    } catch (error) {
      if (read !== this.#reads) return;
      this.#problem = problemIn(error);
      // Through an outage the rows stay, under the message.
      if (isFinal(this.#problem)) this.#board = undefined;
      const detail = { problem: this.#problem, actions: [] };
      this.dispatchEvent(new CustomEvent("scorpion-error", { detail, bubbles: true, composed: true }));
    }
    this.reword();
  }

  /** @internal */
  protected open(): void {
    fill(this.root, this.#tables, h("div", { class: "foot" }, this.#message, this.#more));
    this.#sight.observe(this);
    this.startAfresh();
  }

  /** @internal */
  protected close(): void {
    this.#sight.disconnect();
    this.#reading.abort();
    this.#reads++;
  }

  /** @internal */
  protected startAfresh(): void {
    this.#reading.abort();
    this.#reading = new AbortController();
    this.#reads++;
    const { signal } = this.#reading;
    this.#who = this.#board = this.#problem = undefined;
    this.#moreRows = 0;
    // A result follows a game's end, and also the naming of a guest.
    for (const type of ["scorpion-end", "scorpion-result"])
      document.addEventListener(type, () => this.refresh(), { signal });
    const isStale = () => this.#isInSight && !document.hidden && Date.now() - this.#askedAt >= FRESH_MS;
    const ticking = setInterval(() => isStale() && this.refresh(), 1000);
    signal.addEventListener("abort", () => clearInterval(ticking));
    this.reword();
    queueMicrotask(() => signal.aborted || this.refresh()); // the host may be about to set more
  }

  /** @internal */
  protected reword(): void {
    const [{ say }, board, problem] = [this, this.#board, this.#problem];
    const tables = board ? (this.arrange ?? withOwnRow)(board).filter((rows) => rows.length > 0) : [];
    const drawn = tables.map((rows) => rowsTable(say, board as Board, rows, this.linkOf));
    // Most reads change nothing, and must then not cost a reader their place.
    const isSame = (table: Node, place: number) => table.isEqualNode(this.#tables.children[place]);
    if (drawn.length !== this.#tables.children.length || !drawn.every(isSame)) fill(this.#tables, drawn);
    const size = board?.total ? say("board.players", { count: board.total }) : say("board.empty");
    const told = problem ? failureTold(say, problem) : board ? size : say("board.loading");
    if (this.#message.textContent !== told) fill(this.#message, told);
    const mayRetry = problem && !isFinal(problem);
    fill(this.#more, say(mayRetry ? "try_again" : "board.more")).hidden = !mayRetry && !board?.next_cursor;
  }

  get #limit(): number {
    const given = attributeOf(this, "limit") ?? String(FIRST_ROWS);
    if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= 200) return Number(given);
    throw invalid("/limit", "out_of_range", "Must be from 1 to 200.", { min: 1, max: 200 });
  }

  #showMore(): void {
    if (!this.#problem) this.#moreRows += MORE_ROWS;
    this.refresh();
  }
}

function withOwnRow({ items, mine }: Board): Row[][] {
  return [mine && !items.some(({ player }) => player.id === mine.player.id) ? [...items, mine] : items];
}

declare global {
  interface HTMLElementTagNameMap {
    "scorpion-board": ScorpionBoard;
  }
}

define("scorpion-board", ScorpionBoard);
