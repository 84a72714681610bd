"""Seeded nonsense, sent to every route."""

from copy import deepcopy
from random import Random

import pytest
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from tests.game import SHIFTED, UP, client_of, everything_stored, member
from tests.routes.test_every_route import READS, WRITES, address, club_of
from tests.routes.twice import SECRET, require_twice_is_once
from tests.routes.writes import capture_writes

FIELDS = """round cards showdown seat time up_to level colour suggested name username password email
companion grant rounds pace code card trick before opponent result state next language nickname
hints face setup bench since stay for_good together on person text at reaction mute
unmute rival series club season scores endpoint p256dh auth form_key shown_at
leave_guest match page guest length every table_size next_on hour people matchday league
table slow line thorns duel for_fun whole"""
ODDITIES = ["", "0", "-1", "1", "2", "11", "1e3", "9" * 30, "9" * 5000, "\0", "²", "٣", "NaN"]
ODDITIES += ["red", "%s", "{{7}}", "../..", "http://[", "\r\nX: y", "1,1,1", "[]"]
# Of control characters, ASCII, Latin, most scripts, and all that lies beyond 16 bits.
CODE_POINTS = [(0, 0x20), (0x20, 0x80), (0x80, 0x250), (0x250, 0xD800), (0x10000, 0x110000)]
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
# Here a small number can be someone's id.
TAKES_JUNK |= {"challenge", "practise", "mute", "refuse", "report_name", "club_report"}


def junk(seed, count):
    """Oddities, and one text of any characters. Each route and field has a seed of its own."""
    rng = Random(seed)
    text = "".join(chr(rng.randrange(*rng.choice(CODE_POINTS))) for _ in range(rng.randint(1, 12)))
    return [*rng.sample(ODDITIES, count - 1), text]


@pytest.fixture
def send_junk(game, monkeypatch):
    """Sends six forms with junk in every field, but only one to a route that reads no field.

    Returns the fields that the route read. Any that `FIELDS` lacks get junk from then on.
    """
    read = set()

    def noting(look_up):
        def note(fields, name, *args):
            read.add(name)
            return look_up(fields, name, *args)

        return note

    for look_up in ("__getitem__", "getlist"):
        monkeypatch.setattr(QueryDict, look_up, noting(getattr(QueryDict, look_up)))

    def send_junk(client, method, name, before=None):
        path, cookies = address(name, game), client.cookies
        read.clear()
        for number in range(6):
            fields = sorted({*FIELDS.split(), *read})
            data = {field: [*junk(f"{name} {field}", 5), ""][number] for field in fields}
            headers = {} if number % 2 else {"HX-Request": "true"}
            client.cookies = deepcopy(cookies)
            with transaction.atomic(), capture_writes() as writes:
                assert getattr(client, method)(path, data, headers=headers).status_code < 500, name
                assert not (before and writes) or everything_stored("seen_at") == before, name
                transaction.set_rollback(True)
            if not read:
                break
        client.cookies = cookies
        return set(read)

    return send_junk


def test_the_fields_that_a_route_reads_are_noticed(game, send_junk):
    assert send_junk(game.client("blue"), "get", "history") >= {"opponent", "rules", "before"}
    assert send_junk(game.client("blue"), "post", "challenge") >= {"rival", "rounds"}
    assert send_junk(game.client("blue"), "get", "manifest") == set()


@pytest.mark.parametrize("method", ["get", "post"])
def test_junk_in_any_form_never_breaks_a_page_or_changes_a_match(game, send_junk, settings, method):
    settings.SENDS_MAIL = True
    before = everything_stored("seen_at")
    for name in sorted((READS | WRITES).keys() - NEEDS_NO_INPUT):
        sender = game.client(None if name in ("signup", "login") else "blue")
        send_junk(sender, method, name, None if name in TAKES_JUNK else before)


def test_junk_never_breaks_a_form_that_makes_a_guest(game, send_junk):
    for name in ("join", "ask", "claim", "bench", "play_against_bots", "club", "new_club"):
        send_junk(game.client(), "post", name)


def test_junk_as_a_forms_key_never_breaks_the_guard_against_repeats(game):
    client = game.client("blue")
    client.cookies["csrftoken"] = SECRET
    for key in junk("form_key", len(ODDITIES) + 1):
        assert client.post("/accounts/notices/dismiss/", {"form_key": key}).status_code == 302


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


@pytest.fixture(params=["lobby", "sort", "reveal", "results", "over"])
def sound_forms(request, new_table, settings):
    """Those of one stage, all at one table: each one's name, sender, address and fields."""
    settings.SENDS_MAIL, stage = True, request.param
    has_bot, rounds = stage in ("lobby", "sort"), 1 if stage == "over" else 10
    game = new_table(bots=has_bot, rounds=rounds, start=stage != "lobby")
    member("Eve")
    club_of(game)
    game.users["blue"].set_password(PASSWORD)
    game.users["blue"].save()
    if stage == "over":
        game.play_out()
    if stage in ("reveal", "results"):
        game.lock(white=UP, blue=UP, red=SHIFTED)
    if stage == "results":
        game.reveal()
    return [
        (name, game.users.get(sender), address(name, game), with_ids(fields, game))
        for name, (sender, its_stage, fields) in SOUND.items()
        if its_stage == stage
    ]


def with_ids(fields, game):
    fields = fields | dict.fromkeys({"mute", "rival", "person"} & {*fields}, game.users["red"].pk)
    if "table_size" in fields:
        fields |= {"next_on": timezone.localdate(), "people": [u.pk for u in game.users.values()]}
    if fields.get("seat"):
        fields["seat"] = game.seat(fields["seat"]).pk
    return fields


def spoilt(name, sound):
    """The form with junk in one field, for each of its fields in turn."""
    for field in sound:
        values = junk(f"sound {name} {field}", 5)
        if field == "cards":  # also as the last card of a hand that is sound up to there
            values += [CARDS.removesuffix("10") + value for value in junk(name, 10)]
        yield from (sound | {field: value} for value in values)


def test_junk_in_one_field_of_a_sound_form_is_accepted_or_changes_nothing(sound_forms):
    for name, sender, path, sound in sound_forms:
        client = client_of(sender)
        cookies, before = client.cookies, everything_stored()
        for data in (sound, *spoilt(name, sound)):
            client.cookies = deepcopy(cookies)
            with transaction.atomic(), capture_writes() as writes:
                status = client.post(path, data).status_code
                if status not in (204, 302):
                    assert data is not sound, name
                    assert status < 500, (name, data)
                    assert not writes or everything_stored() == before, (name, data)
                transaction.set_rollback(True)


def test_a_sound_form_that_is_sent_twice_is_carried_out_once(sound_forms):
    for name, sender, path, sound in sound_forms:
        with transaction.atomic():
            status = require_twice_is_once(name, client_of(sender).cookies, path, sound)
            assert status in (204, 302), name
            transaction.set_rollback(True)


@pytest.fixture
def game(table):
    table.play_round()
    club_of(table)
    return table


ADDRESSES = [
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
]


def test_junk_in_an_address_never_breaks_a_page(game):
    for path in ADDRESSES:
        assert game.client("blue").get(path.format(game.url)).status_code < 500, path
