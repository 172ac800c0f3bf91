// The server's clock, which times games, and waiting.

export const HOUR_MS = 3_600_000;

let skew = 0;

export const now = (): number => Date.now() + skew;

/** Dates are written 2026-12-25. */
export const dayAfter = (date: string, days = 1): string =>
  new Date(Date.parse(date) + days * 24 * HOUR_MS).toISOString().slice(0, 10);

/** In the device's time zone. */
export const localDate = (time = now()): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** When a date has ended in every time zone. */
export const endOfDaily = (date: string): number => Date.parse(date) + 36 * HOUR_MS;

export function setClock(httpDate: string | null): void {
  const difference = Date.parse(httpDate ?? "") - Date.now();
  // The header drops the milliseconds, so a small difference says nothing.
  if (!Number.isNaN(difference)) skew = Math.abs(difference) > 3000 ? difference : 0;
}

/** Ends early if `signal` aborts, or if a browser finds its network again. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    function end() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      globalThis.removeEventListener?.("online", end);
      resolve();
    }
    signal?.addEventListener("abort", end);
    globalThis.addEventListener?.("online", end);
  });
}
