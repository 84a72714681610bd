"""The short code that names a match."""

import re
import unicodedata
from secrets import SystemRandom

# No two characters that look alike in print or handwriting, and no vowels to spell words with.
ALPHABET = "CDFHJKMNPRTVWXY3479"
LENGTH = 6
PATTERN = f"[A-Z0-9]{{{LENGTH}}}"

_chance = SystemRandom()


def new() -> str:
    return "".join(_chance.choice(ALPHABET) for _ in range(LENGTH))


def read(typed: str) -> str:
    """The code in what someone typed or pasted: any case, with gaps, or inside a link."""
    text = unicodedata.normalize("NFKC", typed[:500]).upper()
    if link := re.search(r"/M/([A-Z0-9-]+)", text):
        text = link[1]
    return re.sub(r"[\W_]", "", text)


def could_be(code: str) -> bool:
    return re.fullmatch(PATTERN, code) is not None
