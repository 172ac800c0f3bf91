// What a player can ask of the game on the table, by pointer, key or button.
import type { ScorpionError } from "../client/errors.ts";
import type { Play } from "../client/play.ts";
import type { Action, Game, Hint } from "../client/types.ts";
import type { Content } from "./dom.ts";
import type { HintMarks } from "./hint.ts";
import { shake } from "./motion.ts";
import type { Notices } from "./notices.ts";
import { hintTold, joined, problemTold } from "./sentences.ts";
import type { Table } from "./table.ts";
import type { Say } from "./words.ts";

/** What commands need of the View. */
interface Stage {
  readonly play: Play | null;
  readonly slow: boolean;
  readonly say: Say;
  readonly table: Table;
  readonly marks: HintMarks;
  readonly notices: Notices;
  offer(situation: "hopeless", game: Game): Content[];
  stepByStep(act: () => void): void;
}

export class Commands {
  /** The action that is being made at this moment. */
  making: string | undefined;
  readonly #view: Stage;
  #hinting = false;
  /** The game as it stood when an action was made that only the server's reply can show. */
  #awaited: Game | null = null;

  constructor(view: Stage) {
    this.#view = view;
  }

  get accepting(): boolean {
    const { play } = this.#view;
    return play !== null && !play.watching && !play.game.end_reason;
  }

  get mayAssist(): boolean {
    return this.accepting && Boolean(this.#view.play?.game.assists_allowed);
  }

  /** With no column, the card goes where the hint points, else wherever it fits. */
  move(card: string, to?: number): void {
    const { table, marks } = this.#view;
    const hinted = marks.action;
    const column = to ?? (hinted?.type === "move" && hinted.card === card ? hinted.to : undefined);
    if (this.#act("move", (play) => play.move(card, column)) === "refused")
      for (const { element } of table.pileFrom(card)) shake(element);
  }

  deal = () => this.#act("deal");
  undo = () => this.#act("undo");
  redo = () => this.#act("redo");
  restart = () => this.#act("restart");
  resign = () => this.#act("resign");
  finish = () => this.#act("finish", (play) => this.#view.stepByStep(() => play.finish()));

  /** Resolves to the action that was hinted, if any. */
  hint = async (): Promise<Hint["action"]> => {
    const { play, marks, notices, say } = this.#view;
    if (!play || !this.accepting || this.#hinting) return null;
    // A hint that came after the player had played on would count against them unseen.
    if (play.problem) {
      notices.toast(problemTold(say, play.problem), "refusal");
      return null;
    }
    this.#hinting = true;
    try {
      const hint = await play.hint();
      if (this.#view.play !== play || play.game.version !== hint.version) return null;
      const hopeless = hint.win_chance === 0;
      // With no useful move, the banner already says so, and what is left to do.
      const inBanner = !hint.action || hint.reason_code === "deals_when_stuck";
      const told = joined(hopeless && say("hint.hopeless"), !inBanner && hintTold(say, hint));
      const buttons = hopeless && hint.action ? this.#view.offer("hopeless", play.game) : [];
      if (told) notices.toast(told, "hint", { buttons, lasting: true });
      else notices.narrate(hintTold(say, hint));
      marks.show(hint.action);
      return hint.action;
    } catch (error) {
      const { problem } = error as ScorpionError;
      // Where the game has moved on, the hint is simply no longer wanted.
      const wanted =
        this.#view.play === play && !["closed", "stale_version", "game_over"].includes(problem.code);
      if (wanted) notices.toast(problemTold(say, problem), "refusal");
      return null;
    } finally {
      this.#hinting = false;
    }
  };

  #act(
    type: Action["type"] | "finish",
    action = (play: Play) => play[type as "deal"](),
  ): "made" | "refused" | "ignored" {
    const { play, notices, say, slow } = this.#view;
    if (!play || !this.accepting) return "ignored";
    // While the table cannot show what was last asked, more presses are only impatience.
    const behind =
      play.pending > 0 && this.#awaited?.id === play.game.id && this.#awaited.version === play.game.version;
    if (behind && slow) {
      notices.toast(say("link.behind"), "refusal");
      return "ignored";
    }
    notices.hush();
    const before = play.game;
    try {
      this.making = type;
      action(play);
    } catch (error) {
      notices.toast(problemTold(say, (error as ScorpionError).problem), "refusal");
      return "refused";
    } finally {
      this.making = undefined;
    }
    this.#awaited = play.game === before ? before : null;
    return "made";
  }
}
