"""Each notice comes once, to the right place. Nudges, and refusing someone for good."""

import pytest
from django.test import Client

from accounts.models import User
from games.models import Match, Pace
from games.table.actions import challenges, leaving, lobby, revenge
from games.table.actions.refusals import Refused
from tests.accounts.post_office import link_in, subscriber
from tests.accounts.signing_in import PASSWORD, sign_in, who, with_password
from tests.game import UP, client_of, member, text_of, words


@pytest.fixture
def slow(post, new_table, clock):
    """Ann has moved. Ben has been told that it is his move, and Cat cannot be told."""
    users = {"white": member("Ann"), "blue": subscriber("ben"), "red": member("Cat")}
    game = new_table(users=users, pace=Pace.THREE_DAYS)
    game.lock(white=UP)
    clock.wait(hours=1)
    game.mails = post.collect()
    return game


def subjects(post):
    return [mail["Subject"].strip() for mail in post.collect()]


def nudge(game, colour, other):
    return game.post(colour, "nudge", seat=game.seat(other).pk)


def test_a_second_invitation_after_a_decline_is_sent_and_the_first_is_not_recalled(
    post, new_table, clock
):
    game, ann = new_table(people=1, pace=Pace.ONE_DAY, start=False), subscriber("ann")
    for _ in range(2):
        game.do(lobby.invite, "white", ann)
        assert subjects(post) == ["Wanda invites you to a match of YooLoo"]
        leaving.decline(game.code, ann)
    clock.wait(days=2)
    assert subjects(post) == []


def test_a_right_to_left_name_cannot_reorder_a_subject(post, new_table):
    game = new_table(users={"white": member("שרה")}, pace=Pace.ONE_DAY, start=False)
    game.do(lobby.invite, "white", subscriber("ann"))
    assert subjects(post) == ["\u2068שרה\u2069 invites you to a match of YooLoo"]


def test_switching_mail_on_during_ones_move_brings_its_mail_once(post, new_table, clock):
    ann = subscriber("ann", wants_mail=False)
    game = new_table(users={"white": member("Bo"), "red": ann}, bots=1, pace=Pace.THREE_DAYS)
    told = []
    for _ in range(2):
        game.client("red").post("/accounts/", {"username": "ann", "wants_mail": "on"})
        clock.wait(hours=1)
        told += subjects(post)
    assert told == [f"Your move in YooLoo match {game.code}"]


def test_a_new_address_takes_the_reminder_over_and_the_old_one_cannot_unsubscribe(
    slow, post, clock
):
    browser = client_of(with_password(slow.users["blue"]))
    fields = {"username": "ben", "email": "new@example.org", "wants_mail": "on"}
    browser.post("/accounts/", fields | {"password": PASSWORD})
    browser.post(next(link_in(mail) for mail in post.collect() if mail["To"] == "new@example.org"))
    post.collect()
    assert Client().post(slow.mails[0]["List-Unsubscribe"].strip(" <>")).status_code == 404
    clock.wait(hours=66)
    assert [mail["To"] for mail in post.collect()] == ["new@example.org"]


@pytest.mark.parametrize("typed", ["Ann@Straße.example", "ann@xn--strae-oqa.example"])
def test_an_address_is_found_by_either_spelling_and_mailed_by_the_right_one(post, client, typed):
    ann = User.objects.create_user("Ann", "ann@straße.example", PASSWORD, email_confirmed=True)
    client.post("/accounts/reset/", {"email": "ann@strasse.example"})
    client.post("/accounts/reset/", {"email": typed})
    assert [mail["To"] for mail in post.collect()] == ["ann@xn--strae-oqa.example"]
    sign_in(client, typed)
    assert who(client) == ann


def test_a_finished_reset_says_so(post, client):
    subscriber("ann")
    client.post("/accounts/reset/", {"email": "ann@example.org"})
    form = client.get(link_in(post.collect()[0])).url
    fields = dict.fromkeys(["new_password1", "new_password2"], PASSWORD)
    assert "Your password is changed" in words(client.post(form, fields, follow=True))


def test_a_waiting_player_nudges_someone_once_a_day(slow, post, clock):
    for _day in range(2):
        assert nudge(slow, "white", "blue").status_code == 204
        assert subjects(post) == ["Ann is waiting for you in YooLoo"]
        clock.wait(hours=23)
        assert "Nudged. Again tomorrow." in slow.page("white", "awaited/")
        assert "once a day" in words(nudge(slow, "white", "blue"))
        assert subjects(post) == []
        clock.wait(hours=1)


def test_a_nudge_comes_by_push_or_else_is_left_to_the_share_sheet(slow, service):
    assert "Send them the link instead." in words(nudge(slow, "white", "red"))
    assert "Or tell them yourself" in slow.page("white", "awaited/")
    assert f"http://testserver{slow.url}" in text_of(slow.get("white", "awaited/"))
    service.subscribe(slow.client("red"))
    nudge(slow, "white", "red")
    assert "Ann is waiting for you in YooLoo" in [p.message["title"] for p in service.collect()]


def test_only_someone_who_waits_nudges_and_only_whom_they_wait_for(slow, post):
    assert "not waiting for that player" in words(nudge(slow, "red", "blue"))
    slow.users["green"] = member("Watcher")
    nudge(slow, "green", "blue")
    slow.lock(blue=UP)
    assert "not waiting for that player" in words(nudge(slow, "white", "blue"))
    assert subjects(post) == []


def test_only_the_host_of_a_slow_match_is_warned_of_whom_nothing_reaches(slow, new_table, service):
    lobby_ = new_table(users=slow.users, pace=Pace.ONE_DAY, start=False)
    live = new_table(users=slow.users, start=False)
    assert "No mail or notification reaches Cat" in lobby_.page("white")
    assert "No mail or notification" not in lobby_.page("blue") + live.page("white")
    service.subscribe(slow.client("red"))
    assert "No mail or notification" not in lobby_.page("white")


def test_someone_who_is_refused_for_good_gets_through_by_no_way_until_that_is_undone(
    slow, post, new_table, clock
):
    ann, ben = slow.users["white"], slow.users["blue"]
    played = new_table(users=slow.users, rounds=1).play_out()
    first = challenges.challenge(ann, [ben])
    slow.client("blue").post(f"/m/{first.code}/decline/", {"for_good": "1"})
    game = new_table(users={"white": ann}, start=False)
    with pytest.raises(Refused, match="ben takes no invitations from you"):
        game.do(lobby.invite, "white", ben)
    with pytest.raises(Refused, match="ben takes no invitations from you"):
        challenges.challenge(ann, [ben])
    played.do(revenge.take_revenge, "white")
    assert not Match.objects.get(rematch_of=played.match).seats.filter(user=ben).exists()
    nudge(slow, "white", "blue")
    clock.wait(hours=1)
    assert subjects(post) == []
    undo = f"/accounts/refused/{ann.pk}/accept/"
    assert undo in text_of(slow.client("blue").get("/accounts/"))
    slow.client("blue").post(undo)
    game.do(lobby.invite, "white", ben)
    assert subjects(post) == ["Ann invites you to a match of YooLoo"]
