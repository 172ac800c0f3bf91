// Links into this page. A fragment never reaches a server or its logs, so it can carry a game's id or a token.

export const linkTo = (place) => `${location.origin}/#${new URLSearchParams(place)}`;
export const placeInLink = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
export const forgetLink = () => history.replaceState(null, "", "/");
