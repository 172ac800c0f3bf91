// The page's address, which names what it shows. A place is the fragment's values, such as `{game: id}`.
// A fragment never reaches a server or its logs, so it can carry a game's id or a token.

/** Where the service is, which may be under a prefix. It ends in a slash. */
export const ROOT = new URL("../", import.meta.url).href;

export const linkTo = (place) => ROOT + fragmentOf(place);
export const placeIn = (link) => Object.fromEntries(new URLSearchParams(link.split("#")[1]));
export const currentPlace = () => placeIn(location.hash);

/** Adds a step for Back to undo. `state` comes back as `history.state`, after a reload too. */
export const pushPlace = (place, state) => history.pushState(state, "", linkTo(place));

export function replacePlace(place, state = history.state) {
  try {
    history.replaceState(state, "", linkTo(place));
  } catch {
    // Some browsers refuse a rush of changes, as from dragging a replay's slider.
  }
}

/** Changes some values of the current place. Null removes one. */
export const amendPlace = (changes) => replacePlace({ ...currentPlace(), ...changes });

function fragmentOf(place) {
  const given = Object.entries(place).filter(([, value]) => value !== null && value !== undefined);
  return given.length ? `#${new URLSearchParams(given)}` : "";
}
