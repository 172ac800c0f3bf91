// Where everything lies, for a given window and the columns as they stand. All in pixels.

export const ASPECT = 1.4;
// In card widths: how much of a covered card must show for its index to be read, and how much is pleasant.
const FACES = { classic: { least: 0.235, most: 0.275 }, bold: { least: 0.36, most: 0.5 } };
const FACE_DOWN = { least: 0.07, most: 0.14 };
const SMALLEST_CLASSIC = 68;
const SMALLEST = 46; // rather than shrink cards further, the table scrolls
const FINGERTIP = 28; // small cards spread this far, where there is room
const NUMBERS = 20;
const MARGIN = 8;

export function layOut(picture, { width, height, large }) {
  const count = picture.columns.length;
  const side = width > height * 1.15;
  const gapShare = width < 600 ? 0.06 : large ? 0.08 : 0.14;
  const trayWidth = side ? Math.max(104, Math.min(150, width * 0.115)) : 0;
  const edge = width < 600 ? 4 : 16;
  const room = width - 2 * edge - (side ? trayWidth + 2 * edge : 0);
  const pitchLimit = room / (count + gapShare * (count - 1));
  const widest = Math.min(pitchLimit, large ? 170 : 136, height / (large ? 4 : 5));
  const trayHeight = side ? 4 : Math.min(widest, 70) * ASPECT + 14;
  const top = Math.max(trayHeight, side ? 0 : 84) + NUMBERS;

  const depth = height - top - MARGIN;
  const { face, card } = chooseCards(picture.columns, widest, Math.min(pitchLimit, SMALLEST), depth, large);
  // Columns keep their places when a long one makes the cards shrink.
  const pitch = Math.min(pitchLimit * (1 + gapShare), Math.max(widest, card) * (1 + gapShare) * 1.15);
  const span = pitch * count - pitchLimit * gapShare;
  const start = (width - span + (side ? trayWidth + 2 * edge : 0)) / 2;
  const inset = (pitch - pitchLimit * gapShare - card) / 2;

  const columns = picture.columns.map((column, number) => ({
    x: Math.round(start + inset + number * pitch),
    ys: spread(column, card, face, depth).map((y) => Math.round(top + y)),
  }));
  const bottom = Math.max(...columns.map(({ ys }) => ys.at(-1) ?? top)) + card * ASPECT;
  const tray = side
    ? sideTray(picture.reserve, start - trayWidth - 2 * edge, top, trayWidth, card)
    : topTray(picture.reserve, start + 2, span - 4, Math.min(card, 70));
  return { face, card, top, pitch, columns, tray, height: Math.floor(bottom + MARGIN - 2) };
}

function chooseCards(columns, widest, smallest, depth, large) {
  const fitting = ({ least }) => {
    const lengths = columns.map(({ hidden, cards }) => hidden * FACE_DOWN.least + (cards.length - 1) * least);
    return Math.floor(Math.min(widest, depth / (ASPECT + Math.max(0, ...lengths))));
  };
  const classic = fitting(FACES.classic);
  if (!large && classic >= SMALLEST_CLASSIC) return { face: "classic", card: classic };
  return { face: "bold", card: Math.max(Math.floor(smallest), fitting(FACES.bold)) };
}

/** The offset of each card in a column: as loose as there is room for, and never too tight to read. */
function spread({ hidden, cards }, card, face, depth) {
  const faceUp =
    face === "bold" ? { ...FACES.bold, most: Math.max(FACES.bold.most, FINGERTIP / card) } : FACES[face];
  const length = (end) =>
    card * (ASPECT + hidden * FACE_DOWN[end] + Math.max(0, cards.length - 1) * faceUp[end]);
  const slack = Math.max(0, Math.min(1, (depth - length("least")) / (length("most") - length("least") || 1)));
  const [down, up] = [FACE_DOWN, faceUp].map(({ least, most }) => card * (least + slack * (most - least)));
  return Array.from({ length: hidden + cards.length }, (_, place) =>
    place <= hidden ? place * down : hidden * down + (place - hidden) * up,
  );
}

function sideTray(reserve, x, y, width, tableCard) {
  const card = Math.floor(Math.min(tableCard, width / 1.3));
  const open = reserve.cards.length > 0;
  const [dx, dy] = open ? [0, card * 0.38] : [card * 0.14, 0];
  const left = x + (width - card - dx * (reserve.size - 1)) / 2;
  const below = y + card * ASPECT + dy * (reserve.size - 1) + 20;
  const medal = Math.floor(width / 4) - 4;
  return {
    place: "side",
    card,
    medal,
    reserve: (place) => ({ x: left + place * dx, y: y + place * dy }),
    medals: (place) => ({ x: x + place * ((width - medal) / 3), y: below }),
    figures: { x, y: below + medal + 12, width },
  };
}

function topTray(reserve, x, width, card) {
  const dx = reserve.cards.length ? card + 3 : card * 0.16;
  const medal = 26;
  const panel = Math.min(176, width - 3 * card - 14);
  const left = x + width - panel;
  return {
    place: "top",
    card,
    medal,
    reserve: (place) => ({ x: x + place * dx, y: 10 }),
    medals: (place) => ({ x: left + 16 + place * ((panel - 32 - medal) / 3), y: 50 }),
    figures: { x: left, y: 8, width: panel },
  };
}
