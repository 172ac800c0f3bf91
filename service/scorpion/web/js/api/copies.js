// Practice copies of a finished game, on which the server plays out what might have been.
import { act, gamePath, get, getAll } from "./http.js";

/** A new anonymous game with the same cards, played as `game` was up to `version`, and then through `more`. */
export async function copyOf(game, version, more = []) {
  const { number, deck } = game.deal;
  const deal = number ? { kind: "numbered", number } : { kind: "custom", deck };
  const [history, limits] = await Promise.all([getAll(`${gamePath(game.id)}/history`), get("/limits")]);
  const actions = [...history.slice(0, version).map((entry) => entry.action), ...more];
  let copy = await act("/games", { ...game.rules, deal }, { token: null });
  while (actions.length) {
    copy = await act(`${gamePath(copy.id)}/actions`, { actions: actions.splice(0, limits.batch_actions) });
  }
  return copy;
}
