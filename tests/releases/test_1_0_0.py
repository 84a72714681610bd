"""A database that release 1.0.0 wrote. Every later release must open it whole, and play on."""

import json
import re
import sqlite3
import time
from contextlib import ExitStack, closing
from functools import partial
from queue import Queue

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Message
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.utils.http import urlsafe_base64_encode

from accounts.models import User
from tests.game import DOWN, UP, WORKED_ROUND, words
from tests.hosting.player import PATIENCE, Player
from tests.hosting.programs import free_port
from tests.hosting.sites import ask
from tests.releases.added_to_1_0_0 import CHAIN, DOUBLE, IVY, LOBBY, NAMES, REX, SAM, UNA, add_all
from tests.releases.conftest import KEY

pytestmark = pytest.mark.servers

DATABASE = "1.0.0.sqlite3"
FINISHED, REVENGE, IN_A_SHOWDOWN, SLOW = (f"/m/{letter * 6}/" for letter in "FVRW")
COOKIES = {
    "Demo Yak": {"sessionid": "k5p7biaqdx5t88z1ddvsz9sh44v0uakq"},
    "Demo Guest": {
        "guest": "guest:d2a95e58e80be94baa13:1xgyMl:fzHWv8KokuoN_qUmwjGGkTXlfT4HPo0PsrXOi7rpVJ0"
    },
}


class Inbox(Message):
    def __init__(self):
        super().__init__()
        self.mails, self.port = Queue(), free_port()

    def handle_message(self, message):
        self.mails.put(message)


@pytest.fixture(scope="module")
def inbox():
    inbox = Inbox()
    mail_server = Controller(inbox, "127.0.0.1", inbox.port)
    mail_server.start()
    yield inbox
    mail_server.stop()


@pytest.fixture(scope="module")
def unstarted(unstarted, inbox):
    with closing(sqlite3.connect(unstarted.folder / "yooloo.sqlite3")) as database, database:
        add_all(database)
    unstarted.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{inbox.port}"
    return unstarted


@pytest.fixture
def rows(server):
    return partial(ask, server)


@pytest.fixture
def visitor(server):
    def visit(name=None, table=LOBBY):
        player = players.enter_context(closing(Player(server.url)))
        player.table = table
        assert name is None or player.sign_in(name, "correct horse").status_code == 302
        return player

    with ExitStack() as players:
        yield visit


@pytest.mark.parametrize("name", COOKIES)
def test_a_browser_is_still_known_by_its_cookie(server, name):
    with closing(Player(server.url)) as player:
        player.http.cookies.update(COOKIES[name])
        assert player.http.get("/accounts/data.json").json()["account"]["name"] == name


def test_a_finished_match_has_a_review(fox):
    page = fox.http.get(FINISHED + "review/").text
    assert "Won by 77 points." in page
    assert "left out" not in page


def test_a_finished_match_keeps_its_cards_scores_and_ratings(fox):
    matches = json.loads(fox.http.get("/history.json").text)["matches"]
    match = next(match for match in matches if match["code"] == "FFFFFF")
    assert [(p["name"], p["score"], p["rank"]) for p in match["players"]] == [
        ("Demo Fox", 110, 1),
        ("Demo Zoë", 22, 3),
        ("Demo Yak", 33, 2),
    ]
    assert match["rounds"][0]["orders"] == list(WORKED_ROUND.values())
    assert match["rounds"][0]["showdowns"] == [[10, 10, 10], [10, 10, 4]]
    assert "Demo Fox rating +" in fox.sees(FINISHED)


def test_showdowns_that_were_seen_need_no_turning_over(fox):
    page = fox.sees(FINISHED)
    assert ("Final standings" in page, "Tap to reveal" in page) == (True, False)


def test_a_revenge_can_still_be_accepted(fox):
    assert "Demo Zoë wants revenge!" in fox.sees(FINISHED)
    fox.table = REVENGE
    fox.lock(UP)
    assert "Your cards are locked." in fox.sees()


def test_a_running_match_goes_on_from_its_showdown_to_the_end(fox):
    fox.table = IN_A_SHOWDOWN
    fox.does("reveal", round=1)
    fox.does("lock", round=1, showdown=1, cards=4)
    fox.does("reveal", round=1)
    assert "Round 19 22 14" in fox.sees()
    assert "Demo Zoë wins the match!" in fox.sees()


def test_a_slow_match_keeps_its_draft_and_goes_on_with_its_guest_and_bot(fox):
    fox.table = SLOW
    page = " ".join(fox.http.get(SLOW).text.split())
    assert f'name="cards" value="{",".join(map(str, DOWN))}"' in page
    fox.lock(DOWN, number=2)
    fox.does("reveal", round=2, up_to=1)
    assert re.search(r"Trick 1 of 10 .* Demo Guest \d+", fox.sees())
    assert "Demo Guest guest" in fox.sees(f"{SLOW}menu/")


def test_an_open_invitation_is_mailed_once_and_can_be_accepted(inbox, visitor, rows):
    assert inbox.mails.get(timeout=PATIENCE)["Subject"] == "From before"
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
    query = "SELECT CAST(points AS text) FROM games_seat WHERE id <= 3 ORDER BY id"
    points = [json.loads(text) for (text,) in rows(query)]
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
