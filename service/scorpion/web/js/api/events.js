// Following a game live. It uses fetch, since an EventSource cannot send a token.
import { API, connection } from "./connection.js";
import { authorization, credentials, gamePath, refusal } from "./http.js";

const SILENCE_MS = 75_000; // a server's heartbeats are at most 60 s apart
const LONGEST_PAUSE_MS = 15_000;

/**
 * Calls `onGame` with each version until the game ends, `onBreak` when versions may be missed until the next
 * `onGame`, and `onLost` with the reason that it can be followed no more. Returns the function that stops it.
 */
export function follow(id, { onGame, onBreak = () => {}, onLost }) {
  let stream, watchdog;

  // A browser has six connections to a host for all its tabs, so a hidden tab gives its own back.
  function connectIfVisible() {
    disconnect();
    if (document.hidden) return;
    stream = new AbortController();
    keepReading(stream.signal);
  }

  function reconnect() {
    onBreak();
    connectIfVisible();
  }

  function disconnect() {
    stream?.abort();
    clearTimeout(watchdog);
  }

  // A connection can die with no error, as when a phone changes network.
  function expectMore() {
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, SILENCE_MS);
  }

  function stop() {
    disconnect();
    document.removeEventListener("visibilitychange", connectIfVisible);
    connection.removeEventListener("lost", reconnect);
  }

  async function keepReading(signal) {
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        expectMore();
        const token = credentials.token();
        const request = { headers: authorization(token), signal, cache: "no-store" };
        const response = await fetch(`${API}${gamePath(id)}/events`, request);
        if ([401, 403, 404].includes(response.status)) {
          const reply = await response.json();
          stop();
          return onLost(refusal(response.status, reply, token));
        }
        for await (const line of linesIn(response.body)) {
          if (signal.aborted) return;
          expectMore();
          if (!line.startsWith("data:")) continue;
          const game = JSON.parse(line.slice(5));
          failures = 0;
          onGame(game);
          if (game.end_reason) return stop();
        }
      } catch {
        // The connection dropped. The next one starts with the whole game, so nothing is missed.
      }
      if (signal.aborted) return;
      onBreak();
      if (!connection.offline) connection.probe();
      await connection.backOff(failures + 2, LONGEST_PAUSE_MS);
    }
  }

  document.addEventListener("visibilitychange", connectIfVisible);
  connection.addEventListener("lost", reconnect);
  connectIfVisible();
  return stop;
}

async function* linesIn(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    yield* lines;
  }
}
