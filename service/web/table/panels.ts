// What the table shows while no game that counts is in play: `start`, and `result`.
import type { ScorpionError } from "../client/errors.ts";
import { dayAfter, localDate, now } from "../client/time.ts";
import { button, type Content, fill, h } from "./dom.ts";
import { timePlayed } from "./figures.ts";
import { endingTold, joined, problemTold } from "./sentences.ts";
import type { Nothing, Phrase, Result, Start } from "./stage.ts";
import { dateTold, duration, type Say, spanTold } from "./words.ts";

/** What the buttons do. One that is left out is not drawn. */
export interface Hands {
  start?(start: Start): void;
  /** Shows the `start` of the next try. */
  lead?(start: Start): void;
  /** Without a date, to today's daily. */
  turnTo?(date?: string): void;
  name?(name: string): Promise<unknown>;
}

export function startPanel(say: Say, stage: Start | Nothing, hands: Hands): HTMLElement {
  const panel = h("section", { id: "start", class: "panel", part: "start", tabindex: -1 });
  if (stage.state === "nothing") {
    const opening = countdown(say, "next.opening", stage.opensAt);
    const naming = stage.offersName && hands.name && nameForm(say, hands.name);
    return fill(panel, heading(say, stage), naming || h("p", {}, told(say, stage.why)), opening);
  }
  const { time, stake, assists } = stage;
  const allowed = () => time && spanTold(say, Math.min(time.limit, time.closesAt - now()));
  const start = button(say("start"), () => {}, "primary");
  // The second half of a double click on "Next round" must not spend a try.
  start.addEventListener("click", ({ detail }) => detail < 2 && hands.start?.(stage));
  return fill(
    panel,
    heading(say, stage),
    h("p", {}, told(say, stake)),
    ticking(() =>
      joined(time && say("start.time", { time: allowed() }), say(`start.${assists ? "" : "no_"}assists`)),
    ),
    start,
    otherDays(say, stage, hands),
  );
}

export function resultPanel(say: Say, result: Result, hands: Hands): HTMLElement {
  const { game, rank, players, streak, next } = result;
  const figures = {
    score: game.score,
    moves: game.moves,
    time: duration(say, timePlayed(game)),
    "result.rank": rank && say("result.place", { rank, players }),
    "result.streak": streak,
  };
  const figure = ([name, value]: [string, string | number | null]) =>
    value !== null && h("div", {}, h("dt", {}, say(name)), h("dd", {}, value));
  const ending = game.status === "won" ? say("state.won") : endingTold(say, game);
  const shared = h("p", { class: "shared", role: "status" });
  return h(
    "section",
    { id: "result", class: "panel", part: "result", tabindex: -1 },
    heading(say, result),
    h("p", {}, joined(ending, isPractice(game) && say("state.unranked"))),
    h("dl", {}, Object.entries(figures).map(figure)),
    result.offersName && hands.name && nameForm(say, hands.name),
    h(
      "div",
      { class: "ways" },
      button(say("share"), async () => fill(shared, await share(say, result))),
      next && hands.lead && button(told(say, next.label), () => hands.lead?.(next.start), "primary"),
    ),
    shared,
    countdown(say, "next.deal", result.nextAt),
    otherDays(say, result, hands),
  );
}

const isPractice = ({ deal, ranked }: Result["game"]) => Boolean(deal.date) && !ranked;

function told(say: Say, [name, values = {}, otherwise]: Phrase): string {
  const date = typeof values.date === "string" && { date: dateTold(say, values.date) };
  return say(name, { ...values, ...date }, otherwise);
}

const heading = (say: Say, { name, title }: Start | Result | Nothing) =>
  (name || title) && h("h2", {}, name && h("bdi", {}, name), title && h("span", {}, told(say, title)));

function otherDays(say: Say, { day }: Start | Result, { turnTo }: Hands): Content {
  if (!day || !turnTo) return null;
  const after = dayAfter(day.date);
  return h(
    "div",
    { class: "ways days" },
    button(say("day.before"), () => turnTo(dayAfter(day.date, -1))),
    after < localDate() && button(say("day.after"), () => turnTo(after)),
    !day.isToday && button(say("title.today"), () => turnTo()),
  );
}

const countdown = (say: Say, name: string, time?: number) =>
  time !== undefined && ticking(() => say(name, { time: spanTold(say, time - now()) }));

/** A line that is kept true for as long as it is in the page. */
function ticking(text: () => string): HTMLElement {
  const line = h("p", {}, text());
  const timer = setInterval(() => {
    if (!line.isConnected) clearInterval(timer);
    else if (line.textContent !== text()) fill(line, text());
  }, 1000);
  return line;
}

function nameForm(say: Say, save: (name: string) => Promise<unknown>): HTMLElement {
  const label = say("name.label");
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    autocomplete: "nickname",
    required: true,
  });
  const refusal = h("p", { role: "alert" });
  const submit = h("button", { class: "button primary", part: "button" }, say("name.save"));
  const form = h("form", {}, h("p", {}, say("name.offer")), input, submit, refusal);
  let isSaving = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSaving) return;
    isSaving = true;
    await save(input.value).catch(({ problem, message }: ScorpionError) =>
      fill(refusal, problem ? problemTold(say, problem) : message),
    );
    isSaving = false;
  });
  return form;
}

/** Resolves to what the player should be shown: nothing, that it is copied, or the text to copy by hand. */
async function share(say: Say, { game, streak }: Result): Promise<Content> {
  const { status, score, moves, deal } = game;
  const date = dateTold(say, deal.date ?? localDate(Date.parse(game.created_at)));
  const values = { date, score, moves, time: duration(say, timePlayed(game)) };
  const text = joined(
    say(status === "won" ? "share.won" : "share.lost", values),
    isPractice(game) ? say("state.unranked") : Boolean(streak) && say("share.streak", { streak }),
    // A query or a fragment may hold a token. Any other address than the web's is this device's own.
    location.protocol.startsWith("http") && location.origin + location.pathname,
  );
  try {
    await navigator.share({ text });
    return null;
  } catch (error) {
    if ((error as Error).name === "AbortError") return null; // the player closed the sheet
  }
  try {
    await navigator.clipboard.writeText(text);
    return say("share.copied");
  } catch {
    return text;
  }
}
