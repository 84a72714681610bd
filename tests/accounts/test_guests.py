import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import codes, personal_data
from accounts.models import Code, User
from games.models import Hand
from games.table import sweeper
from games.table.actions import challenges, leaving
from tests.accounts.signing_in import sign_in, sign_up, who, with_password
from tests.game import client_of, member, words

pytestmark = pytest.mark.django_db


def test_a_guests_name_is_text_on_every_screen(new_table):
    name = '<script>"x"</script>'
    game = new_table(
        users={"white": member("Ann"), "red": User.objects.create_guest(name)}, bots=1, rounds=3
    )
    game.play_round()
    pages = [
        game.get("white", path).text for path in ("", "menu/", "tv/", "rounds/1/", "seats/red/")
    ]
    game.play_out()
    pages += [game.get("white").text, game.client("white").get("/history/").text]
    for page in pages:
        assert "<script>" not in page
        assert "&lt;script&gt;&quot;x&quot;" in page


def test_a_guest_who_signs_up_keeps_the_seat_and_stays_signed_in(guest_game):
    sign_up(guest_game.client("red"), "Samira")
    assert "Round 2 · Sort your cards" in guest_game.page("red")
    assert guest_game.seat("red").user.username == "Samira"


def test_a_guest_who_signs_in_brings_seat_and_history_along(guest_game):
    account = with_password(member("Samira"))
    sign_in(guest_game.client("red"), "Samira")
    assert "Round 2 · Sort your cards" in guest_game.page("red")
    assert (guest_game.seat("red").user, Hand.objects.filter(player=account).count()) == (
        account,
        1,
    )
    assert not User.objects.filter(kind="guest").exists()


def test_hints_that_a_guest_has_seen_do_not_come_back_after_signing_in(guest_game):
    with_password(member("Samira"))
    User.objects.filter(kind="guest").update(hints_seen=["slots"])
    sign_in(guest_game.client("red"), "Samira")
    assert "Each gold number" not in guest_game.page("red")


def test_a_guest_who_becomes_another_guest_of_their_table_leaves_no_seat_waiting(new_table):
    kim, sam = (User.objects.create_guest(name) for name in ("Kim", "Sam"))
    game = new_table(users={"white": member("Wanda"), "blue": kim, "red": sam})
    code = codes.issue(kim, Code.Kind.DEVICE)
    page = game.client("red").post("/accounts/code/", {"code": code}, follow=True)
    assert "You have left the one from this device." in words(page)
    assert (game.seat("red").has_left, game.seat("blue").is_held) == (True, True)


@pytest.mark.parametrize("had_left", [False, True])
def test_a_guest_who_becomes_another_guest_keeps_their_only_live_seat(new_table, had_left):
    kim, sam = (User.objects.create_guest(name) for name in ("Kim", "Sam"))
    game = new_table(
        users={"white": member("Wanda"), "blue": kim if had_left else member("Bo"), "red": sam}
    )
    game.do(leaving.leave, "blue")
    code = codes.issue(kim, Code.Kind.DEVICE)
    page = game.client("red").post("/accounts/code/", {"code": code}, follow=True)
    assert "two seats" not in words(page)
    assert game.stored.seat_of(kim).colour == "red"


def test_a_guests_invitations_are_still_sent_after_they_sign_in(new_table, settings):
    settings.SENDS_MAIL = True
    guest, ben = User.objects.create_guest("Sam"), member("Ben")
    User.objects.filter(pk=ben.pk).update(
        email="b@example.com", email_confirmed=True, wants_mail=True
    )
    challenges.challenge(guest, [ben])
    queued = set(ben.outgoing_messages.values_list("pk", flat=True))
    personal_data.merge(guest, member("Samira"))
    assert queued
    assert set(ben.outgoing_messages.values_list("pk", flat=True)) == queued


def test_signing_in_costs_no_more_queries_for_a_longer_past(new_table):
    counts = []
    for matches in (1, 3):
        guest, owner = User.objects.create_guest("Sam"), member("Samira")
        for _ in range(matches):
            new_table(users={"red": guest}, bots=2, rounds=1).play_out()
        with CaptureQueriesContext(connection) as captured:
            personal_data.merge(guest, owner)
        counts.append(len(captured))
        assert (owner.seats.count(), owner.hands.count()) == (matches, matches)
    assert counts[0] == counts[1]


def test_if_the_account_has_a_seat_there_too_they_are_told_and_neither_is_lost(guest_game):
    client = guest_game.client("red")
    with_password(guest_game.users["blue"])
    sign_in(client, "Boris")
    page = guest_game.get("red")
    assert "Sign out to play it." in page.text
    assert page.context["you"].colour == "blue"
    client.post("/accounts/logout/")
    assert guest_game.get("red").context["you"].colour == "red"


def test_a_guest_outlives_their_session(guest_game):
    Session.objects.all().delete()
    assert guest_game.get("red").context["you"].colour == "red"
    assert guest_game.client("red").cookies["guest"]["max-age"] == 400 * 24 * 3600


def test_the_guest_cookie_stops_working_once_there_is_a_password(guest_game):
    client = guest_game.client("red")
    sign_up(client, "Samira")
    client.post("/accounts/logout/")
    assert not who(client).is_authenticated


def test_an_account_is_offered_after_a_match_and_never_before(guest_game):
    assert "Sign up" not in guest_game.page("red")
    guest_game.play_out()
    assert "Keep your matches" in guest_game.page("red")


def test_guests_who_never_played_and_expired_sessions_are_cleared_away(clock, guest_game):
    client_of(User.objects.create_guest("Idle"))
    sweeper.clean_up()
    assert User.objects.filter(kind="guest").count() == 2
    clock.jump(days=181)
    sweeper.clean_up()
    assert [guest.name for guest in User.objects.filter(kind="guest")] == ["Sam"]
    assert not Session.objects.exists()


def test_so_is_a_guest_who_left_the_lobby_of_a_match_that_was_then_played(clock, new_table):
    game, phone = new_table(rounds=1, start=False), Client()
    phone.post(game.url + "join/", {"name": "Sam"})
    phone.post(game.url + "leave/")
    game.post("white", "start")
    game.play_out()
    clock.jump(days=31)
    sweeper.clean_up()
    assert not User.objects.filter(kind="guest").exists()
    assert "Rosa wins the match!" in game.page("white")


def test_where_guests_may_not_host_they_can_join_a_revenge_but_not_start_one(guest_game, settings):
    settings.GUEST_HOSTING = False
    guest_game.play_out()
    assert "with an account starts the revenge" in words(guest_game.post("red", "revenge"))
    address = guest_game.post("white", "revenge")["HX-Redirect"]
    assert guest_game.post("red", "revenge")["HX-Redirect"] == address
