// What an element's attributes ask for.
import { invalid } from "../client/errors.ts";
import type { Game } from "../client/types.ts";

export const CONTEST_ATTRIBUTES = [
  ...["deal", "date", "difficulty", "variant", "reserve", "completed-runs"],
  ...["tournament", "series"],
];

/** The body that starts a game. The server checks it, and names what is wrong. */
export type Order = {
  deal: { kind: string; id?: string; number?: string; date?: string; difficulty?: string; round?: number };
  ranked?: boolean;
} & Partial<Record<keyof Game["rules"], string>>;

export const attributeOf = (element: Element, name: string): string | undefined =>
  element.getAttribute(name)?.trim() || undefined;

/** As the API spells a choice. */
export const choiceOf = (element: Element, name: string): string | undefined =>
  attributeOf(element, name)
    ?.toLowerCase()
    .replace(/[\s-]+/g, "_");

export const isOn = (element: Element, name: string): boolean =>
  (element.getAttribute(name) ?? "false") !== "false";

export function orderIn(element: Element): Order {
  const [attribute, choice] = [attributeOf.bind(null, element), choiceOf.bind(null, element)];
  const contest = ["tournament", "series"].find(attribute);
  if (contest) return { deal: { kind: contest, id: attribute(contest) } };
  const date = choice("date") === "today" ? undefined : attribute("date");
  if (date && !/^\d{4}-\d\d-\d\d$/.test(date))
    throw invalid("/date", "not_a_date", `Expected a date as YYYY-MM-DD, not ${date}.`, { value: date });
  const number = /\d/.test(attribute("deal") ?? "") && attribute("deal");
  const kind = number ? "numbered" : (choice("deal") ?? (date ? "daily" : "winnable"));
  return {
    deal: { kind, number: number || undefined, difficulty: choice("difficulty"), date },
    variant: choice("variant"),
    reserve: choice("reserve"),
    completed_runs: choice("completed-runs"),
    ranked: kind === "daily" || (isOn(element, "ranked") && !number),
  };
}

/** The one that would lead to this game's contest. */
export function orderOf({ deal, rules, ranked }: Game): Order {
  if (deal.series_id) return { deal: { kind: "series", id: deal.series_id } };
  if (deal.kind === "tournament") return { deal: { kind: deal.kind, id: deal.id } };
  return { deal: { kind: deal.kind, difficulty: deal.difficulty }, ...rules, ranked };
}

/** Whether the order could have started this game, on any date. */
export function answers(game: Game, { deal, ranked, ...rules }: Order): boolean {
  const { variant = "scorpion", reserve = "when_stuck", completed_runs: runs = "stay" } = rules;
  const wanted = [deal.kind, deal.difficulty, variant, reserve, runs];
  const { variant: its, reserve: itsReserve, completed_runs: itsRuns } = game.rules;
  const isLike = String(wanted) === String([game.deal.kind, game.deal.difficulty, its, itsReserve, itsRuns]);
  return isLike && (deal.kind === "daily" || game.ranked === ranked);
}

/** The attribute behind a field of a request. */
export function attributeAt({ pointer, code }: { pointer: string; code: string }): string {
  const name = pointer.split("/").at(-1)?.replace("_", "-") ?? "";
  if (name === "id") return code === "not_a_series_id" ? "series" : "tournament";
  return pointer.startsWith("/deal") && !CONTEST_ATTRIBUTES.includes(name) ? "deal" : name;
}
