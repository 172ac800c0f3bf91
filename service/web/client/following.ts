// Following a game live. It uses fetch, since an EventSource cannot send a token.
import type { Http } from "./http.ts";
import { pause } from "./time.ts";
import type { Game } from "./types.ts";

const SILENCE_MS = 75_000; // a server's heartbeats are at most 60 s apart
const RECONNECT_MS = 1000;
const POLL_MS = 5000;
const LATE_MS = 700;
// Over HTTP/1.1 a browser has six connections to a host, for all its tabs, and moves need some.
const MOST_STREAMS = globalThis.document ? 4 : Infinity;

let streams = 0;

/**
 * Hands over each version until `signal` aborts. Whenever there is no stream it calls `poll`, which finds out
 * why, and throws if the game can be followed no more. From `onLag` until the next game, versions may be missed.
 */
export async function follow(
  http: Http,
  path: string,
  signal: AbortSignal,
  poll: () => Promise<Game>,
  onGame: (game: Game) => void,
  onLag: () => void,
): Promise<void> {
  const isHidden = () => Boolean(globalThis.document?.hidden);
  let phase = new AbortController();
  const interrupt = () => phase.abort();
  // A hidden tab gives its connection back, and one can die with no error when the network changes.
  globalThis.document?.addEventListener("visibilitychange", interrupt, { signal });
  globalThis.addEventListener?.("offline", interrupt, { signal });
  signal.addEventListener("abort", interrupt);

  while (!signal.aborted) {
    phase = new AbortController();
    const streamed = !isHidden() && streams < MOST_STREAMS && (await readStream(http, path, phase, onGame));
    const askedAt = Date.now();
    if (isHidden()) onLag();
    else if (!signal.aborted) {
      const late = setTimeout(onLag, LATE_MS);
      onGame(await poll().finally(() => clearTimeout(late)));
    }
    phase = new AbortController();
    const mayStream = streamed || Date.now() - askedAt > LATE_MS; // or the outage was why it could not
    if (!signal.aborted)
      await pause((mayStream ? RECONNECT_MS : POLL_MS) * (0.5 + Math.random()), phase.signal);
  }
}

/** Resolves, when the stream ends or breaks, to whether it gave a game. */
async function readStream(http: Http, path: string, stream: AbortController, onGame: (game: Game) => void) {
  const abort = () => stream.abort();
  let watchdog = setTimeout(abort, SILENCE_MS);
  let [unfinished, gave] = ["", false];
  streams++;
  try {
    const { body } = await http.stream(`${path}/events`, stream.signal);
    const reader = body?.pipeThrough(new TextDecoderStream(), { signal: stream.signal }).getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(abort, SILENCE_MS);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines.filter((one) => one.startsWith("data:"))) {
        gave = true;
        onGame(JSON.parse(line.slice(5)));
      }
    }
  } catch {
    // Each stream begins with the whole game, so the next one misses nothing.
  }
  streams--;
  clearTimeout(watchdog);
  return gave;
}
