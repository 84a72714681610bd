"""Seeded nonsense, sent to every route."""

import hypothesis
import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck, given
from hypothesis import strategies as st

from tests.game import SHIFTED, UP, client_of, everything_stored, member
from tests.routes.test_every_route import READS, WRITES, address, club_of
from tests.routes.twice import require_twice_is_once

FIELDS = """round cards showdown seat time up_to level colour suggested name username password email
companion grant rounds pace code card trick before opponent result state next language nickname
hints face setup bench since stay for_good together on person text at reaction mute
unmute rival series club season scores endpoint p256dh auth form_key shown_at
leave_guest match page guest length every table_size next_on hour people matchday league
table slow line"""
junk = st.text(max_size=12) | st.sampled_from(
    [
        "",
        "0",
        "-1",
        "1",
        "2",
        "11",
        "1e3",
        "9" * 30,
        "9" * 5000,
        "\0",
        "²",
        "٣",
        "NaN",
        "red",
        "%s",
        "{{7}}",
        "../..",
        "http://[",
        "\r\nX: y",
        "1,1,1",
        "[]",
    ]
)
# A seated player may do these whatever else the request says.
NEEDS_NO_INPUT = {
    "leave",
    "catch_up",
    "join",
    "logout",
    "club_leave",
    "club_start",
    "report_player",
}
# These start something of their own, or take any text.
TAKES_JUNK = {"find_table", "play_against_bots", "daily", "daily_day", "new_club", "say"}


def test_junk_in_any_form_never_breaks_a_page_or_changes_a_match(game, settings):
    settings.SENDS_MAIL = True
    client, before = game.client("blue"), everything_stored("seen_at")
    names = sorted((READS | WRITES).keys() - NEEDS_NO_INPUT)
    stranger = Client()

    @hypothesis.settings(max_examples=7, suppress_health_check=list(HealthCheck))
    @given(st.fixed_dictionaries(dict.fromkeys(FIELDS.split(), junk)), st.booleans())
    def send(data, is_htmx):
        headers = {"HX-Request": "true"} if is_htmx else {}
        for name in names:
            sender = stranger if name in ("signup", "login") else client
            with transaction.atomic():
                for method in (sender.get, sender.post):
                    assert method(address(name, game), data, headers=headers).status_code < 500
                assert name in TAKES_JUNK or everything_stored("seen_at") == before, name
                transaction.set_rollback(True)
        for name in ("join", "ask", "claim", "bench", "play_against_bots", "club", "new_club"):
            with transaction.atomic():
                assert Client().post(address(name, game), data, headers=headers).status_code < 500
                transaction.set_rollback(True)

    send()


CARDS, PASSWORD = ",".join(map(str, UP)), "ten cards, face down"
ACCOUNT = {"username": "Kim", "email": "kim@example.org"}
LEAGUE = {"name": "Cup", "length": 2, "every": 7, "rounds": 1, "table_size": 3, "hour": 0}
# For each route: who sends it, at which stage, and a form that it accepts.
SOUND = {
    "lock": ("blue", "sort", {"round": 1, "showdown": 0, "seat": "", "cards": CARDS}),
    "draft": ("blue", "sort", {"round": 1, "cards": CARDS, "time": 1}),
    "reveal": ("blue", "reveal", {"round": 1, "up_to": 1}),
    "cursor": ("blue", "reveal", {"round": 1, "up_to": 1, "hints": "pot"}),
    "next_round": ("blue", "results", {"round": 1}),
    "hand_to_bot": ("white", "sort", {"seat": "red"}),
    "ask": (None, "sort", {"name": "Sam"}),
    "join": (None, "lobby", {"name": "Sam", "colour": "yellow", "suggested": ""}),
    "colour": ("blue", "lobby", {"colour": "yellow"}),
    "face": ("blue", "lobby", {"face": "owl"}),
    "add_bot": ("white", "lobby", {"level": "easy"}),
    "duel": ("white", "lobby", {"on": ""}),
    "level": ("white", "lobby", {"seat": "green", "level": "easy"}),
    "remove": ("white", "lobby", {"seat": "red"}),
    "invite": ("white", "lobby", {"username": "Eve", "companion": ""}),
    "settings": ("white", "sort", {"rounds": 3, "pace": 30, "together": "", "thorns": ""}),
    "bench": (None, "sort", {"name": "Sam", "on": 1}),
    "say": ("blue", "sort", {"text": "Hello", "at": 0}),
    "react": ("blue", "reveal", {"reaction": "ha", "at": 0}),
    "mute": ("blue", "sort", {"mute": "red", "unmute": ""}),
    "refuse": ("blue", "sort", {"person": "red"}),
    "report_name": ("blue", "sort", {"person": "red"}),
    "club_report": ("blue", "lobby", {"person": "red"}),
    "list_lobby": ("white", "lobby", {"on": 1}),
    "find_table": (None, "lobby", {"name": "Sam", "slow": "", "table": ""}),
    "revenge": ("blue", "over", {"setup": 1, "bench": ""}),
    "challenge": ("blue", "over", {"rival": "red"}),
    "practise": ("blue", "over", {"rival": "red"}),
    "new_club": (None, "lobby", {"name": "Sam", "club": "Fridays"}),
    "club_members": ("white", "lobby", {"club": "Fridays"}),
    "club_remove": ("white", "lobby", {"person": "red"}),
    "club_appoint": ("white", "lobby", {"person": "red"}),
    "club_strike": ("white", "over", {"match": "KM47TX", "on": 1, "page": 1}),
    "club_new_league": ("white", "lobby", LEAGUE),
    "club_end_season": ("white", "lobby", {"season": 1}),
    "new": (None, "lobby", {"name": "Sam", "rounds": 3, "pace": 30, "colour": "red"}),
    "signup": (None, "lobby", ACCOUNT | {"password": PASSWORD, "next": "/"}),
    "account": ("blue", "lobby", ACCOUNT | {"password": PASSWORD}),
    "password_reset": (None, "lobby", {"email": "kim@example.org"}),
}


def sound_form(name, new_table, settings):
    """Who sends it, where to, and its fields."""
    settings.SENDS_MAIL = True
    sender, stage, sound = SOUND[name]
    has_bot, rounds = stage in ("lobby", "sort"), 1 if stage == "over" else 10
    game = new_table(bots=has_bot, rounds=rounds, start=stage != "lobby")
    member("Eve")
    club_of(game)
    if name == "account":
        game.users["blue"].set_password(PASSWORD)
        game.users["blue"].save()
    if stage == "over":
        game.play_out()
    sound = sound | dict.fromkeys({"mute", "rival", "person"} & {*sound}, game.users["red"].pk)
    if name == "club_new_league":
        sound |= {"next_on": timezone.localdate(), "people": [u.pk for u in game.users.values()]}
    if stage in ("reveal", "results"):
        game.lock(white=UP, blue=UP, red=SHIFTED)
    if stage == "results":
        game.reveal()
    if sound.get("seat"):
        sound = sound | {"seat": game.seat(sound["seat"]).pk}
    return game.users.get(sender), address(name, game), sound


@pytest.mark.parametrize("name", SOUND)
def test_junk_in_one_field_of_a_sound_form_is_accepted_or_changes_nothing(
    name, new_table, settings
):
    sender, path, sound = sound_form(name, new_table, settings)
    before = everything_stored()

    def post(data):
        with transaction.atomic():
            response = client_of(sender).post(path, data)
            is_accepted = response.status_code in (204, 302)
            assert response.status_code < 500
            assert is_accepted or everything_stored() == before
            transaction.set_rollback(True)
        return is_accepted

    assert post(sound)

    @hypothesis.settings(max_examples=18, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(sorted(sound)), junk | junk.map(f"{CARDS[:-2]}{{}}".format))
    def spoil(field, value):
        post(sound | {field: value})

    spoil()


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_form_that_is_sent_twice_is_carried_out_once(name, new_table, settings):
    sender, path, sound = sound_form(name, new_table, settings)
    assert require_twice_is_once(name, client_of(sender).cookies, path, sound) in (204, 302)


@pytest.fixture
def game(table):
    table.play_round()
    club_of(table)
    return table


@pytest.mark.parametrize(
    "path",
    [
        "/players/%00/",
        "/m/%00/",
        "/matches/?page=%00",
        "/matches/?page=" + "9" * 30,
        "/accounts/confirm/%00/",
        "/accounts/reset/%00/x/",
        "{}rounds/" + "9" * 30 + "/",
        "{}rounds/0/",
        "{}seats/pink/",
        "{}seats/pink/habit/",
        "/clubs/%00%00%00%00%00%00%00%00/",
        "/daily/2026-13-45/",
        "/daily/0001-01-01/",
        "/daily/9999-12-31/",
        "/accounts/code/%00/",
        "/accounts/recover/%00/",
    ],
)
def test_junk_in_an_address_never_breaks_a_page(game, path):
    assert game.client("blue").get(path.format(game.url)).status_code < 500
