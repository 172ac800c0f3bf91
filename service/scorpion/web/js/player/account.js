// Who is playing on this device: a player with a token, or nobody.
import { call, get } from "../api/http.js";
import { adoptPreferences, preferences } from "./preferences.js";
import { recall, remember } from "./storage.js";

export const ME = "/players/me";

/** `{id, name, token}`, or null. It is read afresh, since another tab may have changed it. */
export const me = () => recall("player");

export async function signUp(name) {
  const player = await call("POST", "/players", { body: { name }, token: null });
  signIn(player, player.token);
  await savePreferences();
}

export function signIn({ id, name, preferences: stored }, token) {
  remember("player", { id, name, token });
  if (stored.web) adoptPreferences(stored.web);
}

export const signOut = () => remember("player", null);

export async function refreshProfile() {
  const token = me()?.token;
  if (token) signIn(await get(ME), token);
}

export async function rename(name) {
  const profile = await call("PATCH", ME, { body: { name }, repeatable: true });
  remember("player", { ...me(), name: profile.name });
}

let saving = Promise.resolve();

/** One at a time, so that the last choice is the last one stored. */
export function savePreferences() {
  saving = saving.then(storePreferences, storePreferences);
  return saving;
}

// A PATCH replaces the whole object, in which other front ends keep their own keys.
async function storePreferences() {
  if (!me()) return;
  const stored = (await get(ME)).preferences;
  await call("PATCH", ME, { body: { preferences: { ...stored, web: preferences } }, repeatable: true });
}
