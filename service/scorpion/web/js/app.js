// What is on the table: the player's own game, or what a link's fragment names.
import { gamePath, get } from "./api/http.js";
import { offerToJoin } from "./dialogs/sign-up.js";
import { button, byId } from "./dom.js";
import { forgetLink, linkTo, placeInLink } from "./links.js";
import { gameToResume, keepAsOwn, mayPlay, startGame } from "./modes/own-game.js";
import { Play } from "./modes/play.js";
import { replay } from "./modes/replay.js";
import { playerName, watch } from "./modes/watch.js";
import { banner, complain, toast } from "./notices.js";
import { Table } from "./table/table.js";

export class App {
  table = new Table(byId("table"));
  play = new Play(this.table);
  #stopViewing = () => {};
  #visit = 0;

  /** `{watch: id}`, `{replay: id, at, playing}`, or nothing for the player's own game. */
  go(place) {
    history.pushState(null, "", place ? linkTo(place) : "/");
    return this.followLink();
  }

  async followLink() {
    const place = placeInLink();
    const visit = ++this.#visit;
    try {
      const show = await this.#prepare(place);
      if (visit === this.#visit) show();
    } catch (problem) {
      if (visit !== this.#visit) return;
      if (!Object.keys(place).length)
        return banner(
          problem.message,
          button("Try again", () => this.followLink()),
        );
      forgetLink();
      await this.followLink();
      complain(problem);
    }
  }

  /** Resolves to whether a game was started. */
  start(order) {
    return startGame(order, this.play.game, (game) => this.resume(game));
  }

  resume(game) {
    this.#visit++;
    this.#stopViewing();
    forgetLink();
    keepAsOwn(game);
    this.play.open(game);
  }

  /** Loads what a place needs, and returns the function that shows it. */
  async #prepare(place) {
    if (place.join) {
      forgetLink();
      await offerToJoin(place.join);
    }
    const id = place.watch ?? place.replay ?? place.game;
    const game = id ? await get(gamePath(id)) : await gameToResume();
    if (place.replay) {
      const from = Math.trunc(Number(place.at)) || 0;
      return () =>
        this.#view(() => replay(this, game, from, { playing: "playing" in place || !place.at }), place);
    }
    if (!place.watch && mayPlay(game)) return () => this.resume(game);
    const name = await playerName(game);
    return () => this.#view(() => watch(this, game, name), place);
  }

  #view(start, place) {
    this.#stopViewing();
    this.play.close();
    this.#stopViewing = start();
    if (place.at && !("playing" in place)) toast("Step forward to see the move that was played from here.");
  }
}
