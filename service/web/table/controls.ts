// The element's own buttons, and its way from one game to the next.
import { isFinal, isOutage } from "../client/errors.ts";
import { isCompetitive } from "../client/rules.ts";
import { now } from "../client/time.ts";
import type { Game, Problem } from "../client/types.ts";
import type { Dealer, Scene } from "./dealer.ts";
import { button, type Content, fill, h, tool } from "./dom.ts";
import { activeElementNear } from "./focus.ts";
import { SLOW_MS } from "./notices.ts";
import { type Hands, resultPanel, startPanel } from "./panels.ts";
import { failureTold, joined, problemIn } from "./sentences.ts";
import type { Result, Stage } from "./stage.ts";
import type { Situation, View } from "./view.ts";
import { dateTold } from "./words.ts";

const RETRY_MS = 5000;

export interface Seat {
  /** Null while the host chooses the games. */
  dealer: Dealer | null;
  show(play: Scene["play"]): void;
  report(problem: Problem): void;
  announce(result: Result): void;
}

export class Controls {
  readonly root: HTMLElement;
  readonly #view: View;
  readonly #seat: Seat;
  readonly #panel = h("div", { id: "panel" });
  readonly #tools: Record<"new" | "resign" | "undo" | "hint" | "finish", HTMLButtonElement>;
  #stage: Stage | undefined;
  /** When to ask the server again, since the stage will have passed, or the server could not be reached. */
  #until: number | undefined;
  /** By the device's clock, since the first reply may set the server's far back. */
  #restsUntil = 0;
  /** The dealer that a scene is awaited from. */
  #loading: Dealer | null = null;
  #showsFailure = false;

  readonly #hands: Hands = {
    start: (start) => this.#load((dealer) => dealer.next(start)),
    lead: (stage) => this.#set({ play: null, stage }),
    turnTo: (date) => this.#load((dealer) => dealer.turnTo(date)),
    name: async (name) => {
      await this.#seat.dealer?.nameGuest(name);
      await (this.#view.play ? this.conclude() : this.begin());
    },
  };

  /** Its clock stops when `signal` aborts. */
  constructor(view: View, seat: Seat, signal: AbortSignal) {
    const { say, commands } = view;
    this.#view = view;
    this.#seat = seat;
    this.#tools = {
      new: tool("new", say("new"), () => this.newGame(), "N"),
      resign: tool("resign", say("resign"), () => this.#askToResign()),
      undo: tool("undo", say("undo"), commands.undo, "U"),
      hint: tool("hint", say("hint"), commands.hint, "H"),
      finish: tool("finish", say("finish"), commands.finish, "F"),
    };
    const group = { role: "group", "aria-label": say("label.controls") };
    this.root = h("div", { id: "controls", part: "controls", ...group }, Object.values(this.#tools));
    view.root.append(this.#panel, this.root);
    view.keys.letters.N = () => this.root.hidden || this.newGame();
    view.offer = (situation, game) => this.#offer(situation, game);
    // Not one long timer, which would be late in a tab that has slept.
    const ticking = setInterval(() => this.#moveOnIfDue(), 1000);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  update(): void {
    const [{ play, commands }, tools, { dealer }] = [this.#view, this.#tools, this.#seat];
    if (!dealer) this.#draw(undefined);
    tools.new.hidden = !dealer?.dealsAgain || dealer.counts;
    tools.resign.hidden = !dealer?.counts;
    tools.resign.disabled = !commands.accepting;
    tools.undo.hidden = tools.hint.hidden = tools.finish.hidden = Boolean(play?.watching);
    tools.undo.disabled = !commands.accepting || !play?.game.can_undo;
    tools.hint.disabled = !commands.mayAssist;
    tools.finish.disabled = !play?.canFinish;
    tools.finish.classList.toggle("ready", !tools.finish.disabled);
  }

  /** Shows the dealer's first game, or where the player stands. */
  begin(): Promise<boolean> {
    return this.#load((dealer) => dealer.first(), true);
  }

  /** Shows the result, if the game on the table counts and is over. */
  async conclude(): Promise<void> {
    const { play } = this.#view;
    if (this.#seat.dealer?.counts && play?.game.end_reason)
      await this.#load((dealer) => dealer.after(play), true);
  }

  /** Where games count, it is one step: to give up, to the next `start`, or to press that. */
  newGame(): void {
    const [{ play, commands }, { dealer }, stage] = [this.#view, this.#seat, this.#stage];
    if (stage?.state === "start") this.#hands.start?.(stage);
    else if (stage?.state === "result" && stage.next) this.#hands.lead?.(stage.next.start);
    else if (!play) this.begin();
    else if (dealer?.counts && commands.accepting) this.#askToResign();
    else if (dealer?.dealsAgain && !dealer.counts) this.#dealAnother(play.game);
  }

  /** Tells the player and the host why there is no game. */
  fail(error: unknown, retry?: () => void): void {
    const [{ notices, say }, problem] = [this.#view, problemIn(error)];
    const buttons = retry && !isFinal(problem) ? [button(say("try_again"), retry)] : [];
    notices.toast(this.#withUnsent(failureTold(say, problem)), "refusal", { buttons, lasting: true });
    this.#showsFailure = true;
    this.#seat.report(problem);
  }

  #withUnsent(told: string): string {
    const fate = !this.#view.play && this.#seat.dealer?.fateOfUnsent;
    return joined(told, fate && this.#view.say(fate));
  }

  async #dealAnother(left: Game): Promise<void> {
    const { notices, say } = this.#view;
    if (!(await this.#load((dealer) => dealer.next())) || left.end_reason || left.version === 0) return;
    const back = button(say("go_back"), () => this.#load((dealer) => dealer.resume(left.id)));
    notices.toast(say("state.kept"), "plain", { buttons: [back] });
  }

  #askToResign(): void {
    const { notices, say, commands } = this.#view;
    const stay = button(say("keep_playing"), () => notices.hush(), "primary");
    notices.toast(say("ask.resign"), "plain", { buttons: [button(say("resign"), commands.resign), stay] });
  }

  #offer(situation: Situation, game: Game): Content[] {
    const { say, commands } = this.#view;
    if (situation !== "stuck" || !commands.accepting) return [];
    return [
      commands.mayAssist && game.moves > 0 && button(say("restart"), commands.restart),
      // A stuck game that counts has no result until it is ended.
      isCompetitive(game) && button(say("resign"), () => this.#askToResign()),
    ];
  }

  #moveOnIfDue(): void {
    if (this.#until === undefined || now() < this.#until || this.#loading) return;
    if (Date.now() < this.#restsUntil) return;
    this.#restsUntil = Date.now() + RETRY_MS;
    if (this.#view.play?.game.end_reason && this.#stage?.state === "play") this.conclude();
    else this.begin();
  }

  /**
   * Resolves to whether a scene came. If none does, the one on the table stays.
   * What `persists` spends no try, and so is asked for again after an outage.
   */
  async #load(obtain: (dealer: Dealer) => Promise<Scene>, persists = false): Promise<boolean> {
    const [{ notices, say }, { dealer }] = [this.#view, this.#seat];
    if (!dealer || this.#loading === dealer) return false;
    this.#loading = dealer;
    const slowing = setTimeout(
      () => notices.waiting("other", this.#withUnsent(say("link.waiting"))),
      SLOW_MS,
    );
    try {
      const scene = await obtain(dealer);
      if (dealer === this.#seat.dealer) this.#set(scene);
      else scene.play?.close();
      return dealer === this.#seat.dealer;
    } catch (error) {
      if (dealer !== this.#seat.dealer) return false;
      this.fail(error, () => this.#load(obtain, persists));
      if (persists && isOutage(problemIn(error)))
        [this.#until, this.#restsUntil] = [0, Date.now() + RETRY_MS];
      else if (persists && isFinal(problemIn(error))) this.#until = undefined;
      return false;
    } finally {
      clearTimeout(slowing);
      notices.waiting("other");
      if (this.#loading === dealer) this.#loading = null;
    }
  }

  #set({ play, stage }: Scene): void {
    const { notices, say, table } = this.#view;
    if (this.#showsFailure) notices.hush();
    this.#showsFailure = false;
    if (play !== this.#view.play || !play) this.#seat.show(play);
    if (!play) table.empty();
    this.#draw(stage);
    if (stage?.state === "result") {
      notices.banner();
      this.#seat.announce(stage);
    } else if (stage?.state === "play" && stage.round) notices.toast(say("state.round", stage));
    else if (stage?.state === "play" && stage.date)
      notices.toast(say("title.date", { date: dateTold(say, stage.date) }), "plain", { lasting: true });
    else if (stage?.state === "play" && !isCompetitive(stage.game)) notices.toast(say("state.unranked"));
  }

  #draw(stage: Stage | undefined): void {
    const [{ say, root }, shown] = [this.#view, stage?.state === "play" ? undefined : stage];
    const hadFocus = root.contains(activeElementNear(root));
    [this.#stage, this.#until] = [stage, shown?.until];
    const panel =
      shown &&
      (shown.state === "result" ? resultPanel(say, shown, this.#hands) : startPanel(say, shown, this.#hands));
    fill(this.#panel, panel);
    if (hadFocus) panel?.focus({ preventScroll: true });
  }
}
