// What the two elements share: the server, the player, the language and a shadow root.
import type { Token } from "../client/http.ts";
import { h, lineageOf } from "./dom.ts";
import { Identity } from "./identity.ts";
import { en, type Language } from "./languages/en.ts";
import { attributeOf } from "./order.ts";
import { LANGUAGES, labelsIn, type Say, speaker, type Words } from "./words.ts";

export const COMMON_ATTRIBUTES = ["server", "token", "token-url", "lang"];

// A site that renders on its server imports this there too, where it does nothing.
const Base = globalThis.HTMLElement ?? Object;
const sheets = new Map<string, CSSStyleSheet>();

export abstract class ScorpionElement extends Base {
  /** @internal */
  protected readonly root = this.attachShadow({ mode: "open" });
  /** @internal */
  protected readonly say: Say = speaker(
    () => this.#words,
    () => this.#language,
  );
  /** @internal False in Safari before 16.4, where it then says so and does no more. */
  protected readonly isSupported = "adoptedStyleSheets" in Document.prototype;
  #token: Token;
  #words: Words = {};
  #language: Language = en;
  #isLive = false;
  readonly #watching = new MutationObserver(() => this.#speak(this.#words));

  constructor(css: string) {
    super();
    if (!this.isSupported) return;
    if (!sheets.has(css)) {
      // Unlike a <style>, a constructed sheet needs nothing of the host's Content-Security-Policy.
      sheets.set(css, new CSSStyleSheet());
      sheets.get(css)?.replaceSync(css);
    }
    this.root.adoptedStyleSheets = [sheets.get(css) as CSSStyleSheet];
  }

  /** A string, or a function as the client takes. */
  get token(): Token {
    return this.#token;
  }

  set token(token: Token) {
    // Frameworks pass a new function, and new words, each time that they render.
    const same = token === this.#token || (typeof token === "function" && typeof this.#token === "function");
    this.#token = token;
    if (!same && this.#isLive) this.startAfresh();
  }

  get words(): Words {
    return this.#words;
  }

  set words(words: Words | null) {
    this.#speak(words ?? {});
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before this script ran hides the class's own.
    for (const name of ["token", "words", "play"]) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#speak(this.#words);
    if (!this.isSupported) {
      this.root.replaceChildren(h("p", { part: "message", role: "alert" }, this.say("old_browser")));
      return;
    }
    this.#isLive = true;
    for (const around of lineageOf(this)) this.#watching.observe(around, { attributeFilter: ["lang"] });
    this.open();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#isLive = false;
    this.#watching.disconnect();
    this.close();
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (name === "lang") this.#speak(this.#words);
    else if (name === "token") this.token = value;
    else if (value !== before && this.#isLive) this.startAfresh();
  }

  /** @internal */
  protected identify(signal: AbortSignal): Identity {
    const newest = () => (typeof this.#token === "function" ? this.#token() : this.#token);
    const [server, tokenUrl] = [attributeOf(this, "server"), attributeOf(this, "token-url")];
    return new Identity({ server, token: this.#token && newest, tokenUrl }, signal);
  }

  /** @internal It has come into a page. */
  protected abstract open(): void;
  /** @internal It has left it. */
  protected abstract close(): void;
  /** @internal The player has changed, or what the attributes ask for. */
  protected abstract startAfresh(): void;
  /** @internal The words have changed, and perhaps those of labels that are made only once. */
  protected abstract reword(labelsToo: boolean): void;

  #speak(words: Words): void {
    const before = labelsIn(this.say);
    const tag =
      lineageOf(this)
        .find((around) => around.hasAttribute("lang"))
        ?.getAttribute("lang") ?? "";
    this.#language = LANGUAGES.get(tag.trim().toLowerCase().split(/[-_]/)[0]) ?? en;
    this.#words = words;
    if (this.#isLive) this.reword(labelsIn(this.say) !== before);
  }
}

/** A page may load this script twice, as from two servers. */
export function define(name: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
}
