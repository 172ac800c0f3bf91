// Who is playing in this browser: a guest from the first deal on, and a full player once they choose a name.
import { newGuest } from "../../table/guest.ts";
import { call, get, unless, withClient } from "../api/http.js";
import { recall, remember } from "../storage.js";
import {
  adoptPreferences,
  changePreferences,
  markSaved,
  preferences,
  unsavedPreferences,
} from "./preferences.js";
import { keepInCookie, tokenInCookie } from "./session.js";

export const ME = "/players/me";

/** `{id, name, guest, managed, token}`, or null. It is read afresh, since another tab may have changed it. */
export const me = () => recall("player");
export const isNamed = () => Boolean(me()) && !me().guest;
/** An app's player has the app's name for them, and only its tournaments. */
export const isManaged = () => Boolean(me()?.managed);
export const mayChooseName = () => !isNamed() && !isManaged();

/** The players that this browser had before another took their place. */
export const formerPlayers = () => recall("former_players") ?? [];

let recovering;

/** Brings back the player of a browser that has lost its storage. Resolves to whether it did. */
export function recoverPlayer() {
  recovering ??= recover();
  recovering.catch(() => (recovering = undefined));
  return recovering;
}

async function recover() {
  if (me()) return false;
  if (recall("signed_out")) {
    keepInCookie(null); // the page may have closed before that was done
    return false;
  }
  const token = await tokenInCookie();
  const profile = token && (await get(ME, {}, { token }).catch(unless(401, 403)));
  if (!profile || me()) return false;
  keepProfile(profile, token);
  return true;
}

export async function ensurePlayer() {
  if (me()) return;
  // Side by side, so that a newcomer waits no longer. A guest that is not needed lapses in a day.
  const [guest] = await Promise.all([withClient(newGuest, null), recoverPlayer()]);
  if (me()) return; // the cookie had a player, or another tab was quicker
  keepProfile(guest, guest.token);
  choosePreferences(preferences);
}

/** Another player takes over this browser. The `earlier` one, if given, is kept as a way back. */
export function signIn(profile, token, earlier) {
  const former = formerPlayers();
  const returning = former.find(({ id }) => id === profile.id);
  // A guest's invitations were opened by whoever now signs in. A named player's stay theirs.
  const invitations = recall("invitations") ?? [];
  const [kept, handedOn] = isNamed() ? [invitations, []] : [[], invitations];
  if (earlier) former.unshift({ ...earlier, invitations: kept });
  remember("invitations", [...new Set([...handedOn, ...(returning?.invitations ?? [])])]);
  remember(
    "former_players",
    former.filter(({ id }) => id !== profile.id),
  );
  remember("game", null);
  markSaved(unsavedPreferences());
  keepProfile(profile, token);
}

export function signOut() {
  remember("player", null);
  remember("invitations", null);
  remember("signed_out", true);
  keepInCookie(null);
}

export function forgetFormerPlayer({ id }) {
  remember(
    "former_players",
    formerPlayers().filter((player) => player.id !== id),
  );
}

/** Gives the guest a name. A form that was left open must not rename whoever has been named meanwhile. */
export async function chooseName(name) {
  await ensurePlayer();
  await syncProfile();
  if (isNamed()) throw new Error("You have already chosen a name, in another tab or on another device.");
  await rename(name);
}

export async function rename(name) {
  await call("PATCH", ME, { name });
  await syncProfile();
}

/** They apply at once. If they cannot be saved now, it resolves to why, and they are with the next sync. */
export function choosePreferences(changes) {
  changePreferences(changes);
  return trySyncing();
}

/** For when the game can go on without the latest name and preferences. */
export const trySyncing = () => syncProfile().catch((problem) => problem);

let syncing = Promise.resolve();

/**
 * Saves the preferences that changed here, and takes on the rest. One at a time, so that none is undone.
 * A failed save stops nothing else: it resolves to that problem.
 */
function syncProfile() {
  syncing = syncing.then(sync, sync);
  return syncing;
}

async function sync() {
  const token = me()?.token;
  if (!token) return;
  const changes = unsavedPreferences();
  const failure = Object.keys(changes).length > 0 && (await save(changes, token).catch((problem) => problem));
  const profile = await get(ME, {}, { token });
  if (me()?.token === token) keepProfile(profile, token);
  return failure;
}

async function save(changes, token) {
  await call("PATCH", `${ME}/preferences`, { web: changes }, { token });
  markSaved(changes);
}

function keepProfile({ id, name, guest, managed_by_app: managed, preferences: stored }, token) {
  remember("player", { id, name, guest, managed, token });
  remember("signed_out", null);
  keepInCookie(token);
  adoptPreferences({ ...stored.web, ...unsavedPreferences() });
}
