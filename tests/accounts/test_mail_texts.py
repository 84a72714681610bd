"""The whole text of every mail, as it arrives, in each language."""

import re
from datetime import UTC, datetime

import pytest
from django.test import Client
from django.utils import timezone, translation

from accounts.models import User
from games.clubs.actions import evenings, members
from games.clubs.league import actions as league
from games.clubs.league import timekeeping
from games.models import Match, Pace
from games.reports import decisions, filing
from games.table.actions import hosting, lobby, nudges, revenge
from tests.accounts.mail_texts import FOOTERS, GREETINGS, TEXTS
from tests.accounts.post_office import link_in, subscriber
from tests.accounts.signing_in import PASSWORD, with_password
from tests.game import UP, Game, client_of, member
from tests.open_tables.strangers import find, wander_off
from tests.server import ROOT

SITE = "http://testserver"
FORGOT, MATCH = f"{SITE}/accounts/reset/", f"{SITE}/m/CODE/?for=ID"
LINKS = {
    "confirm": f"{SITE}/accounts/confirm/TOKEN/",
    "reset": f"{SITE}/accounts/reset/TOKEN/",
    **dict.fromkeys(["address_proposed", "new_device", "password_changed", "renamed"], FORGOT),
    **dict.fromkeys(["address_changed", "address_removed", "let_back_in"], f"{SITE}/"),
    **dict.fromkeys(["name_reset", "suspended"], f"{SITE}/accounts/"),
    "reports": f"{SITE}/desk/reports/?for=ID",
    "call": f"{SITE}/clubs/CODE/?for=ID",
}
# Other wordings of the templates "invitation" and "your_move".
VARIANTS = {"revenge", "no_clock"}
OTHER = {"en": "de", "de": "en"}


def expected(language, kind):
    subject, text = TEXTS[language][kind]
    paragraphs = [subject, GREETINGS[language], text, link := LINKS.get(kind, MATCH)]
    if link.endswith("?for=ID"):
        paragraphs.append(f"{FOOTERS[language]}\n{SITE}/accounts/unsubscribe/TOKEN/")
    return "\n\n".join(paragraphs) + "\n"


def as_read(mail):
    text = f"{mail['Subject'].strip()}\n\n{mail.get_content()}".replace("\r\n", "\n")
    text = re.sub(r"(/accounts/\w+/)\S+", r"\1TOKEN/", text)
    text = re.sub(r"\?for=\d+", "?for=ID", text)
    return re.sub(r"\b[A-Z0-9]{6,}\b", "CODE", text)


@pytest.fixture
def first_of_march(clock):
    clock.jump(seconds=(datetime(2100, 3, 1, 12, tzinfo=UTC) - timezone.now()).total_seconds())


@pytest.mark.parametrize("language", TEXTS)
def test_every_mail_has_its_text_here(language):
    templates = {path.stem for path in (ROOT / "templates/mail").iterdir()}
    assert TEXTS[language].keys() - VARIANTS == templates - {"base"}


@pytest.mark.parametrize("language", TEXTS)
def test_the_mail_about_an_account_reads_as_written(post, language):
    browser = client_of(with_password(subscriber("ann", language=language)))
    browser.cookies["django_language"] = language

    def arrives(*kinds):
        mails = sorted(post.collect(), key=lambda mail: mail["To"])
        assert list(map(as_read, mails)) == [expected(language, kind) for kind in kinds]
        return mails

    fields = {"username": "O'Neil", "password": PASSWORD}
    browser.post("/accounts/", fields)
    arrives("renamed")
    in_another_language = {"Accept-Language": OTHER[language]}
    Client().post("/accounts/reset/", {"email": "ann@example.org"}, headers=in_another_language)
    arrives("reset")
    Client().post("/accounts/login/", fields, headers=in_another_language)
    arrives("new_device")
    browser.post("/accounts/", fields | {"email": "o'neil@example.com"})
    _, confirmation = arrives("address_proposed", "confirm")
    browser.post(link_in(confirmation))
    arrives("address_changed")
    passwords = dict.fromkeys(["old_password", "new_password1", "new_password2"], PASSWORD)
    browser.post("/accounts/password/", passwords)
    arrives("password_changed")
    browser.post("/accounts/", fields | {"email": ""})
    arrives("address_removed")


@pytest.mark.usefixtures("first_of_march")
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
    for hours in (1, 18):
        clock.wait(hours=hours)
        mails += post.collect()
    kinds = ["invitation", "your_move", "reminder"]
    assert list(map(as_read, mails)) == [expected(language, kind) for kind in kinds]


@pytest.mark.usefixtures("first_of_march")
@pytest.mark.parametrize("language", TEXTS)
def test_the_mail_about_a_revenge_reads_as_written(post, new_table, clock, language):
    zoe, reader = member("Zoë"), subscriber("O'Neil", language=language)
    game = new_table(users={"white": zoe, "red": reader, "blue": member("Ben")}, rounds=1)
    game.play_out().do(revenge.take_revenge, "white")
    again = Game(Match.objects.get(rematch_of=game.match).code, game.users)
    again.lock(white=UP)
    mails = []
    with translation.override(OTHER[language]):
        for step in (
            lambda: clock.wait(minutes=2),
            lambda: clock.wait(days=1),
            lambda: nudges.nudge(again.stored, zoe, again.seat("red").pk),
            lambda: (again.do(lobby.join, "red"), clock.wait(hours=1)),
        ):
            step()
            mails += post.collect()
    kinds = ["revenge", "still_waiting", "nudge", "no_clock"]
    assert list(map(as_read, mails)) == [expected(language, kind) for kind in kinds]


@pytest.mark.parametrize("language", TEXTS)
def test_the_mail_to_a_host_and_to_a_club_reads_as_written(post, new_table, clock, language):
    zoe, reader = member("Zoë"), subscriber("O'Neil", language=language)
    with translation.override(OTHER[language]):
        club = members.create(zoe, "Cards & Co")
        members.join(club, reader)
        clock.wait(days=1)
        evenings.call(club, zoe)
        game = new_table(users={"white": reader}, pace=Pace.ONE_DAY, start=False)
        game.do(lobby.invite, "white", zoe)
        lobby.join(game.code, zoe)
    clock.wait(hours=1)
    kinds = ["call", "start"]
    assert list(map(as_read, post.collect())) == [expected(language, kind) for kind in kinds]


@pytest.mark.parametrize("language", TEXTS)
def test_the_mail_about_a_stand_in_reads_as_written(post, new_table, clock, language):
    users = {"white": member("Zoë"), "red": subscriber("O'Neil", language=language)}
    game = new_table(users=users, bots=1)
    game.do(hosting.hand_to_bot, "white", game.seat("red").pk)
    game.lock(white=UP)
    assert list(map(as_read, post.collect())) == [expected(language, "stand_in")]


@pytest.mark.parametrize("language", TEXTS)
def test_a_player_hears_once_that_a_matchday_has_begun_and_once_before_it_ends(
    post, clock, first_of_march, language
):
    people = [member("Zoë"), member("Yak"), subscriber("O'Neil", language=language)]
    club = members.create(people[0], "Thursdays")
    for user in people:
        members.join(club, user)
    rhythm = {"every": 7, "next_on": timezone.localdate(), "hour": 13, "zone": "Europe/Berlin"}
    settings = {"name": "Cups & Co", "length": 1, "rounds": 1, "table_size": 3}
    with translation.override(OTHER[language]):
        league.start(club, people[0], [user.pk for user in people], **settings, **rhythm)
    mails = []
    for _half_day in range(16):
        mails += post.collect()
        clock.wait(hours=12)
        timekeeping.advance_due_leagues()
    kinds = ["matchday", "matchday_ends"]
    assert list(map(as_read, mails)) == [expected(language, kind) for kind in kinds]


@pytest.mark.parametrize("language", TEXTS)
def test_someone_who_has_wandered_off_from_an_open_table_is_called(post, clock, language):
    wander_off(clock, find(subscriber("O'Neil", language=language)), "white")
    find("Ben")
    assert list(map(as_read, post.collect())) == [expected(language, "company")]


@pytest.mark.parametrize("language", TEXTS)
def test_the_mail_about_a_report_and_its_decisions_reads_as_written(post, clock, language):
    reader, olga = subscriber("O'Neil", language=language), member("Olga")
    with translation.override(OTHER[language]):
        suspension = decisions.suspend(olga, reader, "Spam & <more>", seen=0)
        mails = post.collect()
        decisions.undo(olga, suspension)
        mails += post.collect()
        User.objects.filter(pk=reader.pk).update(is_staff=True, is_superuser=True)
        filing.file(olga, "192.0.2.1", member("Oaf"))
        mails += post.collect()
        User.objects.filter(pk=reader.pk).update(is_superuser=False)
        decisions.reset_name(olga, reader, "O'Neil")
    kinds = ["suspended", "let_back_in", "reports"]
    assert list(map(as_read, mails)) == [expected(language, kind) for kind in kinds]
    renamed = expected(language, "name_reset").replace("O'Neil", "Player CODE")
    assert list(map(as_read, post.collect())) == [renamed]


def test_readers_at_one_table_each_get_its_pace_in_their_own_language(post, new_table, clock):
    users = {"white": subscriber("ann"), "red": subscriber("ben", language="de")}
    new_table(users=users, bots=1, pace=Pace.THREE_DAYS)
    clock.wait(hours=1)
    texts = {mail["To"]: mail.get_content() for mail in post.collect()}
    assert "may take up to 3 days." in texts["ann@example.org"]
    assert "darf bis zu 3 Tage dauern." in texts["ben@example.org"]
