// A Play's requests. All but a hint are tried until the server answers them.
import { follow } from "./following.ts";
import { type Call, gamePath, type Http } from "./http.ts";
import type { Game, Hint, HistoryItem, Method, Problem, Schemas } from "./types.ts";

export class GameRequests {
  readonly #http: Http;
  readonly #path: string;
  readonly #signal: AbortSignal;
  readonly #onChange: (problems: Problem[]) => void;
  readonly #failures = new Map<Call, Problem>();

  /** They stop when `signal` aborts. `onChange` gets the latest failure of each that is being tried again. */
  constructor(http: Http, gameId: string, signal: AbortSignal, onChange: (problems: Problem[]) => void) {
    this.#http = http;
    this.#path = gamePath(gameId);
    this.#signal = signal;
    this.#onChange = onChange;
  }

  /** `path` goes on from the game's own. */
  async call<Reply = Game>(method: Method, path = "", call: Call = {}): Promise<Reply> {
    const onRetry = (problem: Problem) => {
      this.#failures.set(call, problem);
      this.#onChange([...this.#failures.values()]);
      call.onRetry?.(problem);
    };
    try {
      return await this.#http.call(method, this.#path + path, {
        signal: this.#signal,
        ...call,
        wantsJson: true,
        onRetry,
      });
    } finally {
      if (this.#failures.delete(call)) this.#onChange([...this.#failures.values()]);
    }
  }

  hint(version: number): Promise<Hint> {
    return this.#http.call("POST", `${this.#path}/hint`, {
      body: { version },
      signal: this.#signal,
      wantsJson: true,
    });
  }

  async history(onRetry?: Call["onRetry"]): Promise<HistoryItem[]> {
    const history: HistoryItem[] = [];
    for (let cursor: string | null = ""; cursor !== null; ) {
      const query = `limit=1000${cursor && `&cursor=${encodeURIComponent(cursor)}`}`;
      const page: Schemas["History"] = await this.call("GET", `/history?${query}`, { onRetry });
      history.push(...page.items);
      cursor = page.next_cursor;
    }
    return history;
  }

  follow(signal: AbortSignal, onGame: (game: Game) => void, onLag: () => void): Promise<void> {
    return follow(this.#http, this.#path, signal, () => this.call("GET", "", { signal }), onGame, onLag);
  }
}
