// What is on the table. The address always names it, so that reload, Back and each tab keep their own.
import { isOutage } from "../client/errors.ts";
import { connection } from "./api/connection.js";
import { act, afterOutage, client, credentials, gamePath, get, unless } from "./api/http.js";
import { closeDialogs, topDialog } from "./dialogs/dialog.js";
import { joinByLink } from "./dialogs/joining.js";
import { openTournament } from "./dialogs/tournament.js";
import { openWall } from "./dialogs/wall.js";
import { button, byId, fill } from "./dom.js";
import { currentPlace, pushPlace, replacePlace } from "./links.js";
import { askToLeave, gameToResume, inProgress, keepAsOwn, mayPlay, ownGame } from "./modes/own-game.js";
import { Playing } from "./modes/play.js";
import { loadLine, replay } from "./modes/replay.js";
import { playerName, watch } from "./modes/watch.js";
import { banner, complain, toast, withUnsent } from "./notices.js";
import { view } from "./table.js";
import { showTitle } from "./title.js";

export class App {
  table = view.table;
  play = new Playing();
  #stopViewing = () => {};
  /** Counts changes of place, so that a slow load does not replace what the player went to meanwhile. */
  #navigations = 0;
  /** The game that "My game" returns to in this tab. Each step of the tab's history keeps it. */
  #ownId = null;

  constructor() {
    this.play.addEventListener("change", () => keepAsOwn(this.play.game));
  }

  /** Goes to a place, such as `{replay: id, at}`; without one, to the player's own game. */
  go(place = {}) {
    pushPlace(place, { own: this.#ownId });
    return this.followLink();
  }

  /** Goes to the player's own game, from a place that is not worth coming back to. */
  goHome(place = {}) {
    replacePlace(place);
    return this.followLink();
  }

  /** A `newcomer` has no game to look for. */
  async followLink(newcomer = false) {
    const place = currentPlace();
    const navigation = ++this.#navigations;
    this.#ownId = history.state?.own ?? this.#ownId;
    closeDialogs();
    try {
      const show = await this.#prepare(place, newcomer);
      if (navigation !== this.#navigations) return;
      await show();
      if (place.tournament && navigation === this.#navigations) openTournament(this, place.tournament);
    } catch (problem) {
      if (navigation === this.#navigations) await this.#recover(problem, place);
    }
  }

  /** Plays a game that exists. Resolves to whether the player agreed to leave the one in progress. */
  resume(game) {
    return this.start(() => get(gamePath(game.id)), game.id);
  }

  /** Plays the game that `obtain` resolves to. Resolves to whether it did. */
  async start(obtain, id = null) {
    const old = this.play.game ?? (await ownGame(this.#ownId));
    const leaving = old && old.id !== id && inProgress(old);
    const fate = leaving && (await askToLeave(old));
    if (leaving && !fate) return false;

    // The new game comes first: if it is refused, the old one is still there.
    const [navigation, { current, game: playing }] = [this.#navigations, this.play];
    const game = await obtain();
    if (navigation !== this.#navigations || playing?.version !== this.play.game?.version) {
      toast("Your new game is ready.", "plain", { buttons: [button("Play it", () => this.resume(game))] });
      return false;
    }
    this.#navigations++;
    const left = leaving && game.id !== old.id;
    await this.#playGame(game, left && fate === "keep" && old, () => {
      closeDialogs();
      if (game.id !== playing?.id) pushPlace({ game: game.id });
    });
    if (left && fate === "resign") {
      await current?.saved();
      await act(`${gamePath(old.id)}/resign`)
        .then(() => toast("Your other game has been given up."), unless(409))
        .catch(complain);
    }
    return true;
  }

  /** Loads what a place needs, and returns the function that shows it. */
  async #prepare(place, newcomer) {
    if (place.board) return () => this.#view(() => openWall(place, () => this.go()));
    if (place.join || place.pair) {
      replacePlace({});
      const welcome = await joinByLink(place);
      const game = await gameToResume(welcome ? null : this.#ownId);
      return async () => {
        await this.#playGame(game);
        if (welcome) toast(welcome);
      };
    }
    const id = place.watch ?? place.replay ?? place.game;
    const game = id ? await get(gamePath(id)) : await gameToResume(this.#ownId, newcomer);
    if (place.replay) {
      const line = await loadLine(game, place);
      return () => this.#view(() => replay(this, line, place));
    }
    if (place.watch || !mayPlay(game)) {
      const name = await playerName(game);
      return async () => {
        const play = await client().watch(game);
        this.#view(() => watch(this, play, name));
      };
    }
    // A step of the history that has no state is a link from elsewhere, not a reload or Back.
    return id && !history.state ? this.#prepareLinkedGame(game) : () => this.#playGame(game);
  }

  async #prepareLinkedGame(game) {
    const old = await ownGame(this.#ownId);
    if (!old || old.id === game.id || !inProgress(old)) return () => this.#playGame(game);
    const leave = await askToLeave(old, { mayResign: false });
    return () => (leave ? this.#playGame(game, old) : this.#playGame(old));
  }

  /** A place that may yet open stays in the address, to be tried again. Any other gives way to the player's game. */
  async #recover(problem, { tournament, ...place }) {
    const isEarly = problem.detailCode === "game_is_secret";
    const isOwn = Object.keys(place).length === 0;
    if (isEarly || isOwn || problem.refused === false || problem.status === 429) {
      this.#clear();
      view.table.empty();
      showTitle(null);
      fill(byId("tools"));
      banner(
        [withUnsent(problem.message), isEarly && " Keep this link until then."],
        button("Try again", () => this.goHome({ tournament, ...place })),
        !isOwn && button("My game", () => this.go()),
      );
      if (isOutage(problem)) this.#retryAfterOutage();
      return;
    }
    await this.goHome({ tournament });
    complain(problem);
  }

  async #retryAfterOutage() {
    const navigation = this.#navigations;
    do await afterOutage();
    while (topDialog()); // following the link would close it
    if (navigation === this.#navigations) this.followLink();
  }

  /** `left` is a game in progress that made way for this one. `onReady` runs just before it shows. */
  async #playGame(game, left, onReady = () => {}) {
    const navigation = this.#navigations;
    const token = credentials.token();
    const play = await connection.waitFor(client(token).open(game, { local: true, live: true }));
    if (navigation !== this.#navigations) return view.retire(play);
    onReady();
    this.#clear();
    this.#ownId = game.id;
    replacePlace({ game: game.id }, { own: game.id });
    this.play.open(play, token);
    if (!left) return;
    const back = button("Back to it", () => this.go({ game: left.id }));
    toast("Your other game is kept.", "plain", { buttons: [back] });
  }

  #view(start) {
    this.#clear();
    replacePlace(currentPlace(), { own: this.#ownId });
    this.#stopViewing = start();
  }

  #clear() {
    this.#stopViewing();
    this.#stopViewing = () => {};
    this.play.close();
  }
}
