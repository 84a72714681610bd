"""What people may call themselves."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 30
USERNAME_PUNCTUATION = " .-_@+'’"
# Invisible, but part of how Persian is spelled and of how emoji and flags are put together.
JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
# Letters and symbols by category, but drawn as nothing.
BLANKS = set("\u115f\u1160\u2800\u3164\uffa0")


def tidy(name: str) -> str:
    """The name without the stray spaces and alternative encodings that keyboards add."""
    return " ".join(part for part in unicodedata.normalize("NFKC", name).split(" ") if part)


def key(name: str) -> str:
    """The same for any two ways to type one name."""
    folded = tidy(name).strip().casefold().replace("’", "'")
    invisible = JOINERS | {"\ufe0e", "\ufe0f"}
    return "".join(char for char in unicodedata.normalize("NFKC", folded) if char not in invisible)


def validate_name(name: str) -> None:
    if any(_is_hidden(char) for char in name):
        raise ValidationError(_("A name cannot hold line breaks or invisible control characters."))
    if not any(_is_letter_like(char) and not unicodedata.category(char)[0] == "M" for char in name):
        raise ValidationError(_("A name needs at least one letter, digit or emoji."))


def validate_username(name: str) -> None:
    validate_name(name)
    for char in name:
        if not (_is_letter_like(char) or char in JOINERS or char in USERNAME_PUNCTUATION):
            raise ValidationError(
                _("A username cannot hold “%(character)s”. Use letters, digits, emoji or . - _"),
                params={"character": char},
            )


def _is_hidden(char: str) -> bool:
    category = unicodedata.category(char)
    return char in BLANKS or (category in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in JOINERS)


def _is_letter_like(char: str) -> bool:
    # The block of emoji as a whole: phones know newer ones than Python's tables do.
    category = unicodedata.category(char)
    return category[0] in "LMN" or category == "So" or 0x1F000 <= ord(char) <= 0x1FAFF
