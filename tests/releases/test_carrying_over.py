"""What release 1.0.0 stored in another shape. Its rows are added to a copy of its database."""

import json
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.utils.http import urlsafe_base64_encode

from accounts.models import User
from tests.accounts.test_in_a_browser import Inbox
from tests.game import words
from tests.hosting.player import PATIENCE, Player
from tests.hosting.programs import free_port
from tests.releases.conftest import KEY
from tests.server import Server

pytestmark = pytest.mark.servers

NAMES = {5: "Sam", 6: "S\u0430m", 7: "Ivy", 8: "Una", 9: "Rex"}
SAM, DOUBLE, IVY, UNA, REX = NAMES
LOBBY, CHAIN = "/m/LLLLLL/", ["CCCCCC", "DDDDDD", "HHHHHH", "KKKKKK"]


def copy(database, table, where, **changes):
    """Adds rows like those that are there. A change is an SQL expression."""
    columns = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(str(changes.get(name, f'"{name}"')) for name in columns)
    database.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}")


def add_people(database):
    for pk, name in NAMES.items():
        names = {"username": repr(name), "username_key": repr(name.lower())}
        mail = {"email": f"'{name.lower()}@example.org'", "email_confirmed": pk != UNA}
        copy(database, "accounts_user", "id = 1", id=pk, **names, **(mail if pk >= IVY else {}))


def add_a_lobby(database):
    no_round = {"round_number": 0, "step": 0, "deadline": "NULL"}
    copy(database, "games_match", "id = 4", id=5, code="'LLLLLL'", state="'lobby'", **no_round)
    for user, colour, status, todo in [
        (1, "white", "seated", "wait"),
        (IVY, "blue", "invited", "answer"),
        (SAM, "", "declined", ""),
        (DOUBLE, "", "barred", ""),
    ]:
        seat = {"colour": repr(colour), "status": repr(status), "todo": repr(todo)}
        copy(database, "games_seat", "id = 4", id="NULL", match_id=5, user_id=user, **seat)
    database.execute(
        "INSERT INTO accounts_letter VALUES (1, 'LLLLLL:invitation', 'ivy@example.org', "
        "'From before', 'Come', 'http://localhost/', datetime(), datetime(), 0, ?)",
        [IVY],
    )


def add_half_a_deletion(database):
    """The account is gone, and its seat in a lobby of its own is still there."""
    gone = {"username": "'deleted:1'", "username_key": "'deleted:1'", "kind": "'deleted'"}
    copy(database, "accounts_user", "id = 1", id=10, is_active=0, **gone)
    copy(database, "games_match", "id = 5", id=6, code="'GGGGGG'")
    copy(database, "games_seat", "match_id = 5 AND user_id = 1", id="NULL", match_id=6, user_id=10)


def add_three_revenges(database):
    """Each, and the match before them, went as FFFFFF did."""
    rounds = "SELECT id FROM games_round WHERE match_id = 1"
    hands = f"SELECT id FROM games_hand WHERE round_id IN ({rounds})"
    for index, code in enumerate(CHAIN, start=1):
        shift = 1000 * index
        moved = {name: f"{name} + {shift}" for name in ("id", "match_id", "round_id", "seat_id")}
        moved["hand_id"] = f"hand_id + {shift}"
        before = shift - 999 if index > 1 else "NULL"
        copy(database, "games_match", "id = 1", code=repr(code), rematch_of_id=before, **moved)
        copy(database, "games_seat", "match_id = 1", **moved)
        copy(database, "games_round", "match_id = 1", **moved)
        copy(database, "games_hand", f"round_id IN ({rounds})", **moved)
        copy(database, "games_playedcard", f"hand_id IN ({hands})", **moved)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    file = shutil.copy(Path(__file__).with_name("1.0.0.sqlite3"), folder / "yooloo.sqlite3")
    with closing(sqlite3.connect(file)) as database, database:
        add_people(database)
        add_a_lobby(database)
        add_half_a_deletion(database)
        add_three_revenges(database)
        database.execute("UPDATE games_seat SET asked_by_id = 3 WHERE id = 12")
    inbox, port = Inbox(), free_port()
    mail_server = Controller(inbox, "127.0.0.1", port)
    site = Server(
        folder, DATABASE_URL="", YOOLOO_SECRET_KEY=KEY, EMAIL_URL=f"smtp://127.0.0.1:{port}"
    )
    site.mails = inbox.mails
    with ExitStack() as running:
        mail_server.start()
        running.callback(mail_server.stop)
        running.callback(site.start().stop)
        yield site
    assert "Traceback" not in site.log.read_text()


@pytest.fixture
def rows(site):
    with closing(sqlite3.connect(site.folder / "yooloo.sqlite3")) as database:
        yield lambda query: database.execute(query).fetchall()


@pytest.fixture
def visitor(site):
    def visit(name=None, table=LOBBY):
        player = players.enter_context(closing(Player(site.url)))
        player.table = table
        assert name is None or player.sign_in(name, "correct horse").status_code == 302
        return player

    with ExitStack() as players:
        yield visit


def test_an_open_invitation_is_mailed_once_and_can_be_accepted(site, visitor, rows):
    assert site.mails.get(timeout=PATIENCE)["Subject"] == "From before"
    visitor("Demo Fox").does("invite", username="Rex")
    query = f"SELECT topic FROM accounts_outgoingmessage WHERE user_id = {IVY} AND id > 1"
    [(added,)] = rows(query)
    assert added.endswith(":reminder")
    ivy = visitor("Ivy")
    assert "Demo Fox" in ivy.sees("/")
    ivy.does("join")
    assert rows(f"SELECT by_id, answer FROM games_invitation WHERE to_id = {IVY}") == [
        (1, "accepted")
    ]


def test_a_deletion_that_had_stopped_halfway_is_finished(visitor, rows):
    stranger, give_up_at = visitor(), time.monotonic() + PATIENCE
    while rows("SELECT id FROM accounts_accountjob"):
        assert time.monotonic() < give_up_at
        stranger.http.get("/healthz")
    assert rows("SELECT id FROM games_seat WHERE user_id = 10") == []


def test_whoever_declined_may_still_join_and_whoever_was_barred_may_not(visitor):
    visitor("Sam").does("join", colour="green")
    assert "The host has removed you" in words(visitor(NAMES[DOUBLE]).tries("join"))


def test_a_request_for_a_seat_still_awaits_the_host(visitor, rows):
    assert rows("SELECT user_id, seat_id, answer FROM games_seatrequest") == [(3, 12, "")]
    assert "Demo Yak" in visitor("Demo Fox").sees("/m/WWWWWW/")


def test_a_chain_of_revenges_becomes_a_series_that_goes_on(visitor, rows):
    query = (
        "SELECT code, series_number FROM games_match WHERE series_id = "
        "(SELECT series_id FROM games_match WHERE code = 'CCCCCC') ORDER BY 2"
    )
    assert rows(query) == list(zip(CHAIN, [1, 2, 3, 4], strict=True))
    zoe = visitor("Demo Zoë")
    assert f"/m/{CHAIN[2]}/" in zoe.http.get(f"/m/{CHAIN[3]}/").text
    fifth = zoe.post(f"/m/{CHAIN[0]}/revenge/").headers["Location"]
    assert rows(query)[4:] == [(fifth.split("/")[2], 5)]


def test_the_points_of_each_round_are_filled_in(rows):
    points = [json.loads(row[0]) for row in rows("SELECT points FROM games_seat WHERE id <= 3")]
    assert [len(each) for each in points] == [3, 3, 3]
    assert [sum(each) for each in points] == [110, 22, 33]
    assert [each[0] for each in points] == [0, 22, 33]


def test_members_who_look_alike_both_sign_in_and_no_third_joins_them(visitor):
    for name in (NAMES[SAM], NAMES[DOUBLE]):
        member = visitor(name)
        assert member.post("/accounts/", username=name).status_code == 302
        assert member.http.get("/accounts/data.json").json()["account"]["name"] == name
    refused = visitor().post("/accounts/signup/", username="\u0405am", password="correct horse")
    assert "looks just like" in words(refused)


def test_a_mailed_link_still_unsubscribes(visitor):
    token = signing.Signer(key=KEY, salt="unsubscribe").sign(str(IVY))
    assert "no more mail" in words(visitor().http.post(f"/accounts/unsubscribe/{token}/"))


def test_a_mailed_link_still_confirms(visitor, rows):
    token = signing.dumps([UNA, "una@example.org"], key=KEY, salt="confirm")
    visitor("Una").post(f"/accounts/confirm/{token}/")
    assert rows(f"SELECT email_confirmed FROM accounts_user WHERE id = {UNA}") == [(1,)]


def test_a_mailed_link_still_resets_a_password(visitor, rows):
    [(password,)] = rows(f"SELECT password FROM accounts_user WHERE id = {REX}")
    tokens = PasswordResetTokenGenerator()
    tokens.secret = KEY
    token = tokens.make_token(User(pk=REX, password=password, email="rex@example.org"))
    rex = visitor()
    link = f"/accounts/reset/{urlsafe_base64_encode(str(REX).encode())}/{token}/"
    form = rex.http.get(link).headers["Location"]
    rex.post(form, new_password1="battery staple", new_password2="battery staple")
    assert visitor().sign_in("rex@example.org", "battery staple").status_code == 302
