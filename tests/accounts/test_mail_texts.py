"""The whole text of every mail, as it arrives, in each language."""

import re

import pytest
from django.test import Client
from django.utils import translation

from games.actions import lobby
from games.models import Pace
from tests.accounts.post_office import link_in, subscriber
from tests.accounts.test_accounts import PASSWORD, with_password
from tests.server import ROOT
from tests.table import client_of, member

SITE = "http://testserver"
FORGOT, MATCH = f"{SITE}/accounts/reset/", f"{SITE}/m/CODE/"
LINKS = {
    "confirm": f"{SITE}/accounts/confirm/TOKEN/",
    "reset": f"{SITE}/accounts/reset/TOKEN/",
    **dict.fromkeys(["address_proposed", "password_changed", "renamed"], FORGOT),
    **dict.fromkeys(["address_changed", "address_removed"], f"{SITE}/"),
    **dict.fromkeys(["invitation", "your_move", "reminder"], MATCH),
}
GREETINGS = {"en": "Hello O'Neil,", "de": "Hallo O'Neil,"}
FOOTERS = {"en": "To stop mail about matches:", "de": "E-Mails zu Partien abbestellen:"}
TEXTS = {
    "en": {
        "confirm": (
            "Confirm your address for YooLoo",
            "To confirm your address, open this link within 7 days and sign in as O'Neil. If that "
            "is not your account, someone has mistyped their address, and you can ignore this "
            "mail.",
        ),
        "reset": (
            "A new password for YooLoo",
            "Open this link to choose a new password. If you did not ask for this, ignore it.",
        ),
        "address_proposed": (
            "Your address for YooLoo is about to change",
            "Your password was used to give your account a new address: o'neil@example.com. Until "
            "that one is confirmed, your mail still comes here. If that was not you, choose a new "
            "password now, which also stops the change:",
        ),
        "address_changed": (
            "Your address for YooLoo has changed",
            "Your mail now goes to o'neil@example.com, and so does the link for a forgotten "
            "password. If that was not you, tell the owner of this site:",
        ),
        "address_removed": (
            "Your address for YooLoo was removed",
            "Your account no longer has an address, so you get no more mail, and cannot reset a "
            "forgotten password. If you did not want that, tell the owner of this site:",
        ),
        "password_changed": (
            "Your password for YooLoo has changed",
            "Your account has a new password. If you neither chose it nor asked the site’s owner "
            "for it, choose another now:",
        ),
        "renamed": (
            "Your username for YooLoo has changed",
            "From now on you sign in as O'Neil. If you did not change your name, someone else is "
            "signed in to your account. A new password signs them out:",
        ),
        "invitation": (
            "Zoë invites you to a match of YooLoo",
            "A seat is waiting for you. Take it, or decline, here:",
        ),
        "your_move": (
            "Your move in YooLoo match CODE",
            "It is your move. Each move at this table may take up to 1 day.",
        ),
        "reminder": (
            "Time is running out in YooLoo match CODE",
            "The table waits only a few more hours for you. After that, your draft or a stand-in "
            "plays.",
        ),
    },
    "de": {
        "confirm": (
            "Bestätige deine Adresse für YooLoo",
            "Um deine Adresse zu bestätigen, öffne diesen Link innerhalb von 7 Tagen und melde "
            "dich als O'Neil an. Ist das nicht dein Konto, hat sich jemand bei der Adresse "
            "vertippt, und du kannst diese E-Mail ignorieren.",
        ),
        "reset": (
            "Ein neues Passwort für YooLoo",
            "Öffne diesen Link, um ein neues Passwort zu wählen. Wenn du das nicht angefordert "
            "hast, ignoriere diese E-Mail.",
        ),
        "address_proposed": (
            "Deine Adresse für YooLoo soll geändert werden",
            "Mit deinem Passwort wurde für dein Konto eine neue Adresse eingetragen: "
            "o'neil@example.com. Bis sie bestätigt ist, kommen deine E-Mails weiter hierher. Wenn "
            "du das nicht warst, wähle jetzt ein neues Passwort. Das stoppt auch die Änderung:",
        ),
        "address_changed": (
            "Deine Adresse für YooLoo wurde geändert",
            "Deine E-Mails gehen jetzt an o'neil@example.com, auch der Link für ein vergessenes "
            "Passwort. Wenn du das nicht warst, wende dich an die Person, die diese Seite "
            "betreibt:",
        ),
        "address_removed": (
            "Deine Adresse für YooLoo wurde entfernt",
            "Dein Konto hat keine Adresse mehr. Du bekommst also keine E-Mails mehr und kannst ein "
            "vergessenes Passwort nicht zurücksetzen. Wenn du das nicht wolltest, wende dich an "
            "die Person, die diese Seite betreibt:",
        ),
        "password_changed": (
            "Dein Passwort für YooLoo wurde geändert",
            "Dein Konto hat ein neues Passwort. Wenn du es weder selbst gewählt noch darum gebeten "
            "hast, wähle jetzt ein anderes:",
        ),
        "renamed": (
            "Dein Benutzername für YooLoo wurde geändert",
            "Ab jetzt meldest du dich als O'Neil an. Wenn du deinen Namen nicht geändert hast, ist "
            "jemand anderes in deinem Konto angemeldet. Ein neues Passwort meldet diese Person ab:",
        ),
        "invitation": (
            "Zoë lädt dich zu einer Partie YooLoo ein",
            "Ein Platz wartet auf dich. Hier kannst du annehmen oder ablehnen:",
        ),
        "your_move": (
            "Du bist dran in der YooLoo-Partie CODE",
            "Du bist dran. Jeder Zug an diesem Tisch darf bis zu 1 Tag dauern.",
        ),
        "reminder": (
            "Die Zeit in der YooLoo-Partie CODE läuft ab",
            "Der Tisch wartet nur noch wenige Stunden auf dich. Danach wird dein Entwurf gespielt, "
            "oder eine Vertretung springt ein.",
        ),
    },
}
OTHER = {"en": "de", "de": "en"}


def expected(language, kind):
    subject, text = TEXTS[language][kind]
    paragraphs = [subject, GREETINGS[language], text, LINKS[kind]]
    if LINKS[kind] == MATCH:
        paragraphs.append(f"{FOOTERS[language]}\n{SITE}/accounts/unsubscribe/TOKEN/")
    return "\n\n".join(paragraphs) + "\n"


def as_read(mail):
    text = f"{mail['Subject'].strip()}\n\n{mail.get_content()}".replace("\r\n", "\n")
    text = re.sub(r"(/accounts/\w+/)\S+", r"\1TOKEN/", text)
    return re.sub(r"\b(?!TOKEN)[A-Z0-9]{6}\b", "CODE", text)


@pytest.mark.parametrize("language", TEXTS)
def test_every_mail_has_its_text_here(language):
    templates = {path.stem for path in (ROOT / "templates/mail").iterdir()}
    assert TEXTS[language].keys() == templates - {"base"}


@pytest.mark.parametrize("language", TEXTS)
def test_the_mail_about_an_account_reads_as_written(post, language):
    browser = client_of(with_password(subscriber("ann", language=language)))
    browser.cookies["django_language"] = language

    def arrives(*kinds):
        mails = sorted(post.collect(), key=lambda mail: mail["To"])
        assert list(map(as_read, mails)) == [expected(language, kind) for kind in kinds]
        return mails

    browser.post("/accounts/", {"username": "O'Neil"})
    arrives("renamed")
    in_another_language = {"Accept-Language": OTHER[language]}
    Client().post("/accounts/reset/", {"email": "ann@example.org"}, headers=in_another_language)
    arrives("reset")
    fields = {"username": "O'Neil", "password": PASSWORD}
    browser.post("/accounts/", fields | {"email": "o'neil@example.com"})
    _, confirmation = arrives("address_proposed", "confirm")
    browser.post(link_in(confirmation))
    arrives("address_changed")
    passwords = dict.fromkeys(["old_password", "new_password1", "new_password2"], PASSWORD)
    browser.post("/accounts/password/", passwords)
    arrives("password_changed")
    browser.post("/accounts/", fields | {"email": ""})
    arrives("address_removed")


@pytest.mark.parametrize("language", TEXTS)
def test_the_mail_about_a_match_is_in_the_readers_language_whoever_acts(
    post, new_table, clock, language
):
    reader = subscriber("O'Neil", language=language)
    game = new_table(users={"white": member("Zoë")}, bots=1, pace=Pace.ONE_DAY, start=False)
    with translation.override(OTHER[language]):
        game.do(lobby.invite, "white", reader)
        mails = post.collect()
        lobby.join(game.code, reader, "red")
        game.do(lobby.start, "white")
    for hours in (1, 18):
        clock.wait(hours=hours)
        mails += post.collect()
    kinds = ["invitation", "your_move", "reminder"]
    assert list(map(as_read, mails)) == [expected(language, kind) for kind in kinds]


def test_readers_at_one_table_each_get_its_pace_in_their_own_language(post, new_table, clock):
    users = {"white": subscriber("ann"), "red": subscriber("ben", language="de")}
    new_table(users=users, bots=1, pace=Pace.THREE_DAYS)
    clock.wait(hours=1)
    texts = {mail["To"]: mail.get_content() for mail in post.collect()}
    assert "may take up to 3 days." in texts["ann@example.org"]
    assert "darf bis zu 3 Tage dauern." in texts["ben@example.org"]
