// Sending a Play's pending actions: a batch at a time, until the server has made or refused it.
import type { ScorpionError } from "./errors.ts";
import type { GameRequests } from "./game-requests.ts";
import { type Entry, restingOn, without } from "./pending.ts";
import { nextBatch, type State, withBatchSize, withRefusal, withReply } from "./play-state.ts";
import type { Action, Game, Problem } from "./types.ts";

export interface Rejection {
  problem: Problem;
  actions: Action[];
}

/** What the sender needs of a Play. */
export interface Sending {
  server: GameRequests;
  closed: AbortSignal;
  state(): State;
  /** What is pending in this tab and in any other. */
  everyTabs(): Entry[];
  /** `settled` are to leave storage, whichever tab's they are. */
  set(state: State, settled?: Entry[], rejection?: Rejection): void;
}

export async function sendBatch(play: Sending): Promise<void> {
  const batch = nextBatch(play.state());
  const [first] = batch;
  play.set(withBatchSize(play.state(), batch.length));
  try {
    const body = { actions: batch.map(({ action }) => action), version: first.version };
    const game = await play.server.call("POST", "/actions", { body, key: first.key });
    play.set(withReply(play.state(), batch, game), batch);
  } catch (error) {
    const { problem } = error as ScorpionError;
    // The actions before the refused one can be made.
    if (problem.index) play.set(withBatchSize(play.state(), problem.index));
    else if (!(await confirmFromHistory(play, first, problem).catch(() => false)))
      await takeBack(play, first, problem);
  }
}

/** Another tab or device may have made the same actions, or this one so long ago that the key has lapsed. */
async function confirmFromHistory(play: Sending, first: Entry, { code }: Problem): Promise<boolean> {
  if (!["stale_version", "game_over", "idempotency_key_reused"].includes(code)) return false;
  const history = await play.server.history();
  const made = restingOn(play.everyTabs(), first, ({ action, version }) => {
    const taken: Record<string, unknown> = { steps: 1, ...history[version]?.action };
    return Object.entries({ steps: 1, ...action }).every(([name, value]) => taken[name] === value);
  });
  const last = made.at(-1);
  if (!last) return false;
  const game = await play.server.call("GET", `?version=${last.version + 1}`);
  play.set(withReply(play.state(), made, game, []), made);
  return true;
}

async function takeBack(play: Sending, first: Entry, problem: Problem): Promise<void> {
  play.set({ ...play.state(), streamed: null }); // after a failover, the server may no longer have it
  const game = await play.server.call<Game>("GET").catch(() => play.state().confirmed.game);
  if (play.closed.aborted) return;
  const [state, line] = [play.state(), restingOn(play.everyTabs(), first)];
  // Being the wrong caller says nothing against actions that the right one left in storage.
  const others = [401, 403].includes(problem.status)
    ? without(line, without(state.pending, state.inherited))
    : [];
  const unmade = without(line, others);
  play.set(withRefusal(state, line, game), unmade, { problem, actions: unmade.map(({ action }) => action) });
}
