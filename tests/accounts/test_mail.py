"""Mail, against a real SMTP server on loopback."""

import socket
from collections import Counter

import pytest
from django.test import Client

from accounts.models import OutgoingMessage, User
from accounts.notifications import account_mail
from games.models import Pace
from games.table.actions import away, hosting, lobby, reveal
from tests.accounts.post_office import link_in, subscriber
from tests.accounts.signing_in import sign_in
from tests.game import SHIFTED, UP, client_of, member, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def slow(post, new_table):
    users = {
        "white": subscriber("ann"),
        "blue": subscriber("ben"),
        "red": subscriber("cat", email_confirmed=False),
    }
    return new_table(users=users, rounds=5, pace=Pace.THREE_DAYS)


def test_a_password_is_reset_by_a_link_that_works_once_and_is_not_kept(post, client):
    subscriber("ann")
    client.post("/accounts/reset/", {"email": "ANN@example.org"}, headers={"Host": "localhost"})
    link = link_in(post.collect()[0])
    assert link.startswith("http://testserver/")
    client.post(
        client.get(link)["Location"],
        {"new_password1": "battery staple", "new_password2": "battery staple"},
    )
    assert sign_in(Client(), "ann", "battery staple").status_code == 302
    assert "has been used" in words(Client().get(link, follow=True))
    assert OutgoingMessage.objects.get(topic__startswith="reset").body == ""


def test_mails_that_are_due_at_one_moment_go_out_in_the_order_of_their_writing(post):
    for name in ("ann", "ben", "cat"):
        account_mail.tell(subscriber(name), "suspended")
    OutgoingMessage.objects.earliest("pk").save()  # PostgreSQL moves a changed row to the end
    assert [mail["To"][:3] for mail in post.collect()] == ["ann", "ben", "cat"]


def test_accounts_that_only_claim_an_address_do_not_crowd_out_its_owner(post, client):
    for number in range(5):
        User.objects.create_user(f"squatter{number}", "ann@example.org")
    subscriber("ann")
    client.post("/accounts/reset/", {"email": "ann@example.org"})
    assert [mail.get_content().splitlines()[0] for mail in post.collect()] == ["Hello ann,"]


def test_a_guest_who_gets_in_by_a_reset_brings_the_seat_along(post, client, new_table):
    ann, game = subscriber("ann"), new_table(people=2, start=False)
    client.post(game.url + "join/", {"name": "Sam", "colour": "red"})
    client.post("/accounts/reset/", {"email": "ann@example.org"})
    form = client.get(link_in(post.collect()[0]))["Location"]
    client.post(form, {"new_password1": "battery staple", "new_password2": "battery staple"})
    assert game.seat("red").user == ann


def test_nobody_can_flood_someone_with_reset_mail(post):
    subscriber("ann")
    statuses = {
        Client().post("/accounts/reset/", {"email": "ann@example.org"}).status_code
        for _ in range(8)
    }
    assert (statuses, len(post.collect())) == ({302}, 5)


def test_without_a_mail_server_the_site_promises_no_mail(client):
    assert "mail" not in words(client.get("/accounts/signup/")).lower()
    assert "mail" not in words(client_of(member("Ann")).get("/accounts/")).lower()
    forgot = words(client.get("/accounts/reset/"))
    assert "recovery code" in forgot
    assert "changepassword" not in forgot


def test_an_invitation_comes_in_the_readers_language_with_the_name_as_text(post, new_table):
    host = User.objects.create_guest("Zoë <b> & Bcc: x@example.org")
    game = new_table(users={"white": host}, start=False)
    for guest in (subscriber("ann"), subscriber("ben", language="de")):
        game.do(lobby.invite, "white", guest)
        game.do(lobby.invite, "white", guest)
    mails = sorted(post.collect(), key=lambda mail: mail["To"])
    assert [mail["Subject"].strip() for mail in mails] == [
        "Zoë <b> & Bcc: x@example.org invites you to a match of YooLoo",
        "Zoë <b> & Bcc: x@example.org lädt dich zu einer Partie YooLoo ein",
    ]
    link = f"http://testserver{game.url}?for={User.objects.get(username='ann').pk}"
    assert (link_in(mails[0]), mails[0]["Bcc"]) == (link, None)


def test_a_slow_match_over_weeks_sends_one_mail_a_move_and_one_reminder(post, slow, clock):
    """Ann moves within hours; Ben only after his reminder; Cat never confirmed her address."""
    began, mails = slow.match.created_at, []

    def wait(hours):
        for _ in range(hours // 4):
            clock.wait(hours=4)
            away.mark_away()
            mails.extend(post.collect())

    for _ in range(5):
        wait(4)
        slow.lock(white=UP)
        wait(4)
        slow.lock(red=SHIFTED)
        wait(60)
        slow.lock(blue=UP)
        slow.move_on()
    wait(96)
    assert (slow.match.state, (slow.match.ended_at - began).days) == ("finished", 14)
    assert Counter((mail["To"], mail["Subject"].split(" in ")[0]) for mail in mails) == {
        ("ann@example.org", "Your move"): 5,
        ("ben@example.org", "Your move"): 5,
        ("ben@example.org", "Time is running out"): 5,
    }


def test_someone_who_moves_straight_away_gets_no_mail_and_a_live_match_sends_none(
    post, slow, clock, new_table
):
    new_table(users=slow.users)
    slow.lock(white=UP)
    clock.jump(hours=1)
    assert [mail["To"] for mail in post.collect()] == ["ben@example.org"]


def test_a_paused_match_sends_no_reminder(post, slow, clock):
    slow.do(hosting.pause, "white")
    clock.wait(days=4)
    assert not [mail for mail in post.collect() if "running out" in mail["Subject"]]


def test_one_click_unsubscribes(post, slow, clock):
    slow.lock(white=UP)
    clock.wait(hours=1)
    (mail,) = post.collect()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, mail_program = mail["List-Unsubscribe"].strip(" <>"), Client(enforce_csrf_checks=True)
    mail_program.get(link)
    assert User.objects.get(username="ben").wants_mail
    assert "no more mail" in words(mail_program.post(link, {"List-Unsubscribe": "One-Click"}))
    clock.wait(hours=70)
    assert post.collect() == []


@pytest.mark.parametrize("fault", ["down", "hangs"])
def test_when_the_mail_server_fails_play_goes_on_and_the_mail_goes_out_later_once(
    post, slow, clock, settings, fault
):
    post.close()
    settings.EMAIL_TIMEOUT = 0.05
    with socket.create_server(("127.0.0.1", post.port if fault == "hangs" else 0)) as silent:
        assert slow.post("white", "lock", round=1, cards=",".join(map(str, UP))).status_code == 200
        silent.setblocking(False)
        with pytest.raises(BlockingIOError):
            silent.accept()  # the move did not so much as call the mail server
        clock.wait(hours=1)
        assert post.collect() == []
    settings.EMAIL_TIMEOUT = 20
    post.open()
    clock.wait(minutes=1)
    assert [mail["To"] for mail in post.collect()] == ["ben@example.org"]
    clock.wait(hours=2)
    assert post.collect() == []


def test_a_clock_that_starts_again_brings_a_new_reminder(post, slow, clock):
    while slow.match.deadline:
        clock.run_out(slow)
        post.collect()
    slow.do(reveal.catch_up, "white")
    clock.wait(hours=67)
    assert "ben@example.org" in [
        mail["To"] for mail in post.collect() if "running out" in mail["Subject"]
    ]


def test_whoever_a_stand_in_has_played_for_is_told_once(post, clock, new_table):
    users = {"white": subscriber("Ann"), "blue": subscriber("Bo"), "red": subscriber("Cy")}
    game = new_table(users=users)
    for _ in range(3):
        game.lock(white=UP, blue=SHIFTED)
        clock.jump(seconds=60)
        away.mark_away()
        if not game.seat("red").is_absent:
            clock.run_out(game)
        game.move_on("white", "blue")
    (mail,) = post.collect()
    assert (mail["To"], "A stand-in has played for you" in mail["Subject"]) == ("Cy@example.org", 1)
