// The server's clock, which times games and turns the daily over.

export const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

let skew = 0;

export const now = () => Date.now() + skew;
export const today = () => new Date(now()).toISOString().slice(0, 10);
export const untilMidnight = () => DAY_MS - (now() % DAY_MS);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function setClock(httpDate) {
  const difference = Date.parse(httpDate) - Date.now();
  // The header drops the milliseconds, so a small difference says nothing.
  if (!Number.isNaN(difference)) skew = Math.abs(difference) > 3000 ? difference : 0;
}

export const timePlayed = (game) =>
  (game.finished_at ? Date.parse(game.finished_at) : now()) - Date.parse(game.created_at);
