// Playing: sends what the player does to the server, and shows what comes back.

import { variantName } from "../api/catalogue.js";
import { follow } from "../api/events.js";
import { act, call, gamePath, get } from "../api/http.js";
import { confirm } from "../dialogs/dialog.js";
import { button } from "../dom.js";
import { progressTold } from "../narration.js";
import { banner, complain, hush, narrate, toast } from "../notices.js";
import { showScoreboard } from "../scoreboard.js";
import { hintTold } from "../sentences.js";
import { shake } from "../table/motion.js";
import { cardName, dealName, standingOf } from "../words.js";
import { ActionQueue } from "./action-queue.js";

const isStale = (problem) => ["stale_version", "game_over"].includes(problem.code);

/**
 * Fires "game" after each version is shown, "end" when the game ends before the player's eyes, and
 * "gone" when the server has it no longer.
 */
export class Play extends EventTarget {
  /** Null while the table shows somebody else's game, or a replay. */
  game = null;
  #table;
  #queue;
  #hinting = false;
  /** Aborts when the game ends or leaves the table, which withdraws any question about it. */
  #inPlay = new AbortController();

  constructor(table) {
    super();
    this.#table = table;
  }

  get accepting() {
    return this.game !== null && !this.game.end_reason;
  }

  /** A tournament's game ends when it is stuck only if the tournament forbids assists. */
  get mayAssist() {
    return this.accepting && !(this.game.deal.kind === "tournament" && this.game.on_stuck === "end");
  }

  get sending() {
    return this.#queue?.sending ?? null;
  }

  open(game) {
    this.close();
    this.#inPlay = new AbortController();
    this.#queue = new ActionQueue({
      send: (action) => this.#send(game.id, action),
      onTrouble: (trouble) => this.game?.id === game.id && this.#tellOf(trouble),
    });
    this.#show(game);
    narrate(`${variantName(game)}. ${dealName(game)}.`);
    if (game.end_reason) return;
    // The same game may be open in another tab, or on another device.
    const stop = follow(game.id, {
      onGame: (latest) => this.#receive(latest),
      onLost: (problem) => this.#noteIfGone(problem),
    });
    this.#inPlay.signal.addEventListener("abort", stop);
  }

  close() {
    this.#inPlay.abort();
    this.game = null;
    this.#table.marks.show(null);
    this.#table.root.classList.remove("playable");
    banner();
  }

  /** With no column, the card goes where the hint points, else wherever the server finds for it. */
  move(card, to) {
    const hinted = this.#table.marks.action;
    const body = { card, to: to ?? (hinted?.card === card ? hinted.to : undefined) };
    return this.#act("moves", cardName(card), body);
  }

  deal = () => this.#act("deal", "Deal");
  undo = () => this.#act("undo", "Undo");
  redo = () => this.#act("redo", "Redo");

  restart = async () => {
    if (!this.mayAssist || !this.game.moves) return;
    await this.#actIfSure(
      "restart",
      "Restart",
      "Restart this deal?",
      "The cards go back to how they were dealt.",
    );
  };

  resign = async () => {
    if (!this.accepting) return;
    await this.#actIfSure("resign", "Give up", "Give up this game?", costOfResigning(this.game));
  };

  /** Resolves to the action that was hinted, if any. */
  hint = async () => {
    if (this.#hinting) return null;
    this.#hinting = true;
    await this.#queue?.emptied;
    const action = this.accepting ? await this.#askForHint(this.game) : null;
    this.#hinting = false;
    return action;
  };

  async #askForHint({ id, version }) {
    try {
      const hint = await call("POST", `${gamePath(id)}/hint`, { body: { version }, repeatable: true });
      if (this.game?.id !== id || this.game.version !== hint.version) return null;
      this.#showHint(hint);
      return hint.action;
    } catch (problem) {
      // Where the game has moved on, the hint is simply no longer wanted.
      if (this.game?.id === id && this.game.version === version) this.#tellOf({ dropped: [], problem });
      return null;
    }
  }

  #showHint(hint) {
    const hopeless = hint.win_chance === 0;
    const waysOut =
      hopeless && this.game.can_undo ? [button("Undo", this.undo), button("Restart", this.restart)] : [];
    const text = hopeless ? `The hints see no chance of a win from here. ${hintTold(hint)}` : hintTold(hint);
    toast(text, "hint", { buttons: waysOut, lasting: true });
    this.#table.marks.show(hint.action);
  }

  async #actIfSure(route, name, question, detail) {
    if (await confirm(question, detail, name, { signal: this.#inPlay.signal })) await this.#act(route, name);
  }

  #act(route, name, body = {}) {
    if (!this.accepting) return this.#table.redraw();
    if (!this.sending) hush();
    return this.#queue.add({ route, name, body, seen: this.game.version });
  }

  async #send(id, { route, body, version }) {
    const game = await act(`${gamePath(id)}/${route}`, { ...body, version }, { patient: true });
    this.#receive(game);
    return game;
  }

  #tellOf({ dropped, failed, problem }) {
    this.#table.redraw();
    if (problem && this.#noteIfGone(problem)) return;
    let cause = problem?.message ?? "The server was slow to answer.";
    let unmade = dropped;
    if (problem && isStale(problem)) {
      get(gamePath(this.game.id)).then((game) => this.#receive(game), complain);
      cause = "This game has moved on in another window.";
      unmade = failed ? [failed, ...dropped] : dropped;
    } else if (failed && !problem.refused) cause += ` Not confirmed: ${failed.name}.`;
    else for (const { element } of this.#table.pileFrom(failed?.body.card)) shake(element);

    const names = new Set(unmade.map(({ name, repeats }) => (repeats ? `${name} again` : name)));
    const text = names.size ? `${cause} Not made: ${[...names].join(", ")}.` : cause;
    toast(text, "refusal", { lasting: names.size > 0 });
  }

  #noteIfGone({ code }) {
    return code === "not_found" && this.dispatchEvent(new Event("gone"));
  }

  // Each version comes twice, as a reply and as an event, in either order.
  async #receive(game) {
    if (game.id !== this.game?.id || game.version <= this.game.version) return;
    hush("hint");
    const ownAction = this.sending?.version === game.version - 1 ? this.sending.route : undefined;
    narrate(progressTold(this.game, game, ownAction));
    if (game.end_reason) this.#inPlay.abort();
    await this.#show(game);
    if (game.end_reason && this.game === game) this.dispatchEvent(new Event("end"));
  }

  #show(game) {
    this.game = game;
    this.#table.marks.show(null);
    this.#table.root.classList.toggle("playable", this.accepting);
    showScoreboard(game, standingOf(game));
    const shown = this.#table.show(game);
    this.dispatchEvent(new Event("game"));
    return shown;
  }
}

function costOfResigning({ deal, ranked }) {
  if (deal.kind === "tournament") return "The round ends with the score that it has now.";
  return ranked ? "It counts as a loss." : "It is not ranked, so nothing is counted.";
}
