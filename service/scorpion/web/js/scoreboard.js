// The game's name and figures.

import { variantName } from "./api/catalogue.js";
import { byId, fill } from "./dom.js";
import { timePlayed } from "./time.js";
import { dealName, duration } from "./words.js";

let ticking;

/** `standing` says how the game is being played or seen, such as "Ranked". */
export function showScoreboard(game, standing, { timed = true } = {}) {
  fill(byId("title"), variantName(game));
  fill(byId("subtitle"), [standing, dealName(game)].filter(Boolean).join(" · "));
  fill(byId("score"), game.score);
  fill(byId("moves"), game.moves);
  const tick = () => fill(byId("time"), timed || game.finished_at ? duration(timePlayed(game)) : "–");
  clearInterval(ticking);
  ticking = setInterval(tick, 1000);
  tick();
}
