// Which daily is today's, on this device.
import type { ScorpionError } from "../client/errors.ts";
import { dayAfter, localDate, now } from "../client/time.ts";
import type { Schemas } from "../client/types.ts";

/** Reads something of the daily of the device's date or, if that one is not open, of today's in UTC. */
export async function ofToday<Found>(
  read: (date: string) => Promise<Found>,
  endOf: (found: Found) => string | null,
): Promise<Found> {
  const date = localDate();
  const found = await read(date).catch((error: ScorpionError) =>
    error.problem?.detail_code === "daily_not_dealt" ? null : Promise.reject(error),
  );
  // The first reply sets the clock, which may have been wrong.
  if (date !== localDate()) return ofToday(read, endOf);
  return found && now() < Date.parse(endOf(found) ?? "") ? found : read("today");
}

/** When this daily gives way to the next one, on this device. It has, if that time is past. */
export function turnsAt({ date, starts_at: start, ends_at: end }: Schemas["Daily"]): number {
  const midnight = new Date(`${dayAfter(date)}T00:00`).getTime();
  // A daily from before 2.0.0 is open for its UTC day, and the next one not before it has closed.
  const isUtcDay = Date.parse(start) === Date.parse(date);
  return isUtcDay ? Date.parse(end) : midnight;
}
