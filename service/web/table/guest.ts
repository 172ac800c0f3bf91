// The guest that plays on a site whose visitor has no token. All its tables on one server share it.
import type { ScorpionError } from "../client/errors.ts";
import { Scorpion } from "../client/scorpion.ts";
import { recall, remember } from "./memory.ts";

type Guest = { id: string; token: string };

const nameFor = (url: string) => `scorpion.table.guest ${url}`;
const signUps = new Map<string, Promise<Guest>>();

export const guestAt = (url: string): Guest | null => recall(nameFor(url));

/**
 * The guest's token, for the client. Being asked twice means that the server has refused it, as it does once
 * an idle guest has been deleted. Without a guest, one is made if it is `wanted` or `needed`.
 */
export function guestToken(
  url: string,
  need: "optional" | "wanted" | "needed",
  signal: AbortSignal,
): () => Promise<string | null> {
  let given: string | null = null;
  // Where too many guests have come from one address, a practice game is anonymous.
  const goWithout = (error: ScorpionError) =>
    error.status === 429 && need === "wanted" ? null : Promise.reject(error);
  return async () => {
    if (guestAt(url)?.token === given) remember(nameFor(url), null);
    const guest = guestAt(url) ?? (need === "optional" ? null : await signUp(url, signal).catch(goWithout));
    given = guest?.token ?? null;
    return given;
  };
}

async function signUp(url: string, signal: AbortSignal): Promise<Guest> {
  while (signUps.has(url)) await signUps.get(url)?.catch(() => {});
  const known = guestAt(url);
  if (known) return known;
  // When `signal` aborts, the request on its way may still give the next table its guest. No other is sent.
  const stop = new AbortController();
  const send: typeof fetch = (...request) => {
    if (signal.aborted) stop.abort();
    return signal.aborted ? Promise.reject() : fetch(...request);
  };
  // A key would cost a preflight, and a guest whose reply is lost just lapses.
  const signingUp = new Scorpion({ url, fetch: send })
    .request("POST", "/v1/players", { guest: true }, { key: null, signal: stop.signal })
    .then(({ id, token }) => {
      const guest = guestAt(url) ?? { id, token }; // another tab may have been quicker
      remember(nameFor(url), guest);
      return guest;
    })
    .finally(() => signUps.delete(url));
  signUps.set(url, signingUp);
  return signingUp;
}
