// The host's own pictures, in place of the stock faces.
import { RANKS, SUITS } from "../client/cards.ts";

export class Faces {
  readonly #sheet = new CSSStyleSheet();
  #pattern: string | undefined;
  /** Held, so that the browser keeps them and no card waits for its face. */
  #pictures: HTMLImageElement[] = [];

  constructor(root: ShadowRoot) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, this.#sheet];
  }

  /** All are fetched at once, in an order that says nothing of the deal. One that fails stays stock. */
  use(pattern: string | undefined): void {
    if (pattern === this.#pattern) return;
    this.#pattern = pattern;
    this.#sheet.replaceSync("");
    const cards = pattern?.includes("{card}")
      ? Object.keys(SUITS).flatMap((suit) => [...RANKS].map((rank) => rank + suit))
      : [];
    this.#pictures = cards.map((card) => {
      const picture = Object.assign(new Image(), { src: pattern?.replaceAll("{card}", card) });
      picture.onload = () => this.#pictures.includes(picture) && this.#add(card, picture.src);
      return picture;
    });
  }

  #add(card: string, address: string): void {
    const face = `.card[data-picture="${card}"]`;
    this.#sheet.insertRule(`${face} { background: url(${JSON.stringify(address)}) 0 0 / 100% 100% #fff }`);
    this.#sheet.insertRule(`${face} > svg { display: none }`);
  }
}
