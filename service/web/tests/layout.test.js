// Fitting the table, over a grid of sizes, faces, variants and column lengths.
import assert from "node:assert/strict";
import test from "node:test";
import { source } from "./source.js";

const { layOut } = await source("table/layout.ts");

const range = (from, to, step) => Array.from({ length: (to - from) / step + 1 }, (_, at) => from + at * step);
const cards = (count) => Array(count).fill("AS");

/** The first column has `longest` face-up cards on three others, and the rest share what is left. */
function tableWith(width, longest, open) {
  const count = 52 % width;
  const share = (column) => Math.floor((49 - count - longest + column - 1) / (width - 1));
  const columns = range(0, width - 1, 1).map((column) =>
    column ? { hidden: 0, cards: cards(share(column)) } : { hidden: 3, cards: cards(longest) },
  );
  return { columns, reserve: { count, cards: cards(open ? count : 0), can_deal: false } };
}

function forEachCase(check) {
  const tables = [7, 10].flatMap((width) =>
    range(4, 46, 3).map((long) => tableWith(width, long, long % 2 === 0)),
  );
  for (const width of [320, 360, 390, 480, 600, 667, 768, 844, 1024, 1280, 1920])
    for (const height of range(170, 1070, 30))
      for (const table of tables) {
        const longest = table.columns[0].cards.length;
        const [usual, large] = [false, true].map((isLarge) => layOut(table, width, height, isLarge));
        check(
          { width, height, longest, usual, large },
          `${width}x${height}, ${table.columns.length}, ${longest}`,
        );
      }
}

test("large cards fit wherever the usual ones do", () => {
  forEachCase(({ height, usual, large }, name) =>
    assert(usual.height > height || large.height <= height, name),
  );
});

test("only a table lower than a phone's scrolls", () => {
  forEachCase(({ width, height, longest, usual }, name) => {
    const roomy = width > height * 1.15 ? width >= 667 && height >= 260 : height >= 440;
    assert(!roomy || longest > 31 || usual.height <= height, name);
  });
});

test("the figures are in sight, and no card lies on its neighbour or past a side", () => {
  forEachCase(({ width, height, usual, large }, name) => {
    for (const { tray, columns, card } of [usual, large]) {
      assert(tray.bottom <= height, name);
      const lanes = columns.flatMap((column) => [...new Set(column.cards.map(({ x }) => x))]);
      const left = tray.place === "top" ? 0 : tray.figures.x + tray.figures.width;
      assert(
        [left - card, ...lanes].every((x, at, all) => x + card - 1 <= (all[at + 1] ?? width)),
        name,
      );
    }
  });
});
