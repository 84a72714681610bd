"""backoff.js: after each failure a page waits longer, and for a random time."""

from random import uniform

from bench.client.wire import Response

FIRST, LONGEST = 1.5, 10


def backoff(failures: int, response: Response | None = None) -> float:
    wait = min(FIRST * 1.5 ** min(failures - 1, 100), LONGEST) * uniform(0.5, 1)
    return max(wait, float(response.headers.get("retry-after", 0) if response else 0))
