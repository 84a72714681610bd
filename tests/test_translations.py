"""No gettext is needed here: Babel finds the strings."""

import re
from io import BytesIO

import polib
import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils.translation.template import templatize

from tests.server import ROOT

KEYWORDS = DEFAULT_KEYWORDS | {"gettext_lazy": None, "gettext_noop": None}
LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
TEMPLATES = [path for path in (ROOT / "templates").rglob("*.*") if "admin" not in path.parts]
NOT_PLAIN_TEXT = re.compile(
    r"{% block \w+_class.*?endblock \w+ %}|{% blocktranslate.*?endblocktranslate %}"
    r"|{%.*?%}|{{.*?}}|{#.*?#}|<code>.*?</code>",
    re.DOTALL,
)


def messages_in_use():
    sources = [
        path.read_text()
        for app in ("accounts", "games", "yooloo_site")
        for path in (ROOT / app).rglob("*.py")
    ]
    # A template comes out as calls among filler, whose indentation is no Python.
    sources += [re.sub(r"(?m)^\s+", "", templatize(path.read_text())) for path in TEMPLATES]
    found = (
        entry[1]
        for source in sources
        for entry in extract("python", BytesIO(source.encode()), KEYWORDS)
    )
    return {message if isinstance(message, str) else message[0] for message in found}


def catalogue(language, suffix):
    return str(ROOT / f"games/locale/{language}/LC_MESSAGES/django.{suffix}")


def translations(entries):
    return {
        entry.msgid_with_context: [entry.msgstr]
        if entry.msgstr
        else list(entry.msgstr_plural.values())
        for entry in entries
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_string_is_translated_and_compiled(language):
    written = translations(polib.pofile(catalogue(language, "po")).translated_entries())
    assert {key.rpartition("\x04")[2] for key in written} == messages_in_use()
    assert translations(polib.mofile(catalogue(language, "mo"))) == written


@pytest.mark.parametrize(
    "path", [path for path in TEMPLATES if path.suffix != ".json"], ids=lambda path: path.name
)
def test_no_template_has_words_that_are_not_marked_for_translation(path):
    text = re.sub(NOT_PLAIN_TEXT, "", path.read_text())
    spoken = re.findall(r'(?:aria-label|title|alt|hx-confirm)="([^"]*)"', text)
    shown = re.sub(r"<[^>]*>|&\w+;", " ", text)
    assert set(re.findall(r"[A-Za-z]{2,}", " ".join([shown, *spoken]))) <= {"YooLoo"}


def test_the_browser_decides_and_the_switch_overrides_it(table):
    client, german = table.client("white"), {"Accept-Language": "de-AT,de;q=0.9,en;q=0.8"}
    assert "Einen Stich holen" in client.get("/rules/", headers=german).text
    client.post("/accounts/language/", {"language": "en"})
    assert "Win a trick" in client.get("/rules/", headers=german).text
    client.post("/accounts/language/", {"language": "de"})
    assert '<html lang="de">' in client.get("/nowhere/").text
    assert table.seat("white").user.language == "de"
