// A copy of this browser's token in a cookie that the server sets, for when the browser clears its storage.
import { send, unless } from "../api/http.js";

const ask = (method, token) => send(method, "/session/token", undefined, { token, key: null });

/** The token, or undefined. It rejects if the server cannot say: a new guest would then replace the player. */
export async function tokenInCookie() {
  const kept = await ask("POST", null).catch(unless(403, 404, 405)); // a proxy may pass on only some paths
  return kept?.token;
}

let writing = Promise.resolve();

/** Null deletes the cookie. Changes go in order, and each sync makes up for one that failed. */
export function keepInCookie(token) {
  writing = writing.then(() => ask(token ? "PUT" : "DELETE", token)).catch(() => {});
}
