// The server's clock, which turns the daily over.
import { HOUR_MS, now } from "../client/time.ts";

export { HOUR_MS, now, today } from "../client/time.ts";

const DAY_MS = 24 * HOUR_MS;

export const untilMidnight = () => DAY_MS - (now() % DAY_MS);
