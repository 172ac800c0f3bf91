// The cards on the table: drawing a game, and animating the way from one version to the next.
import { SUITS } from "../client/cards.ts";
import { applyChange, type Table as Picture, tableOf } from "../client/changes.ts";
import { pause } from "../client/time.ts";
import type { Game } from "../client/types.ts";
import { paint } from "./cards.ts";
import { h } from "./dom.ts";
import { ASPECT } from "./fitting.ts";
import { activeElementNear } from "./focus.ts";
import { Furniture } from "./furniture.ts";
import { type Layout, layOut } from "./layout.ts";
import {
  atRest,
  flyAway,
  GLIDE_MS,
  glide,
  motionIsReduced,
  type Point,
  put,
  seenAt,
  turnOver,
} from "./motion.ts";
import { cardName, type Say } from "./words.ts";

const FIXTURES = 2; // each group of cards starts with two pieces of furniture

/** The reserve's column is null. A face-down card has no `card`. */
type Place = Point & { card?: string; column: number | null; depth: number; print?: number; folds?: boolean };
export type Spot = Place & { element: HTMLElement };

/** Fires "draw" whenever cards have been placed. Nothing is laid out before the first `show`. */
export class Table extends EventTarget {
  game: Game | null = null;
  /** Every card that is drawn: by its name, or by its place if it lies face down. */
  spots = new Map<string, Spot>();
  /** The cards that are being dragged, which drawing leaves where they are. */
  held: Spot[] = [];
  large = false;
  furniture!: Furniture;
  layout!: Layout;
  readonly root: HTMLElement;
  /** The box that the table scrolls in. */
  readonly felt: HTMLElement;
  /** The box that it is fitted to: the felt's, as it is while no long message takes part of that. */
  readonly room = h("div", { id: "room" });
  readonly #say: Say;
  #picture!: Picture;
  /** The animation that is under way. */
  #steps: { done: Promise<void>; stop: AbortController } | null = null;

  constructor(say: Say) {
    super();
    this.#say = say;
    const described = { "aria-label": say("label.table"), "aria-describedby": "keys" };
    this.root = h("div", { id: "table", role: "application", tabindex: -1, ...described });
    this.felt = h(
      "div",
      { id: "felt", part: "table" },
      this.root,
      h("p", { id: "keys", hidden: true }, say("label.keys")),
    );
  }

  /** Resolves once the cards have come to rest, or a later game has taken over. */
  async show(game: Game): Promise<void> {
    const before = this.game?.id === game.id ? this.game : null;
    this.game = game;
    // The same version comes again when the server confirms it, or turns a card up. Its animation goes on.
    if (before?.version !== game.version) {
      this.#steps?.stop.abort();
      this.#steps = null;
      if (!before) this.#clear(game);
      else if (before.version + 1 === game.version && !motionIsReduced(this.root)) {
        const stop = new AbortController();
        this.#steps = { done: this.#animate(before, game, stop.signal), stop };
      }
    }
    if (this.#steps) await this.#steps.done;
    if (this.game !== game) return;
    this.#steps = null;
    this.#picture = game;
    this.#draw(game, { dealing: !before });
    this.root.dataset.version = String(game.version);
    await Promise.all([...this.spots.values()].map(({ element }) => atRest(element)));
  }

  /** Also sends cards that were dragged back to where they belong. */
  redraw({ gliding = true } = {}): void {
    if (this.game) this.#draw(this.game, { gliding });
  }

  /** Takes every card away. */
  empty(): void {
    this.#steps?.stop.abort();
    this.game = null;
    this.spots = new Map();
    this.root.replaceChildren();
    this.root.style.height = "";
  }

  /** A card, and those that lie on it. */
  pileFrom(card: string): Spot[] {
    const first = this.spots.get(card);
    if (!first || first.column === null) return first ? [first] : [];
    return [...this.spots.values()].filter(
      ({ column, depth }) => column === first.column && depth >= first.depth,
    );
  }

  /** What a card moved to this column would land on: its top card, or its empty slot. */
  landing(column: number): Point & { element: HTMLElement } {
    const { x } = this.layout.columns[column];
    const top = this.spots.get(this.#picture.columns[column].cards.at(-1) ?? "");
    return top ?? { element: this.furniture.columns[column].slot, x, y: this.layout.top };
  }

  #clear({ id, columns }: Game): void {
    this.spots = new Map();
    this.furniture = new Furniture(this.root, columns.length, this.#say);
    this.root.dataset.game = id;
  }

  async #animate(before: Game, game: Game, signal: AbortSignal): Promise<void> {
    const picture = tableOf(before);
    for (const change of game.changes) {
      if (signal.aborted || !applyChange(picture, change)) return;
      if (change.type === "cleared") this.#sendOff(change.cards);
      this.#picture = picture;
      this.#draw({ ...before, changes: [] }, {});
      await pause(change.type === "moved" ? GLIDE_MS * 0.6 : GLIDE_MS, signal);
    }
  }

  #sendOff(cards: string[]): void {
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

  #draw({ completed, changes }: Game, { gliding = true, dealing = false }): void {
    const { offsetWidth: width, offsetHeight: height } = this.room;
    const layout = layOut(this.#picture, width, height, this.large);
    this.layout = layout;
    const focused = activeElementNear(this.root);
    const old = this.spots;
    const seen = new Map([...old.values()].map(({ element }) => [element, seenAt(element)]));

    this.root.dataset.face = layout.face;
    this.root.style.setProperty("--card", `${layout.card}px`);
    this.root.style.height = `${layout.height}px`;
    this.furniture.arrange(this.#picture, completed, layout);
    this.spots = new Map(
      placesOf(this.#picture, layout).map((place) => {
        const key = place.card ?? `${place.column} ${place.depth}`;
        return [key, { ...place, element: old.get(key)?.element ?? newCard(place.card) }];
      }),
    );
    const gone = [...old].flatMap(([key, spot]) => (this.spots.has(key) ? [] : [spot]));
    for (const { element } of gone) element.remove();
    const moved = changes.flatMap((it) =>
      it.type === "moved" ? it.cards[0] : it.type === "dealt" ? it.cards : [],
    );

    for (const [key, spot] of this.spots) {
      const { element } = spot;
      const turned = old.has(key) ? undefined : otherSideOf(spot, gone);
      const was = old.get(key) ?? turned;
      const flying = was?.column !== spot.column || element.classList.contains("held");
      const stays = element.style.translate === `${spot.x}px ${spot.y}px`;
      this.#enter(spot);
      element.classList.toggle("moved", moved.includes(key));
      if (this.held.some((one) => one.element === element)) continue;
      element.style.zIndex = String(spot.depth + 1);
      element.classList.remove("held");
      put(element, spot);
      if (dealing) {
        const { x, y } = layout.tray.reserve(0);
        glide(element, `${x}px ${y}px`, { delay: Math.min(spot.depth, 8) * 60 + (spot.column ?? 0) * 8 });
      } else if (was && gliding && !stays) glide(element, seen.get(was.element) ?? "", { flying });
      if (turned) turnOver(element);
    }
    // Moving an element to another column's group takes its focus away.
    if (focused?.isConnected && focused !== activeElementNear(this.root))
      focused.focus({ preventScroll: true });
    this.dispatchEvent(new Event("draw"));
  }

  /** Puts a card in its column's group, and says what it can do. */
  #enter({ element, card, column, depth, print = 1, folds = false }: Spot): void {
    const group = column === null ? this.furniture.reserve : this.furniture.columns[column].group;
    if (group.children[FIXTURES + depth] !== element)
      group.insertBefore(element, group.children[FIXTURES + depth]);
    if (!card) return;
    element.style.setProperty("--print", print.toFixed(2));
    element.classList.toggle("folds", folds);
    const moves = this.game?.legal_moves.filter((move) => move.card === card) ?? [];
    const columns = moves.map(({ to }) => to + 1).join(this.#say("label.or"));
    element.ariaLabel = columns ? this.#say("label.movable", { card, columns }) : cardName(this.#say, card);
    element.classList.toggle(
      "movable",
      moves.some((move) => !move.idle),
    );
  }
}

function newCard(card?: string): HTMLElement {
  const element = card
    ? h("button", { type: "button", class: "card", tabindex: -1, "data-card": card })
    : h("div", { class: "card", "aria-hidden": "true" });
  return paint(element, card);
}

/** Among the cards that have `gone`, the one that has turned over to become this: in its place, or by the deal. */
function otherSideOf(spot: Spot, gone: Spot[]): Spot | undefined {
  const turnable = gone.filter(({ card }) => Boolean(card) !== Boolean(spot.card));
  const isDealtTo = (one: Spot, other: Spot) => one.column === null && one.depth === other.column;
  return (
    turnable.find(({ column, depth }) => column === spot.column && depth === spot.depth) ??
    turnable.find((other) => isDealtTo(other, spot) || isDealtTo(spot, other))
  );
}

function placesOf({ columns, reserve }: Picture, layout: Layout): Place[] {
  const inReserve = Array.from({ length: reserve.count }, (_, depth) => {
    const { x, y } = layout.tray.reserve(depth);
    return { card: reserve.cards[depth], column: null, depth, x: Math.round(x), y: Math.round(y) };
  });
  const inColumns = columns.flatMap(({ hidden, cards }, column) =>
    layout.columns[column].cards.map((place, depth) => ({
      card: cards[depth - hidden],
      column,
      depth,
      ...place,
    })),
  );
  return [...inReserve, ...inColumns];
}
