// The cards on the table: drawing a game, and animating the way from one version to the next.
import { h } from "../dom.js";
import { motionIsReduced, onPreferences, preferences } from "../player/preferences.js";
import { pause } from "../time.js";
import { cardName, columnNumber, SUITS } from "../words.js";
import { paint } from "./cards.js";
import { ASPECT } from "./fitting.js";
import { Furniture } from "./furniture.js";
import { HintMarks } from "./hint.js";
import { layOut } from "./layout.js";
import { atRest, flyAway, GLIDE_MS, glide, put, seenAt, turnOver } from "./motion.js";
import { applyChange, followsFrom, hiddenKey, pictureOf, reserveKey } from "./picture.js";

const FIXTURES = 2; // each group of cards starts with two pieces of furniture

/** Fires "draw" whenever cards have been placed. */
export class Table extends EventTarget {
  game = null;
  /** By key, every card that is drawn: `{element, card, column, depth, x, y}`. The reserve's column is null. */
  spots = new Map();
  #picture;
  #showing = 0;

  constructor(root) {
    super();
    this.root = root;
    this.marks = new HintMarks(this);
    new ResizeObserver(() => this.redraw({ gliding: false })).observe(root.parentElement);
    onPreferences(() => this.redraw({ gliding: false }));
  }

  /** Resolves once the cards have come to rest, or a later game has taken over. */
  async show(game) {
    const [before, showing] = [this.game, ++this.#showing];
    this.game = game;
    if (before?.id !== game.id) this.#clear(game.columns.length);
    else if (followsFrom(before, game) && !motionIsReduced()) {
      this.#picture = pictureOf(before);
      for (const change of game.changes) {
        this.#animate(change);
        await pause(change.type === "moved" ? GLIDE_MS * 0.6 : GLIDE_MS);
        if (showing !== this.#showing) return;
      }
    }
    this.#picture = pictureOf(game);
    this.#draw({ dealing: before?.id !== game.id });
    this.root.dataset.version = game.version;
    await Promise.all([...this.spots.values()].map(({ element }) => atRest(element)));
  }

  /** Also sends cards that were dragged back to where they belong. */
  redraw({ gliding = true } = {}) {
    if (this.#picture) this.#draw({ gliding });
  }

  /** A card's element, and those of the cards that lie on it. */
  pileFrom(card) {
    const first = this.spots.get(card);
    if (!first || first.column === null) return first ? [first] : [];
    return [...this.spots.values()].filter(
      ({ column, depth }) => column === first.column && depth >= first.depth,
    );
  }

  /** What a card moved to this column would land on: its top card, or its empty slot. */
  landing(column) {
    const { x } = this.layout.columns[column];
    const top = this.spots.get(this.#picture.columns[column].cards.at(-1));
    return top ?? { element: this.furniture.columns[column].slot, x, y: this.layout.top };
  }

  #clear(columnCount) {
    this.spots = new Map();
    this.furniture = new Furniture(this.root, columnCount);
    this.root.dataset.game = this.game.id;
  }

  #animate(change) {
    const turned = applyChange(this.#picture, change);
    if (change.type === "cleared") this.#sendOff(change.cards);
    const origins = new Map(turned.map(([before, after]) => [after, this.spots.get(before)]));
    this.#draw({ origins });
    for (const key of origins.keys()) turnOver(this.spots.get(key).element);
  }

  #sendOff(cards) {
    const { tray, card: width } = this.layout;
    const medal = tray.medals(Object.keys(SUITS).indexOf(cards[0][1]));
    const to = { x: medal.x + (tray.medal - width) / 2, y: medal.y + (tray.medal - width * ASPECT) / 2 };
    cards.forEach((card, place) => {
      const element = this.spots.get(card)?.element;
      this.spots.delete(card);
      if (!element) return;
      element.inert = true;
      delete element.dataset.card;
      this.root.append(element);
      flyAway(element, to, (cards.length - place) * 25);
    });
  }

  #draw({ gliding = true, dealing = false, origins = new Map() }) {
    const { offsetWidth: width, offsetHeight: height } = this.root.parentElement;
    const layout = layOut(this.#picture, { width, height, large: preferences.large_cards });
    this.layout = layout;
    const focused = document.activeElement;
    const old = this.spots;
    const seen = new Map([...old.values()].map(({ element }) => [element, seenAt(element)]));

    this.root.dataset.face = layout.face;
    this.root.style.setProperty("--card", `${layout.card}px`);
    this.root.dataset.scrolls = layout.height > height;
    this.root.style.height = `${layout.height}px`;
    this.furniture.arrange(this.#picture, layout);
    this.spots = new Map(spotsOf(this.#picture, layout));
    for (const [key, { element }] of old) if (!this.spots.has(key)) element.remove();

    for (const [key, spot] of this.spots) {
      const was = old.get(key) ?? origins.get(key);
      const element = old.get(key)?.element ?? newCard(spot.card);
      spot.element = element;
      const flying = was?.column !== spot.column || element.classList.contains("held");
      const stays = element.style.translate === `${spot.x}px ${spot.y}px`;
      this.#place(spot);
      if (dealing) {
        const { x, y } = layout.tray.reserve(0);
        glide(element, `${x}px ${y}px`, { delay: Math.min(spot.depth, 8) * 60 + spot.column * 8 });
      } else if (was && gliding && !stays) glide(element, seen.get(was.element), { flying });
    }
    // Moving an element to another column's group takes its focus away.
    if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
    this.dispatchEvent(new Event("draw"));
  }

  #place(spot) {
    const { element, card, column, depth, print = 1, folds = false } = spot;
    const group = column === null ? this.furniture.reserve : this.furniture.columns[column].group;
    if (group.children[FIXTURES + depth] !== element)
      group.insertBefore(element, group.children[FIXTURES + depth]);
    element.style.zIndex = depth + 1;
    element.classList.remove("held");
    put(element, spot);
    if (!card) return;
    element.style.setProperty("--print", print.toFixed(2));
    element.classList.toggle("folds", folds);
    const moves = this.game.legal_moves.filter((move) => move.card === card);
    const targets = moves.map((move) => columnNumber(move.to));
    const ways = moves.length ? `, moves to column ${targets.join(" or ")}` : "";
    element.setAttribute("aria-label", cardName(card) + ways);
    element.classList.toggle(
      "movable",
      moves.some((move) => !move.idle),
    );
  }
}

function newCard(card) {
  const element = card
    ? h("button", { type: "button", class: "card", tabindex: -1, "data-card": card })
    : h("div", { class: "card", "aria-hidden": "true" });
  return paint(element, card);
}

function* spotsOf({ columns, reserve }, layout) {
  for (let depth = 0; depth < reserve.count; depth++) {
    const [card, { x, y }] = [reserve.cards[depth], layout.tray.reserve(depth)];
    yield [card ?? reserveKey(depth), { card, column: null, depth, x: Math.round(x), y: Math.round(y) }];
  }
  for (const [column, { hidden, cards }] of columns.entries()) {
    for (const [depth, place] of layout.columns[column].cards.entries()) {
      const card = cards[depth - hidden];
      yield [card ?? hiddenKey(column, depth), { card, column, depth, ...place }];
    }
  }
}
