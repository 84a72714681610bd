"""What people may call themselves."""

import unicodedata
from functools import cache, lru_cache

from confusable_homoglyphs.utils import load
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

MAX_LENGTH = 30
# The second half is how Japanese, Catalan, Hebrew, Tibetan and Ethiopic names are spelled.
USERNAME_PUNCTUATION = " .-_@+'’" + "・·׳״־་፡"
# Invisible, but part of how Persian is spelled and of how emoji and flags are put together.
JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
# Letters and symbols by category, but drawn as nothing, or as a stand-in for something missing.
BLANKS = set("\u115f\u1160\u2800\u3164\uffa0\ufffc\ufffd")

# Letters that Unicode does not take apart, as people type them without the key.
PLAIN_LETTERS = str.maketrans(
    dict(zip("øłđðħıŧ", "olddhit", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def tidy(name: str) -> str:
    """The name without the stray spaces and alternative encodings that keyboards add."""
    return " ".join(part for part in unicodedata.normalize("NFKC", name).split(" ") if part)


@lru_cache(maxsize=1024)  # every table asks for its players' again and again
def key(name: str) -> str:
    """The same for any two ways to type one name. It is stored, so it must never change."""
    folded = tidy(name).strip().casefold().replace("’", "'")
    invisible = JOINERS | {"\ufe0e", "\ufe0f"}
    return "".join(char for char in unicodedata.normalize("NFKC", folded) if char not in invisible)


def plain(name: str) -> str:
    """The key without accents, and without what clings to pasted text."""
    letters = unicodedata.normalize("NFD", key(name).translate(PLAIN_LETTERS))
    kept = (c for c in letters if not unicodedata.combining(c) and unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).replace("‘", "'").split())


def whole(plain_name: str) -> str:
    """What `search_key` holds only if that is the whole name."""
    return f"\n{plain_name}\n"


def search_key(name: str) -> str:
    """It holds each plain spelling, so Müller is found as "muller" and as "mueller"."""
    spellings = dict.fromkeys([plain(name), plain(key(name).translate(SPELLED_OUT))])
    return "".join(map(whole, spellings))


def isolated(name: str) -> str:
    """The name for use in plain text, where a right-to-left one would reorder its neighbours."""
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def skeleton(name: str) -> str:
    """The same for any two names that look alike, as Unicode's security mechanisms define it."""
    import regex  # late, like the table: a server on which nobody signs up need not hold them

    def shapes(text: str) -> str:
        return unicodedata.normalize("NFD", text).translate(_prototypes())

    visible = tidy(regex.sub(r"\p{Default_Ignorable_Code_Point}", "", name))
    # Twice, because some letters look alike only as capitals, and others only as small ones.
    # A capital L stays, or it would pass for a capital I by way of the small l: Lan is not Ian.
    return "L".join(shapes(part.casefold()) for part in shapes(visible).split("L"))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways round. A prototype is the one with more partners."""
    partners = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in alike]
        for text, alike in load("confusables.json").items()
    }
    return {
        ord(char): min(char, alike[0], key=lambda t: (-len(partners[t]), -len(t), t))
        for char, alike in partners.items()
        if len(char) == len(alike) == 1
    }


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


def is_reserved(name: str) -> bool:
    """Whether the site itself calls people that, in any language."""
    ours = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            ours += [_("Former player"), _("Guest"), _("You")]
    return not set(map(skeleton, ours)).isdisjoint([skeleton(name), skeleton(name.casefold())])


def _is_hidden(char: str) -> bool:
    category = unicodedata.category(char)
    return char in BLANKS or (category in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in JOINERS)


def _is_letter_like(char: str) -> bool:
    # The block of emoji as a whole: phones know newer ones than Python's tables do.
    category = unicodedata.category(char)
    return category[0] in "LMN" or category == "So" or 0x1F000 <= ord(char) <= 0x1FAFF
