// <scorpion-table>: its attributes, properties and events.
import type { Play, PlayEvents } from "../client/play.ts";
import type { Game } from "../client/types.ts";
import baseStyles from "./base.css";
import { COMMON_ATTRIBUTES, define, ScorpionElement } from "./base-element.ts";
import cardStyles from "./cards.css";
import { Controls, type Seat } from "./controls.ts";
import { Dealer } from "./dealer.ts";
import { h } from "./dom.ts";
import { Faces } from "./faces.ts";
import frameStyles from "./frame.css";
import { attributeOf, CONTEST_ATTRIBUTES, isOn } from "./order.ts";
import panelStyles from "./panels.css";
import tableStyles from "./table.css";
import { View } from "./view.ts";

const LOOK_ATTRIBUTES = [
  ...["controls", "faces", "sounds"],
  ...["four-colours", "large-cards", "highlight-moves", "reduced-motion"],
];

/** Each figure is null where there is none. */
export interface ResultDetail {
  game: Game;
  rank: number | null;
  players: number | null;
  current_streak: number | null;
}

const views = new WeakMap<ScorpionTable, View>();

/** @internal For the reference page, which adds replays, messages and keys of its own. */
export const viewOf = (element: ScorpionTable): View | undefined => views.get(element);

export class ScorpionTable extends ScorpionElement {
  static observedAttributes = [
    ...[...COMMON_ATTRIBUTES, ...CONTEST_ATTRIBUTES, ...LOOK_ATTRIBUTES],
    ...["ranked", "game", "watch"],
  ];
  readonly #seat: Seat = {
    dealer: null,
    show: (play) => {
      this.#retire();
      this.#show(play);
    },
    report: (problem) => this.#fire("error", { problem, actions: [] }),
    announce: ({ game, rank, players, streak }) =>
      this.#fire("result", { game, rank, players, current_streak: streak } satisfies ResultDetail),
  };
  #faces: Faces | undefined;
  #play: Play | null = null;
  /** Whether the host has set `play`, and so chooses the games. */
  #hosted = false;
  #controls: Controls | null = null;
  // Each of these aborts when the element is removed, or when what it stands for is replaced.
  #viewing = new AbortController();
  #dealing = new AbortController();
  #listening = new AbortController();

  constructor() {
    super(frameStyles + baseStyles + cardStyles + tableStyles + panelStyles);
  }

  /** The game on the table. Once it is set, even to null, the element starts no game and closes none. */
  get play(): Play | null {
    return this.#play;
  }

  set play(play: Play | null) {
    if (this.#play !== play) this.#retire();
    this.#hosted = true;
    this.#seat.dealer = null;
    this.#show(play ?? null);
  }

  /** As the New button. */
  newGame(): void {
    this.#controls?.newGame();
  }

  /** As the Hint button. */
  showHint(): void {
    views.get(this)?.commands.hint();
  }

  /** @internal */
  override attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (LOOK_ATTRIBUTES.includes(name)) this.#dress();
    else super.attributeChangedCallback(name, before, value);
  }

  /** @internal */
  protected open(): void {
    this.#build();
    if (this.#hosted) this.#show(this.#play);
    else this.startAfresh();
  }

  /** @internal */
  protected close(): void {
    for (const work of [this.#listening, this.#dealing, this.#viewing]) work.abort();
    views.delete(this);
    this.#controls = this.#seat.dealer = null;
    if (!this.#hosted) this.#play = null;
  }

  /** @internal */
  protected reword(labelsToo: boolean): void {
    if (!labelsToo) return void views.get(this)?.table.redraw();
    const hadFocus = this.root.activeElement !== null;
    this.#build();
    if (this.#play) this.#show(this.#play);
    else this.startAfresh();
    this.#controls?.conclude();
    if (hadFocus) views.get(this)?.cursor.focus();
  }

  /** @internal */
  protected async startAfresh(): Promise<void> {
    if (this.#hosted || !this.#controls) return;
    this.#dealing.abort();
    this.#dealing = new AbortController();
    const { signal } = this.#dealing;
    this.#seat.dealer = null;
    this.#show(null);
    views.get(this)?.table.empty();
    await Promise.resolve(); // the host may be about to set more
    if (signal.aborted || this.#hosted) return;
    try {
      this.#seat.dealer = new Dealer(this, this.identify(signal));
    } catch (error) {
      this.#controls.fail(error);
    }
    this.#controls.update();
    this.#controls.begin();
  }

  #build(): void {
    this.#viewing.abort();
    this.#viewing = new AbortController();
    const view = new View(this.say, this.#viewing.signal);
    views.set(this, view);
    this.#controls = new Controls(view, this.#seat, this.#viewing.signal);
    this.root.replaceChildren(h("div", { id: "size" }), view.root);
    this.#dress();
  }

  #dress(): void {
    const view = views.get(this);
    if (!view || !this.#controls) return;
    this.#controls.root.hidden = this.getAttribute("controls") === "none";
    Object.assign(view.root.dataset, {
      fourColour: isOn(this, "four-colours"),
      showMoves: isOn(this, "highlight-moves"),
      motion: isOn(this, "reduced-motion") ? "reduced" : "full",
    });
    this.#faces ??= new Faces(this.root);
    this.#faces.use(attributeOf(this, "faces"));
    view.sounds.areOn = isOn(this, "sounds");
    view.table.large = isOn(this, "large-cards");
    view.table.redraw({ gliding: false });
  }

  /** The game that the element chose is leaving the table. The host still hears what its last actions do. */
  #retire(): void {
    const play = this.#play;
    if (!play || this.#hosted) return;
    play.addEventListener("end", ({ detail }) => this.#fire("end", detail));
    play.addEventListener("rejected", ({ detail }) => this.#fire("error", detail));
    views.get(this)?.retire(play);
  }

  #show(play: Play | null): void {
    this.#listening.abort();
    this.#listening = new AbortController();
    this.#play = play;
    const [view, controls, { signal }] = [views.get(this), this.#controls, this.#listening];
    if (!view || !controls) return;
    view.show(play);
    controls.update();
    if (!play) return;
    const onChange = () => {
      controls.update();
      this.#fire("change", { game: play.game });
    };
    const onRejected = async ({ detail }: { detail: PlayEvents["rejected"] }) => {
      this.#fire("error", detail);
      if (detail.problem.status !== 404 || !this.#seat.dealer?.dealsAgain) return;
      await controls.begin();
      view.tellOfRejection(detail, play.game);
    };
    play.addEventListener("change", onChange, { signal });
    play.addEventListener("end", ({ detail }) => this.#fire("end", detail), { signal });
    play.addEventListener("end", () => controls.conclude(), { signal });
    play.addEventListener("rejected", onRejected, { signal });
    onChange();
  }

  #fire(type: "change" | "end" | "error" | "result", detail: object): void {
    this.dispatchEvent(new CustomEvent(`scorpion-${type}`, { detail, bubbles: true, composed: true }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "scorpion-table": ScorpionTable;
  }
  interface GlobalEventHandlersEventMap {
    "scorpion-change": CustomEvent<PlayEvents["change"]>;
    "scorpion-end": CustomEvent<PlayEvents["end"]>;
    "scorpion-result": CustomEvent<ResultDetail>;
    "scorpion-error": CustomEvent<PlayEvents["rejected"]>;
  }
}

define("scorpion-table", ScorpionTable);
