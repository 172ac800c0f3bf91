// The keyboard's place on the table. One card at a time is a tab stop, and the arrows move between cards.
import { activeElementNear } from "./focus.ts";
import type { Spot, Table } from "./table.ts";

export class Cursor {
  readonly #table: Table;
  readonly #elsewhere: () => HTMLElement | undefined;
  #place: Pick<Spot, "card" | "column" | "depth"> = { column: 0, depth: Infinity };

  /** `elsewhere` takes the focus while the table has no card. */
  constructor(table: Table, elsewhere: () => HTMLElement | undefined) {
    this.#table = table;
    this.#elsewhere = elsewhere;
    table.root.addEventListener("focusin", () => this.#rest(table.spots.get(this.card ?? "")));
    table.addEventListener("draw", () => this.#rest(this.#spot()));
    table.root.addEventListener("focus", () => this.passOn());
    table.addEventListener("draw", () => this.passOn());
  }

  /** The table itself shows no ring and takes no Enter, so it holds the focus only while nothing else can. */
  passOn(): void {
    if (activeElementNear(this.#table.root) === this.#table.root) this.focus();
  }

  /** The card that has the focus, if one has. */
  get card(): string | undefined {
    return activeElementNear(this.#table.root)?.dataset.card;
  }

  focus(): void {
    (this.#spot()?.element ?? this.#elsewhere() ?? this.#table.root).focus({ preventScroll: true });
  }

  goTo(card = ""): void {
    this.#table.spots.get(card)?.element.focus();
  }

  /** Steps across piles or along one. The first step only brings the focus to the table. */
  step(across: number, along: number): void {
    const [spot, piles] = [this.#spot(), this.#piles()];
    if (!spot) return;
    const here = piles.findIndex((pile) => pile.includes(spot));
    const pile = piles[(here + across + piles.length) % piles.length];
    this.goTo(this.card ? nearest(pile, spot.depth + along).card : spot.card);
  }

  /** Goes round the cards that can move. Returns whether there is one. */
  nextMovable(): boolean {
    const cards = [...new Set(this.#table.game?.legal_moves.map((move) => move.card))];
    this.goTo(cards[(cards.indexOf(this.card ?? "") + 1) % cards.length]);
    return cards.length > 0;
  }

  #piles(): Spot[][] {
    const faceUp = [...this.#table.spots.values()].filter((spot) => spot.card);
    const columns = [...new Set(faceUp.map((spot) => spot.column))];
    return columns.map((column) => faceUp.filter((spot) => spot.column === column));
  }

  #spot(): Spot | undefined {
    const { card = "", column, depth } = this.#place;
    const piles = this.#piles();
    const pile = piles.find(([first]) => first.column === column) ?? piles[0];
    return this.#table.spots.get(card) ?? (pile && nearest(pile, depth));
  }

  #rest(spot?: Spot): void {
    if (!spot) return;
    this.#place = spot;
    for (const { card, element } of this.#table.spots.values()) {
      if (card) element.tabIndex = card === spot.card ? 0 : -1;
    }
    if (spot.element.matches(":focus-visible")) this.#scrollTo(spot);
  }

  /** By its place, since the card itself may still be on its way there. */
  #scrollTo({ y, element }: Spot): void {
    const { felt, room } = this.#table;
    // A long message may cover half of it, rather than move every card.
    const inSight = Math.min(room.clientHeight, felt.clientHeight + element.offsetHeight / 2);
    felt.scrollTop = Math.min(y, Math.max(felt.scrollTop, y + element.offsetHeight - inSight));
  }
}

const nearest = (pile: Spot[], depth: number) =>
  pile.find((spot) => spot.depth >= depth) ?? pile[pile.length - 1];
