// Following a game live. It uses fetch, since an EventSource cannot send a token.
import { pause } from "../time.js";
import { authorization, connection, gamePath } from "./http.js";

/** Calls `onGame` with each version until the game ends or is gone. Returns the function that stops it. */
export function follow(id, onGame) {
  let stream;

  // A browser has six connections to a host for all its tabs, so a hidden tab gives its own back.
  function connectIfVisible() {
    stream?.abort();
    if (document.hidden) return;
    stream = new AbortController();
    keepReading(stream.signal);
  }

  function stop() {
    stream?.abort();
    document.removeEventListener("visibilitychange", connectIfVisible);
  }

  async function keepReading(signal) {
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        const headers = authorization(connection.token());
        const response = await fetch(`/v1${gamePath(id)}/events`, { headers, signal, cache: "no-store" });
        if ([401, 403, 404].includes(response.status)) return stop();
        for await (const game of gamesIn(response.body)) {
          failures = 0;
          if (!signal.aborted) onGame(game);
          if (game.end_reason) return stop();
        }
      } catch {
        // The connection dropped. The next one starts with the whole game, so nothing is missed.
      }
      await pause(Math.min(1000 * 2 ** failures, 15_000) * (0.5 + Math.random() / 2));
    }
  }

  document.addEventListener("visibilitychange", connectIfVisible);
  connectIfVisible();
  return stop;
}

async function* gamesIn(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
  }
}
