// The keyboard's place on the table. One card at a time is a tab stop, and the arrows move between cards.

export class Cursor {
  #table;
  #place = { card: null, column: 0, depth: Infinity };
  #hasFocus = false;

  constructor(table) {
    this.#table = table;
    table.root.addEventListener("focusin", ({ target }) => {
      this.#hasFocus = true;
      if (target.dataset.card) this.#rest(table.spots.get(target.dataset.card));
    });
    table.root.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget) this.#hasFocus = false;
    });
    table.addEventListener("draw", () => {
      const spot = this.#spot();
      this.#rest(spot);
      // The focused card may just have been turned down, or have left the table.
      if (this.#hasFocus && document.activeElement === document.body)
        spot?.element.focus({ preventScroll: true });
    });
  }

  /** The card that has the focus, if one has. */
  get card() {
    return document.activeElement.dataset.card;
  }

  goTo(card) {
    this.#table.spots.get(card)?.element.focus();
  }

  /** Steps across piles or along one. The first step only brings the focus to the table. */
  step(across, along) {
    const spot = this.#spot();
    if (!spot || !this.card) return this.goTo(spot?.card);
    const piles = this.#piles();
    const here = piles.findIndex((pile) => pile.includes(spot));
    const pile = piles.at((here + across) % piles.length);
    this.goTo(nearest(pile, spot.depth + along).card);
  }

  /** Goes round the cards that can move. */
  nextMovable() {
    const cards = [...new Set(this.#table.game.legal_moves.map((move) => move.card))];
    this.goTo(cards[(cards.indexOf(this.card) + 1) % cards.length]);
    return cards.length > 0;
  }

  #piles() {
    const faceUp = [...this.#table.spots.values()].filter((spot) => spot.card);
    const columns = [...new Set(faceUp.map((spot) => spot.column))];
    return columns.map((column) => faceUp.filter((spot) => spot.column === column));
  }

  #spot() {
    const { card, column, depth } = this.#place;
    const piles = this.#piles();
    const pile = piles.find(([first]) => first.column === column) ?? piles[0];
    return this.#table.spots.get(card) ?? (pile && nearest(pile, depth));
  }

  #rest(spot) {
    if (!spot) return;
    this.#place = spot;
    for (const { card, element } of this.#table.spots.values()) {
      if (card) element.tabIndex = card === spot.card ? 0 : -1;
    }
  }
}

const nearest = (pile, depth) => pile.find((spot) => spot.depth >= depth) ?? pile.at(-1);
