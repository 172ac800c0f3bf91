// What lies on the table at one moment. `changes` lead from one picture to the next with no rule known.
import { variantOf } from "../api/catalogue.js";

export function pictureOf({ columns, reserve, completed, rules }) {
  const size = variantOf(rules.variant).reserve_size;
  return structuredClone({ columns, reserve: { ...reserve, size }, completed });
}

// A face-down card has no name, so it is known by its place.
export const hiddenKey = (column, depth) => `hidden ${column} ${depth}`;
export const reserveKey = (place) => `reserve ${place}`;

/** Each alters the picture, and returns the cards that turn over as [key before, key after]. */
const CHANGES = {
  moved({ columns, reserve }, { cards, from, to, position }) {
    if (from === null) reserve.cards.splice(reserve.cards.indexOf(cards[0]), 1);
    else columns[from].cards.splice(-cards.length);
    if (to === null) reserve.cards.splice(position, 0, ...cards);
    else columns[to].cards.push(...cards);
    if (from === null || to === null) reserve.count = reserve.cards.length;
    return [];
  },
  flipped({ columns }, { card, column }) {
    columns[column].cards.unshift(card);
    return [[hiddenKey(column, --columns[column].hidden), card]];
  },
  unflipped({ columns }, { card, column }) {
    columns[column].cards.shift();
    return [[card, hiddenKey(column, columns[column].hidden++)]];
  },
  dealt({ columns, reserve }, change) {
    reserve.count -= change.cards.length;
    for (const [place, card] of change.cards.entries()) columns[change.columns[place]].cards.push(card);
    return change.cards.map((card, place) => [reserveKey(place), card]);
  },
  undealt({ columns, reserve }, change) {
    reserve.count += change.cards.length;
    for (const column of change.columns) columns[column].cards.pop();
    return change.cards.map((card, place) => [card, reserveKey(place)]);
  },
  cleared({ columns }, { cards, column }) {
    columns[column].cards.splice(-cards.length);
    return [];
  },
  uncleared({ columns }, { cards, column }) {
    columns[column].cards.push(...cards);
    return [];
  },
};

export const applyChange = (picture, change) => CHANGES[change.type](picture, change);

/** Whether `game.changes` lead to it from `before`. If not, the table is simply redrawn. */
export const followsFrom = (before, game) =>
  before?.id === game.id &&
  before.version + 1 === game.version &&
  game.changes.every((change) => change.type in CHANGES);
