// The guest that plays on a site whose visitor has no token. All its elements on one server share it.
import { Scorpion } from "../client/scorpion.ts";
import { recall, remember } from "./memory.ts";

type Guest = { id: string; token: string };

const nameFor = (url: string) => `scorpion.table.guest ${url}`;
const signUps = new Map<string, Promise<Guest>>();

export const guestAt = (url: string): Guest | null => recall(nameFor(url));
export const forgetGuest = (url: string): void => remember(nameFor(url), null);

/** A key would cost a preflight, and a guest whose reply is lost just lapses. */
export const newGuest = (api: Scorpion, signal?: AbortSignal) =>
  api.request("POST", "/v1/players", { guest: true }, { key: null, signal });

export async function signUp(url: string, signal: AbortSignal): Promise<Guest> {
  while (signUps.has(url)) await signUps.get(url)?.catch(() => {});
  const known = guestAt(url);
  if (known) return known;
  // When `signal` aborts, the request on its way may still give the next table its guest. No other is sent.
  const stop = new AbortController();
  const send: typeof fetch = (...request) => {
    if (signal.aborted) stop.abort();
    return signal.aborted ? Promise.reject() : fetch(...request);
  };
  const signingUp = newGuest(new Scorpion({ url, fetch: send }), stop.signal)
    .then(({ id, token }) => {
      const guest = guestAt(url) ?? { id, token }; // another tab may have been quicker
      remember(nameFor(url), guest);
      return guest;
    })
    .finally(() => signUps.delete(url));
  signUps.set(url, signingUp);
  return signingUp;
}
