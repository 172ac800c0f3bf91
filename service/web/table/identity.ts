// Who is playing: the holder of the host's token or, where the host has none, this browser's guest.
import { failure, type ScorpionError } from "../client/errors.ts";
import type { Token } from "../client/http.ts";
import { Scorpion, serverAt } from "../client/scorpion.ts";
import type { Input, Reply } from "../client/types.ts";
import { forgetGuest, guestAt, signUp } from "./guest.ts";
import { storage } from "./memory.ts";
import { TokenSource, tokenAt } from "./token-source.ts";

/** Whether to make a guest if there is nobody. One that is only `wanted` can be done without. */
type Need = "optional" | "wanted" | "needed";

export class Identity {
  readonly url: string;
  /** Whether the host has a way of naming its users. */
  readonly isHosted: boolean;
  readonly signal: AbortSignal;
  readonly #source: TokenSource;

  /** Its requests stop when `signal` aborts. */
  constructor(given: { server?: string; token?: Token; tokenUrl?: string }, signal: AbortSignal) {
    const { server, token, tokenUrl } = given;
    this.url = serverAt(server);
    this.isHosted = Boolean(token || tokenUrl);
    this.signal = signal;
    this.#source = tokenUrl && !token ? tokenAt(tokenUrl, signal) : new TokenSource(() => askHost(token));
  }

  /** Before a game is started, since somebody else may have signed in. */
  confirm(): void {
    this.#source.forgetIfOld();
  }

  api(need: Need = "optional"): Scorpion {
    return new Scorpion({ url: this.url, token: this.#token(need), storage });
  }

  get<Path extends string>(path: Path, query?: Input<"GET", Path>): Promise<Reply<"GET", Path>> {
    return this.api().request("GET", path, query, { signal: this.signal });
  }

  /** For a route that needs a player. Null if there is none, or the guest has lapsed. */
  async getMine<Path extends string>(path: Path, query?: Input<"GET", Path>) {
    const isNobody = async () => !(await this.#token("optional")());
    if (await isNobody()) return null;
    return this.get(path, query).catch(async (error: ScorpionError) =>
      error.status === 401 && (await isNobody()) ? null : Promise.reject(error),
    );
  }

  /** For one client. It asks twice only if the server has refused the token, as that of an idle guest. */
  #token(need: Need): () => Promise<string | null> {
    const [{ url, signal }, fromHost] = [this, this.#source.asker()];
    let given: string | null = null;
    // Where too many guests have come from one address, a practice game is anonymous.
    const goWithout = (error: ScorpionError) =>
      error.status === 429 && need === "wanted" ? null : Promise.reject(error);
    return async () => {
      const token = await fromHost();
      if (token) return token;
      if (guestAt(url)?.token === given) forgetGuest(url);
      const guest = guestAt(url) ?? (need === "optional" ? null : await signUp(url, signal).catch(goWithout));
      given = guest?.token ?? null;
      return given;
    };
  }
}

async function askHost(token: Token): Promise<string | null | undefined> {
  try {
    return typeof token === "function" ? await token() : token;
  } catch (error) {
    throw failure(0, "no_token", `The token function failed: ${error}`);
  }
}
