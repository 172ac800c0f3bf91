// The server's clock, which turns the daily over.
import { now } from "../client/time.ts";

export { now, today } from "../client/time.ts";

export const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

export const untilMidnight = () => DAY_MS - (now() % DAY_MS);
