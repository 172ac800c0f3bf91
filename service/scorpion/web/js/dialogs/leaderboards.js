// Choosing a leaderboard.
import { catalogue, optionName, rulesFrom } from "../api/catalogue.js";
import { fill, h } from "../dom.js";
import { board } from "./board.js";
import { openDialog, panel } from "./dialog.js";
import { choices, dropDown, named } from "./fields.js";

const METRICS = named({ best_game: "Best game", wins: "Most wins", win_rate: "Win rate" });

export function openLeaderboards(app) {
  const { body, close } = openDialog("Leaderboards", "wide");
  const { game } = app.table;
  const deal = game?.deal.kind === "random" ? "random" : "winnable";
  const query = { ...rulesFrom(game?.rules), deal, period: "all", kind: "human", play: "any" };
  const rows = panel();
  let metric = "best_game";

  function replay(id) {
    close();
    app.go({ replay: id });
  }

  function show(chosen = metric) {
    metric = chosen;
    rows.load(() => board(`/leaderboards/${metric}`, { ...query, limit: 50 }, replay));
  }

  const filter = (label, name, options) =>
    dropDown(label, options, query[name], (id) => {
      query[name] = id;
      show();
    });
  const usual = [
    filter("Variant", "variant", catalogue.variants),
    filter("Cards", "deal", named({ winnable: "Winnable", random: "Random" })),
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
  );
  show();
}
