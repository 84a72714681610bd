"""The short code that names a match or a club."""

import re
import unicodedata
from secrets import SystemRandom

from accounts.codes import ALPHABET as ALPHABET

LENGTH = 6
CLUB_LENGTH = 8  # it has to stay unguessed for years
PATTERN = f"[A-Z0-9]{{{LENGTH}}}"
CLUB_PATTERN = f"[A-Z0-9]{{{CLUB_LENGTH}}}"

_random = SystemRandom()


def new(length: int = LENGTH) -> str:
    return "".join(_random.choice(ALPHABET) for _ in range(length))


def read(typed: str) -> str:
    """The code in what someone typed or pasted: any case, with gaps, or inside a link."""
    text = unicodedata.normalize("NFKC", typed[:500]).upper()
    if link := re.search(r"/(?:M|CLUBS)/([A-Z0-9-]+)", text):
        text = link[1]
    return re.sub(r"[\W_]", "", text)


def could_be(code: str, pattern: str = PATTERN) -> bool:
    return re.fullmatch(pattern, code) is not None
