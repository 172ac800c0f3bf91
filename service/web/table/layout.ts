// Where everything lies, for a given box and the columns as they stand. All in pixels.
import type { Table } from "../client/changes.ts";
import { reserveSize } from "../client/rules.ts";
import { ASPECT, type FittedLane, fit, fitLarge } from "./fitting.ts";

export type Layout = ReturnType<typeof layOut>;
type Reserve = { open: boolean; size: number };

const NUMBERS = 20;
const MARGIN = 8;
const LANE_GAP = 2;
const BELOW_SIDE_RESERVE = 160; // the medals and the figures
const SMALLEST_RESERVE = 40;
const FIGURE = { usual: 30, low: 22 }; // the height of each of the three

/** Each of the `columns` has its left edge `x`, its `width`, and `{x, y, print, folds}` for each card. */
export function layOut(picture: Table, width: number, height: number, large: boolean) {
  const side = width > height * 1.15;
  const gapShare = width < 600 || height < 400 ? 0.06 : large ? 0.08 : 0.14;
  const trayWidth = side ? Math.max(104, Math.min(150, width * 0.115)) : 0;
  const edge = width < 600 ? 4 : 16;
  const room = width - 2 * edge - (side ? trayWidth + 2 * edge : 0);
  const widthOf = (lanes: number) => room / (lanes + gapShare * (lanes - 1));
  const widest = Math.min(widthOf(picture.columns.length), 136, height / 5);
  const largest = Math.min(widthOf(picture.columns.length), 170, height / 4);
  const top = NUMBERS + (side ? 4 : Math.max(84, Math.min(widest, 70) * ASPECT + 14));

  const space = { depth: height - top - MARGIN, widest, largest, widthOf };
  const { face, card, columns: fitted } = (large ? fitLarge : fit)(picture.columns, space);
  const laneCount = fitted.flat().length;
  // Columns keep their places when a long one makes the cards shrink.
  const pitch =
    (1 + gapShare) * Math.min(widthOf(laneCount), Math.max(large ? largest : widest, card) * 1.15);
  const gap = (pitch * gapShare) / (1 + gapShare);
  const span = pitch * laneCount - gap;
  const start = (width - span + (side ? trayWidth + 2 * edge : 0)) / 2;

  const columns = fitted.map((lanes, number) => {
    const left = start + fitted.slice(0, number).flat().length * pitch;
    return placeColumn(lanes, left + (lanes.length * pitch - gap) / 2, top, card);
  });
  const bottom = Math.max(top, ...columns.flatMap(({ cards }) => cards.map(({ y }) => y))) + card * ASPECT;
  const reserve = { open: picture.reserve.cards.length > 0, size: reserveSize(picture) };
  const tray = side
    ? sideTray(reserve, start - trayWidth - 2 * edge, top, trayWidth, card, space.depth)
    : topTray(reserve, start + 2, span - 4, Math.min(card, 70));
  const needed = Math.floor(Math.max(bottom + MARGIN - 2, tray.bottom));
  return { face, card, top, pitch, columns, tray, height: needed };
}

/** A card `folds` if the column goes on at the top of the next lane. */
function placeColumn(lanes: FittedLane[], middle: number, top: number, card: number) {
  const width = lanes.length * (card + LANE_GAP) - LANE_GAP;
  const x = Math.round(middle - width / 2);
  const cards = lanes.flatMap(({ ys, print }, lane) =>
    ys.map((y, place) => ({
      x: x + lane * (card + LANE_GAP),
      y: Math.round(top + y),
      print,
      folds: place === ys.length - 1 && lane < lanes.length - 1,
    })),
  );
  return { x, width, cards };
}

function sideTray(reserve: Reserve, x: number, y: number, width: number, tableCard: number, depth: number) {
  const { open } = reserve;
  const fitting = (depth - BELOW_SIDE_RESERVE) / (ASPECT + (open ? 0.38 * (reserve.size - 1) : 0));
  if (fitting < SMALLEST_RESERVE) return lowTray(reserve, x, width, Math.min(tableCard, SMALLEST_RESERVE));
  const card = Math.floor(Math.min(tableCard, width / 1.3, fitting));
  const [dx, dy] = open ? [0, card * 0.38] : [card * 0.14, 0];
  const left = x + (width - card - dx * (reserve.size - 1)) / 2;
  const below = y + card * ASPECT + dy * (reserve.size - 1) + 20;
  const medal = Math.floor(width / 4) - 4;
  return {
    place: "side",
    card,
    medal,
    reserve: (place: number) => ({ x: left + place * dx, y: y + place * dy }),
    medals: (place: number) => ({ x: x + place * ((width - medal) / 3), y: below }),
    figures: { x, y: below + medal + 12, width },
    bottom: below + medal + 12 + 3 * FIGURE.usual,
  };
}

/** At the side of a low table, the medals stand two by two beside the reserve. */
function lowTray({ open, size }: Reserve, x: number, width: number, card: number) {
  const [dx, dy] = open ? [0, card * 0.38] : [card * 0.14, 0];
  const [medal, step] = [22, 24];
  const below = MARGIN + Math.max(card * ASPECT + dy * (size - 1), 2 * step) + MARGIN;
  return {
    place: "low",
    card,
    medal,
    reserve: (place: number) => ({ x: x + place * dx, y: MARGIN + place * dy }),
    medals: (place: number) => ({ x: x + width - step * (2 - (place % 2)), y: MARGIN + step * (place >> 1) }),
    figures: { x, y: below, width },
    bottom: below + 3 * FIGURE.low,
  };
}

function topTray(reserve: Reserve, x: number, width: number, card: number) {
  const dx = reserve.open ? card + 3 : card * 0.16;
  const medal = 26;
  const panel = Math.min(176, width - 3 * card - 14);
  const left = x + width - panel;
  return {
    place: "top",
    card,
    medal,
    reserve: (place: number) => ({ x: x + place * dx, y: 10 }),
    medals: (place: number) => ({ x: left + 16 + place * ((panel - 32 - medal) / 3), y: 50 }),
    figures: { x: left, y: 8, width: panel },
    bottom: 10 + card * ASPECT,
  };
}
