// Playing: sends what the player does to the server, and shows what comes back.
import { follow } from "../api/events.js";
import { act, call, gamePath, get } from "../api/http.js";
import { confirm } from "../dialogs/dialog.js";
import { banner, complain, hush, narrate, toast } from "../notices.js";
import { me } from "../player/account.js";
import { showScoreboard } from "../scoreboard.js";
import { HintMarks } from "../table/hint.js";
import { shake } from "../table/motion.js";
import { changesTold, dealName, hintTold, variantName } from "../words.js";

const MOST_WAITING = 4; // while the connection is down, taps must not pile up

/**
 * Fires "game" after each version is shown, "end" when the game ends before the player's eyes, and
 * "gone" when the server has it no longer.
 */
export class Play extends EventTarget {
  /** Null while the table shows somebody else's game, or a replay. */
  game = null;
  #table;
  #hint;
  #unfollow = () => {};
  #turn = Promise.resolve();
  #waiting = 0;

  constructor(table) {
    super();
    this.#table = table;
    this.#hint = new HintMarks(table);
  }

  get accepting() {
    return this.game !== null && !this.game.end_reason;
  }

  open(game) {
    this.close();
    this.#show(game);
    narrate(`${variantName(game)}. ${dealName(game)}.`);
    // The same game may be open in another tab, or on another device.
    if (game.end_reason) return;
    this.#unfollow = follow(
      game.id,
      (latest) => this.#receive(latest),
      (problem) => this.#noteIfGone(problem),
    );
  }

  close() {
    this.#unfollow();
    this.game = null;
    this.#hint.show(null);
    this.#table.root.classList.remove("playable");
    hush("hint");
    banner();
  }

  /** With no column, the card goes where the hint points, else wherever the server finds for it. */
  move(card, to) {
    const hinted = this.#hint.action;
    return this.#act("moves", { card, to: to ?? (hinted?.card === card ? hinted.to : undefined) });
  }

  deal = () => this.#act("deal");
  undo = () => this.#act("undo");
  redo = () => this.#act("redo");

  restart = async () => {
    if (!this.accepting || !this.game.moves) return;
    if (await confirm("Restart this deal?", "The cards go back to how they were dealt.", "Restart")) {
      await this.#act("restart");
    }
  };

  resign = async () => {
    if (!this.accepting) return;
    const cost = this.game.ranked ? "It counts as a loss." : "It is not ranked, so nothing is counted.";
    if (await confirm("Give up this game?", cost, "Give up")) await this.#act("resign");
  };

  /** Resolves to the action that was hinted, if any. */
  hint = () =>
    this.#inTurn(async ({ id, version }) => {
      const hint = await call("POST", `${gamePath(id)}/hint`, { body: { version }, repeatable: true });
      if (this.game?.id !== id || this.game.version !== hint.version) return null;
      this.#hint.show(hint.action);
      toast(hintTold(hint), "hint");
      return hint.action;
    });

  #act(route, body = {}) {
    return this.#inTurn(async ({ id, version }) => {
      this.#receive(await act(`${gamePath(id)}/${route}`, { ...body, version }));
    }, body.card);
  }

  /** Requests go one at a time, each with the version that the one before led to. */
  #inTurn(request, card) {
    const id = this.game?.id;
    if (!this.accepting || this.#waiting >= MOST_WAITING) return this.#table.redraw({ gliding: true });
    this.#waiting++;
    this.#turn = this.#turn
      .then(() => (this.accepting && this.game.id === id ? request(this.game) : null))
      .catch((problem) => this.game?.id === id && this.#refused(problem, card))
      .finally(() => this.#waiting--);
    return this.#turn;
  }

  async #refused(problem, card) {
    this.#table.redraw({ gliding: true });
    if (problem.code === "stale_version" || problem.code === "game_over") {
      await get(gamePath(this.game.id)).then((game) => this.#receive(game), complain);
      return toast("This game has moved on in another window. Here it is as it stands.");
    }
    if (this.#noteIfGone(problem)) return;
    for (const { element } of this.#table.pileFrom(card)) shake(element);
    complain(problem);
  }

  #noteIfGone({ code }) {
    return code === "not_found" && this.dispatchEvent(new Event("gone"));
  }

  // Each version comes twice, as a reply and as an event, in either order.
  async #receive(game) {
    if (game.id !== this.game?.id || game.version <= this.game.version) return;
    hush();
    const standing = game.status === "stuck" ? " No useful move remains." : "";
    narrate(
      changesTold(game.changes) + standing + (game.reserve.can_deal ? " The reserve can be dealt." : ""),
    );
    await this.#show(game);
    if (game.end_reason && this.game === game) this.dispatchEvent(new Event("end"));
  }

  #show(game) {
    this.game = game;
    this.#hint.show(null);
    this.#table.root.classList.toggle("playable", this.accepting);
    showScoreboard(game, game.ranked ? "Ranked" : me() && "Practice");
    this.dispatchEvent(new Event("game"));
    return this.#table.show(game);
  }
}
