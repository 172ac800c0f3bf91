// Reading a board, and drawing its rows.
import { invalid } from "../client/errors.ts";
import { now } from "../client/time.ts";
import type { Schemas } from "../client/types.ts";
import { ofToday } from "./daily.ts";
import { type Content, h } from "./dom.ts";
import type { Identity } from "./identity.ts";
import { attributeOf, choiceOf, orderIn } from "./order.ts";
import { dateTold, duration, type Say } from "./words.ts";

const LONGEST_PAGE = 200;

export type Row = Schemas["BoardRow"] & Pick<Schemas["TournamentRow"], "playing">;
export interface Board extends Omit<Schemas["Board"], "metric"> {
  /** A tournament's and a series' have none. */
  metric?: Schemas["Board"]["metric"];
  /** The player's own row, wherever it is. */
  mine?: Row;
  /** Of a daily. */
  date?: string;
}

/** The first `count` rows of the board that the element's attributes name. */
export async function readBoard(element: Element, who: Identity, count: number): Promise<Board> {
  const { deal, ranked: _, ...rules } = orderIn(element);
  const [metric = "best_game", period, kind, play] = ["metric", "period", "kind", "play"].map((name) =>
    choiceOf(element, name),
  );
  const among = { kind, play, app: attributeOf(element, "app") };
  const read = (path: string, query: object) => readRows(who, `/v1/${path}`, query, count);
  if (deal.kind === "tournament")
    return read(`tournaments/${encodeURIComponent(deal.id ?? "")}/leaderboard`, {});
  const when = { period, date: attributeOf(element, "date") };
  if (deal.kind === "series") return read(`series/${encodeURIComponent(deal.id ?? "")}/leaderboard`, when);
  // With a period, a date is one within it.
  if (deal.kind !== "daily" || (period && !element.hasAttribute("deal"))) {
    const cards = { deal: choiceOf(element, "deal") ?? "winnable", difficulty: deal.difficulty };
    return read(`leaderboards/${encodeURIComponent(metric)}`, { ...rules, ...among, ...when, ...cards });
  }
  for (const [name, given, only] of [
    ["metric", metric, "best_game"],
    ["period", period ?? "day", "day"],
  ])
    if (given !== only) throw invalid(`/${name}`, "invalid", `A daily's board has only ${only}.`, {});
  const ofDay = async (date: string) => ({
    ...(await read(`daily/${date}/leaderboard`, { ...among, variant: rules.variant })),
    date: date === "today" ? new Date(now()).toISOString().slice(0, 10) : date,
  });
  return deal.date ? ofDay(deal.date) : ofToday(ofDay, (board) => board.period.end);
}

/** From the top each time, or whoever had climbed past the last row shown would be missed. */
async function readRows(who: Identity, path: string, query: object, count: number): Promise<Board> {
  const page = (left: number, cursor?: string) =>
    who.get(path, { ...query, limit: Math.min(left, LONGEST_PAGE), cursor }) as Promise<Board>;
  const around = who.getMine(path, { ...query, around: "me", limit: 1 }) as Promise<Board | null>;
  let [last, own] = await Promise.all([page(count), around]);
  const items = [...last.items];
  while (last.next_cursor && items.length < count) {
    last = await page(count - items.length, last.next_cursor);
    items.push(...last.items);
  }
  // One who drops down the board may come on two pages.
  const rows = new Map(items.map((row) => [row.player.id, row]));
  return { ...last, items: [...rows.values()], mine: own?.items[0] };
}

type Column = [name: string, cell: (row: Row, say: Say) => Content];

const percent = (say: Say, share = 0) => share.toLocaleString(say("locale"), { style: "percent" });
const finished = ({ played = 0, playing = 0 }: Row) => played - playing;
const WON: Column = [
  "board.won",
  (row, say) => [
    `${row.wins}/${finished(row)}`,
    row.playing && h("small", { class: "playing" }, ` ${say("board.playing")}`),
  ],
];
const COLUMNS: Record<string, Column[]> = {
  best_game: [
    ["score", (row, say) => (row.won ? say("board.won") : row.score)],
    ["moves", (row) => row.moves],
    ["time", (row, say) => duration(say, row.duration_ms ?? 0)],
  ],
  wins: [["board.wins", (row) => row.wins]],
  win_rate: [
    WON,
    ["board.rate", (row, say) => percent(say, row.win_rate)],
    ["board.at_least", (row, say) => percent(say, row.lower_bound)],
  ],
  tournament: [
    WON,
    ["score", (row) => row.score],
    ["moves", (row) => (row.wins ? row.moves : "–")],
    ["time", (row, say) => (row.wins ? duration(say, row.duration_ms ?? 0) : "–")],
  ],
};

export function rowsTable(say: Say, board: Board, rows: Row[], linkOf?: (row: Row) => string | undefined) {
  const columns = COLUMNS[board.metric ?? "tournament"] ?? [];
  const heading = (name: string, kind?: string) => h("th", { scope: "col", class: kind }, say(name));
  const drawn = (row: Row) => {
    // Isolated, so that a name in a right-to-left script does not reorder its row.
    const [name, href] = [h("bdi", {}, row.player.name), linkOf?.(row)];
    const line = h(
      "tr",
      { part: "row" },
      h("td", {}, row.rank),
      h("th", { scope: "row", class: "name" }, href ? h("a", { href }, name) : name),
      row.playing && !finished(row)
        ? h("td", { colspan: columns.length, class: "playing" }, say("board.playing"))
        : columns.map(([, cell]) => h("td", {}, cell(row, say))),
    );
    if (board.period.final && row.rank === 1) line.part.add("winner");
    if (row.player.id !== board.mine?.player.id) return line;
    line.part.add("me");
    line.ariaCurrent = "true";
    return line;
  };
  const head = [
    h("th", { scope: "col", "aria-label": say("result.rank") }, "#"), // the word would not fit on a phone
    heading("board.player", "name"),
    columns.map(([name]) => heading(name)),
  ];
  return h(
    "table",
    { "aria-label": say("board.label"), lang: say("locale") },
    board.date && h("caption", {}, say("title.date", { date: dateTold(say, board.date) })),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows.map(drawn)),
  );
}
