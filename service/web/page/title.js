// The name of the game on the table.
import { variantName } from "./api/catalogue.js";
import { byId, fill } from "./dom.js";
import { dealName } from "./words.js";

/** `standing` says how the game is being played or seen, such as "Ranked". The game may be null. */
export function showTitle(game, standing) {
  fill(byId("title"), game ? variantName(game) : "Scorpion");
  fill(byId("subtitle"), game ? [standing, dealName(game)].filter(Boolean).join(" · ") : "Solitaire");
}
