// After each failure a page waits longer, and for a random time, so that a crowd spreads out.

const FIRST = 1500;
const LONGEST = 10_000;

/** Milliseconds. `retryAfter` is the server's header, in seconds, if it sent one. */
export function backoff(failures, retryAfter) {
  const wait = Math.min(FIRST * 1.5 ** (failures - 1), LONGEST) * (0.5 + Math.random() / 2);
  return Math.max(wait, 1000 * Number(retryAfter ?? 0));
}
