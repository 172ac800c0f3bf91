// Choosing a leaderboard.
import { catalogue, optionName, rulesFrom } from "../api/catalogue.js";
import { fill, h } from "../dom.js";
import { mayChooseName } from "../player/account.js";
import { LEVELS } from "../words.js";
import { board } from "./board.js";
import { openDialog } from "./dialog.js";
import { choices, dropDown, named } from "./fields.js";

const METRICS = named({ best_game: "Best game", wins: "Most wins", win_rate: "Win rate" });

export function openLeaderboards(app) {
  const { body } = openDialog("Leaderboards", "wide");
  const { game } = app.table;
  const deal = game?.deal.kind === "random" ? "random" : (game?.deal.difficulty ?? "winnable");
  const query = { ...rulesFrom(game?.rules), deal, period: "all", kind: "human", play: "any" };
  const rows = h("div");
  let metric = "best_game";

  function show(chosen = metric) {
    metric = chosen;
    const cards = query.deal in LEVELS ? { deal: "winnable", difficulty: query.deal } : {};
    const apart =
      query.deal === "winnable" &&
      "Easy, Medium and Hard games have boards of their own: choose a level under Cards.";
    fill(
      rows,
      apart && h("p", { class: "muted" }, apart),
      board({ metric, ...query, ...cards }, { replays: true }),
    );
  }

  const filter = (label, name, options) =>
    dropDown(label, options, query[name], (id) => {
      query[name] = id;
      show();
    });
  const usual = [
    filter("Variant", "variant", catalogue.variants),
    filter("Cards", "deal", named({ winnable: "Winnable", ...LEVELS, random: "Random" })),
    filter(
      "Period",
      "period",
      named({ all: "All time", month: "This month", week: "This week", day: "Today" }),
    ),
  ];
  const more = [
    filter("Players", "kind", named({ human: "People", bot: "Bots" })),
    filter("Undo, hints", "play", named({ any: "Allowed", clean: "None" })),
    Object.entries(catalogue.options).map(([option, values]) => filter(optionName(option), option, values)),
  ];
  fill(
    body,
    choices("Board", METRICS, metric, show, { unlabelled: true }),
    h("div", { class: "filters" }, usual),
    h("details", {}, h("summary", {}, "More filters"), h("div", { class: "filters" }, more)),
    rows,
    mayChooseName() && h("p", { class: "muted" }, "Guests are not listed. Choose a name under Profile."),
  );
  show();
}
