// The name of the game on the table.
import { variantName } from "./api/catalogue.js";
import { byId, fill } from "./dom.js";
import { dealName } from "./words.js";

/** `standing` says how the game is being played or seen, such as "Ranked". */
export function showTitle(game, standing) {
  fill(byId("title"), variantName(game));
  fill(byId("subtitle"), [standing, dealName(game)].filter(Boolean).join(" · "));
}
