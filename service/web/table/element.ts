// <scorpion-table>: its attributes, properties and events.
import { failure } from "../client/errors.ts";
import type { Token } from "../client/http.ts";
import type { Play, PlayEvents } from "../client/play.ts";
import baseStyles from "./base.css";
import cardStyles from "./cards.css";
import { Controls, type Seat } from "./controls.ts";
import { Dealer, GAME_ATTRIBUTES, isOn } from "./dealer.ts";
import { h } from "./dom.ts";
import frameStyles from "./frame.css";
import tableStyles from "./table.css";
import { View } from "./view.ts";
import { labelsIn, speaker, type Words } from "./words.ts";

const LOOK_ATTRIBUTES = ["controls", "four-colours", "large-cards", "highlight-moves", "reduced-motion"];

// A site that renders on its server imports this there too, where it does nothing.
const Base = globalThis.HTMLElement ?? Object;
let styles: CSSStyleSheet | undefined;
const canBeStyled = () => "adoptedStyleSheets" in Document.prototype; // not in Safari before 16.4

const views = new WeakMap<ScorpionTable, View>();

/** @internal For the reference page, which adds replays, messages and keys of its own. */
export const viewOf = (element: ScorpionTable): View | undefined => views.get(element);

export class ScorpionTable extends Base {
  static observedAttributes = [...GAME_ATTRIBUTES, ...LOOK_ATTRIBUTES, "token"];
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #seat: Seat = {
    dealer: null,
    show: (play) => {
      this.#retire();
      this.#show(play);
    },
    report: (problem) => this.#fire("error", { problem, actions: [] }),
  };
  #token: Token;
  #words: Words = {};
  readonly #say = speaker(() => this.#words);
  #play: Play | null = null;
  /** Whether the host has set `play`, and so chooses the games. */
  #hosted = false;
  #controls: Controls | null = null;
  // Each of these aborts when the element is removed, or when what it stands for is replaced.
  #viewing = new AbortController();
  #dealing = new AbortController();
  #listening = new AbortController();

  constructor() {
    super();
    if (!styles && canBeStyled()) {
      // Unlike a <style>, a constructed sheet needs nothing of the host's Content-Security-Policy.
      styles = new CSSStyleSheet();
      styles.replaceSync(frameStyles + baseStyles + cardStyles + tableStyles);
    }
    if (styles) this.#root.adoptedStyleSheets = [styles];
    // A property that was set before this script ran hides the class's own.
    for (const name of ["token", "words", "play"] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Object.assign(this, { [name]: value });
    }
  }

  /** A string, or a function as the client takes. */
  get token(): Token {
    return this.#token;
  }

  set token(token: Token) {
    // Frameworks pass a new function, and new words, each time that they render.
    const same = token === this.#token || (typeof token === "function" && typeof this.#token === "function");
    this.#token = token;
    if (!same) this.#dealAfresh();
  }

  get words(): Words {
    return this.#words;
  }

  set words(words: Words | null) {
    const before = labelsIn(this.#say);
    this.#words = words ?? {};
    if (!this.#controls || labelsIn(this.#say) === before) {
      views.get(this)?.table.redraw();
      return;
    }
    const hadFocus = this.#root.activeElement !== null;
    this.#build();
    if (this.#play) this.#show(this.#play);
    else this.#dealAfresh();
    if (hadFocus) views.get(this)?.cursor.focus();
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
  connectedCallback(): void {
    this.#build();
    if (this.#hosted) this.#show(this.#play);
    else this.#dealAfresh();
  }

  /** @internal */
  disconnectedCallback(): void {
    for (const work of [this.#listening, this.#dealing, this.#viewing]) work.abort();
    views.delete(this);
    this.#controls = this.#seat.dealer = null;
    if (!this.#hosted) this.#play = null;
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (name === "token") this.token = value;
    else if (LOOK_ATTRIBUTES.includes(name)) this.#dress();
    else if (value !== before) this.#dealAfresh();
  }

  #build(): void {
    if (!styles) {
      this.#root.replaceChildren(h("p", { part: "message", role: "alert" }, this.#say("old_browser")));
      return;
    }
    this.#viewing.abort();
    this.#viewing = new AbortController();
    const view = new View(this.#say, this.#viewing.signal);
    views.set(this, view);
    this.#controls = new Controls(view, this.#seat);
    this.#root.replaceChildren(h("div", { id: "size" }), view.root);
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
    view.table.large = isOn(this, "large-cards");
    view.table.redraw({ gliding: false });
  }

  async #dealAfresh(): Promise<void> {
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
      this.#seat.dealer = new Dealer(
        this,
        typeof this.#token === "function" ? () => this.#askForToken() : this.#token,
        signal,
      );
    } catch (error) {
      this.#controls.fail(error);
    }
    this.#controls.update();
    this.#controls.begin();
  }

  async #askForToken(): Promise<string | null | undefined> {
    try {
      return typeof this.#token === "function" ? await this.#token() : this.#token;
    } catch (error) {
      throw failure(0, "no_token", `The token function failed: ${error}`);
    }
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
    play.addEventListener("rejected", onRejected, { signal });
    onChange();
  }

  #fire(type: "change" | "end" | "error", detail: object): void {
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
    "scorpion-error": CustomEvent<PlayEvents["rejected"]>;
  }
}

// A page may load this script twice, as from two servers.
if (globalThis.customElements && !customElements.get("scorpion-table"))
  customElements.define("scorpion-table", ScorpionTable);
