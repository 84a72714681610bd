"""Reads a seed and a weekday as JSON, and writes that day's puzzle."""

import json
import sys
from dataclasses import asdict

from games.daily.puzzles.days import puzzle

json.dump(asdict(puzzle(*json.load(sys.stdin))), sys.stdout)
