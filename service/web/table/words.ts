// Saying things in the player's language, or in a host's own words.
import { parentOf } from "../client/cards.ts";
import { en, type Language } from "./languages/en.ts";

type Values = Record<string, unknown>;
type Wording = string | ((values: Record<string, string | number>) => string);
export type Words = { [Name in keyof Language]?: Wording };
/** Gives `otherwise` for a name that has no words. */
export type Say = (name: string, values?: Values, otherwise?: string) => string;

/** By their tags. languages/index.ts adds the others, which the reference page does without. */
export const LANGUAGES = new Map<string, Language>([["en", en]]);

const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });

/** In the values, cards and suits are given their names, and columns are counted from 1. */
export function speaker(newest: () => Words, language = () => en): Say {
  function named(values: Values): Record<string, string | number> {
    const { card, onto, suit, column } = values;
    const above = typeof card === "string" && parentOf(card);
    return {
      ...(values as Record<string, string | number>),
      ...(typeof card === "string" && { card: cardName(say, card) }),
      ...(typeof onto === "string" && { onto: cardName(say, onto) }),
      ...(onto === null && { onto: say("card.hidden") }),
      ...(above && { above: cardName(say, above) }),
      ...(typeof suit === "string" && { suit: say(`suit.${suit}`) }),
      ...(typeof column === "number" && { column: column + 1 }),
    };
  }

  const say: Say = (name, values = {}, otherwise = name) => {
    const wordingIn = (words: Record<string, Wording | undefined>) =>
      (values.case !== undefined && words[`${name}.${values.case}`]) || words[name];
    const wording = wordingIn(newest()) ?? wordingIn(language());
    if (wording === undefined) return otherwise;
    const given = named(values);
    if (typeof wording === "function") return wording(given);
    return String(wording).replace(/\{(\w+)\}/g, (_, value) => String(given[value] ?? "?"));
  };
  return say;
}

/** Equal for two sets of words if the labels that are made only once read the same. */
export const labelsIn = (say: Say): string =>
  String(Object.entries(en).map(([name, english]) => !english.includes("{") && say(name)));

export const cardName = (say: Say, card: string): string =>
  say("card", { rank: say(`rank.${card[0]}`, {}, card[0]), suit: card[1] });

export function duration(say: Say, ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return say("duration.days", { days: Math.floor(hours / 24), hours: hours % 24 });
  return hours
    ? say("duration.hours", { hours, minutes })
    : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** As "15 minutes" or "3 hours 20 minutes". */
export function spanTold(say: Say, ms: number): string {
  let left = Math.max(0, Math.floor(ms / 1000));
  const first = UNITS.findIndex(([, seconds]) => left >= seconds || seconds === 1);
  const parts = UNITS.slice(first, first + 2).flatMap(([unit, seconds], place) => {
    const count = Math.floor(left / seconds);
    left %= seconds;
    const style = { style: "unit", unit, unitDisplay: "long" } as const;
    return count || !place ? count.toLocaleString(say("locale"), style) : [];
  });
  return parts.join(" ");
}

export const dateTold = (say: Say, date: string): string =>
  new Date(date).toLocaleDateString(say("locale"), { dateStyle: "long", timeZone: "UTC" });
