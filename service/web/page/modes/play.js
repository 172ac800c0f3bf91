// The player's own game on the table, and the questions that the page asks about it.
import { variantName } from "../api/catalogue.js";
import { confirm } from "../dialogs/dialog.js";
import { element, view } from "../table.js";
import { showTitle } from "../title.js";
import { dealName, standingOf } from "../words.js";

/** Passes on its Play's "change", "end" and "rejected". */
export class Playing extends EventTarget {
  /** Null while the table shows somebody else's game, or a replay. */
  current = null;
  /** The one that it was opened with. Another tab may have signed in since. */
  token = null;
  #onTable = new AbortController();
  /** Aborts when the game ends or leaves the table, which withdraws any question about it. */
  #inPlay = new AbortController();

  get game() {
    return this.current?.game ?? null;
  }

  get accepting() {
    return view.commands.accepting;
  }

  open(play, token) {
    this.close();
    this.token = token;
    [this.#onTable, this.#inPlay] = [new AbortController(), new AbortController()];
    const { signal } = this.#onTable;
    this.current = element.play = play;
    showTitle(play.game, standingOf(play.game));
    view.notices.narrate(`${variantName(play.game)}. ${dealName(play.game)}.`);
    play.addEventListener("end", () => this.#inPlay.abort(), { signal });
    for (const type of ["change", "end", "rejected"])
      play.addEventListener(type, ({ detail }) => this.dispatchEvent(new CustomEvent(type, { detail })), {
        signal,
      });
    this.dispatchEvent(new Event("change"));
  }

  close() {
    this.#onTable.abort();
    this.#inPlay.abort();
    if (this.current) view.retire(this.current);
    this.current = element.play = null;
  }

  restart = async () => {
    if (!view.commands.mayAssist) return view.commands.restart(); // which says why not
    if (!this.game.moves) return;
    if (await this.#isSure("Restart this deal?", "The cards go back to how they were dealt.", "Restart"))
      view.commands.restart();
  };

  resign = async () => {
    if (this.accepting && (await this.#isSure("Give up this game?", costOfResigning(this.game), "Give up")))
      view.commands.resign();
  };

  #isSure(question, detail, label) {
    return confirm(question, detail, label, { signal: this.#inPlay.signal });
  }
}

function costOfResigning({ deal, ranked }) {
  if (deal.kind === "tournament") return "The round ends with the score that it has now.";
  return ranked ? "It counts as a loss." : "It is not ranked, so nothing is counted.";
}
