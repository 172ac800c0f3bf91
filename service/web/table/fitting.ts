// Fitting the columns into the space that there is: how wide the cards are, and how far apart. In pixels.
// As a column grows, its cards close up, then all cards shrink, then it folds into lanes side by side.
// Only in a window too small even for that does the table scroll.
import type { Schemas } from "../client/types.ts";

type Column = Schemas["Column"];
type Gaps = { least: number; most: number };
type Lane = { hidden: number; faceUp: number };
type Choice = { face: Face; card: number; lanes: Lane[][] };
export type Face = keyof typeof FACES;

export interface Space {
  /** Below the column numbers. */
  depth: number;
  /** The widest card that looks right, and the same for large cards. */
  widest: number;
  largest: number;
  /** The widest card of which that many fit side by side. */
  widthOf: (lanes: number) => number;
}

/** Each card's offset, and the scale of its index. */
export type FittedLane = { ys: number[]; print: number };
type Fitted = { face: Face; card: number; columns: FittedLane[][] };

export const ASPECT = 1.4;
// In card widths: how much of a covered card must show for its index to be read, and how much is pleasant.
const FACES = { classic: { least: 0.235, most: 0.275 }, bold: { least: 0.36, most: 0.5 } };
const FACE_DOWN = { least: 0.07, most: 0.14 };
const SMALLEST_CLASSIC = 68;
const SMALLEST_UNFOLDED = 46;
const SMALLEST = 34;
const MORE_LANES = 3;
const FINGERTIP = 34; // small cards spread this far, where there is room
const LARGE_FOLDS_BELOW = 0.75; // of the largest width
const LARGE_NARROWEST = 0.85; // of the usual width, to make room for a fold
// An index's size is the width of the card that has it at a scale of 1.
const READABLE_INDEX = 50;
const LARGE_SCALE = 1.45;
const LARGEST_SCALE = 1.9;

export function fit(columns: Column[], space: Space): Fitted {
  const usual = chooseCards(columns, space);
  return spreadOut(usual, usual.face === "bold" ? readableScale(usual.card) : 1, space);
}

/** As `fit`, with larger indices. A long column that has no room for them folds. */
export function fitLarge(columns: Column[], space: Space): Fitted {
  const usual = chooseCards(columns, space);
  const gain = usual.face === "bold" ? LARGE_SCALE : 1;
  const unfolded = Math.max(usual.card, widestUnfolded(columns, FACES.bold, space.depth, Infinity));
  let size = Math.floor(Math.max(space.largest * LARGE_FOLDS_BELOW, gain > 1 ? usual.card * gain : 0));
  let folded: Choice | null = null;
  for (; !folded && size > unfolded; size--) {
    const narrowest = Math.max(usual.card * LARGE_NARROWEST, size / LARGEST_SCALE);
    folded = widestFolded(columns, space, Math.min(size, Math.floor(space.largest)), narrowest, size);
  }
  // The bold face needs more of each card to show, so the usual width may not fit with it.
  const { card, lanes } = folded ?? chooseBold(columns, { ...space, widest: space.largest }, usual.card);
  return spreadOut({ face: "bold", card, lanes }, Math.min(LARGEST_SCALE, gain * readableScale(card)), space);
}

const readableScale = (card: number) => Math.min(LARGE_SCALE, Math.max(1, READABLE_INDEX / card));

/** Each lane's indices are scaled up to `scale`, as far as it has room. */
function spreadOut({ face, card, lanes }: Choice, scale: number, { depth }: Space): Fitted {
  const { least, most } = FACES[face];
  const gaps = { least, most: face === "bold" ? Math.max(most * scale, FINGERTIP / card) : most };
  const spreadLane = (lane: Lane) => {
    const { ys, gap } = spread(lane, card, gaps, depth);
    return { ys, print: Math.min(scale, gap / least) };
  };
  return { face, card, columns: lanes.map((column) => column.map(spreadLane)) };
}

function chooseCards(columns: Column[], space: Space): Choice {
  const card = widestUnfolded(columns, FACES.classic, space.depth, space.widest);
  if (card < SMALLEST_CLASSIC) return chooseBold(columns, space, SMALLEST_UNFOLDED);
  return { face: "classic", card, lanes: columns.map((column) => [asOneLane(column)]) };
}

/** Long columns fold, rather than make the cards narrower than `wanted`. */
function chooseBold(columns: Column[], space: Space, wanted: number): Choice {
  const bold = widestUnfolded(columns, FACES.bold, space.depth, space.widest);
  const small = Math.floor(Math.min(space.widthOf(columns.length), wanted));
  // Where the cards are small to begin with, they still shrink enough to make room for a fold.
  const narrowest = Math.min(SMALLEST, Math.floor(space.widthOf(columns.length + MORE_LANES)));
  const folded = bold < small && widestFolded(columns, space, small, narrowest);
  return folded || { face: "bold", card: Math.max(bold, small), lanes: columns.map((it) => [asOneLane(it)]) };
}

function widestFolded(
  columns: Column[],
  { depth, widthOf }: Space,
  widest: number,
  narrowest: number,
  indexSize = 0,
): Choice | null {
  for (let card = widest; card >= narrowest; card--) {
    const gap = FACES.bold.least * Math.max(1, indexSize / card);
    const lanes = columns.map((column) => fold(asOneLane(column), depth / card, gap));
    if (card <= widthOf(lanes.flat().length)) return { face: "bold", card, lanes };
  }
  return null;
}

const asOneLane = ({ hidden, cards }: Column): Lane => ({ hidden, faceUp: cards.length });

/** In card widths. */
const lengthOf = ({ hidden, faceUp }: Lane, downGap: number, upGap: number) =>
  ASPECT + hidden * downGap + Math.max(0, faceUp - 1) * upGap;

function widestUnfolded(columns: Column[], { least }: Gaps, depth: number, widest: number): number {
  const lengths = columns.map((column) => lengthOf(asOneLane(column), FACE_DOWN.least, least));
  return Math.floor(Math.min(widest, depth / Math.max(...lengths)));
}

/** The fewest lanes of about equal length that are no longer than `longest` card widths. */
function fold({ hidden, faceUp }: Lane, longest: number, gap: number): Lane[] {
  const spare = longest - lengthOf({ hidden, faceUp: 1 }, FACE_DOWN.least, 0);
  const count = Math.max(1, Math.ceil(faceUp / (1 + Math.max(0, Math.floor(spare / gap)))));
  return Array.from({ length: count }, (_, lane) => ({
    hidden: lane ? 0 : hidden,
    faceUp: Math.ceil((faceUp - lane) / count),
  }));
}

/** As loose as there is room for, and never too tight to read. `gap` is between face-up cards. */
function spread(lane: Lane, card: number, gaps: Gaps, depth: number) {
  const [tight, loose] = (["least", "most"] as const).map(
    (end) => card * lengthOf(lane, FACE_DOWN[end], gaps[end]),
  );
  const slack = Math.max(0, Math.min(1, (depth - tight) / (loose - tight || 1)));
  const [down, gap] = [FACE_DOWN, gaps].map(({ least, most }) => least + slack * (most - least));
  const ys = Array.from(
    { length: lane.hidden + lane.faceUp },
    (_, place) => card * (Math.min(place, lane.hidden) * down + Math.max(0, place - lane.hidden) * gap),
  );
  return { ys, gap };
}
