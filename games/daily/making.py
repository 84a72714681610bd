"""A day's puzzle is made once, ahead of its first player."""

import json
import subprocess
import sys
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path

import games
from games import site_time
from games.daily.models import Day
from games.daily.puzzles import days
from games.models import Colour
from games.seeded_random import seeded_random


def make_ahead() -> None:
    """Each date that it is somewhere on earth, or will be within ten hours."""
    for offset in (0, 1, -1):
        day_of(site_time.now().date() + timedelta(days=offset))


def day_of(when: date) -> Day:
    """Its dice follow from the site's secret key, so the source code gives no card away."""
    if stored := Day.objects.filter(date=when).first():
        return stored
    rng = seeded_random("daily", when.isoformat())
    cards = json.loads(_search(rng.getrandbits(256), when.weekday()))
    colours = rng.sample(Colour.values[1:], days.SEATS - 1)  # white is a newcomer's
    Day.objects.bulk_create([Day(when, colours, cards)], ignore_conflicts=True)
    return Day.objects.get(date=when)


@lru_cache(maxsize=8)
def _search(seed: int, weekday: int) -> bytes:
    """In a process of its own: on a thread, its second of arithmetic would stall every move."""
    return subprocess.check_output(
        [sys.executable, "-m", "games.daily.puzzles"],
        input=json.dumps([seed, weekday]).encode(),
        cwd=Path(games.__file__).parent.parent,
        timeout=120,
    )
