"""Mail and pushes from people whom the reader has never chosen to play with."""

import pytest
from django.test import Client

from accounts.models import User
from games.clubs.actions import members
from games.table.actions import challenges
from tests.accounts.post_office import subscriber
from tests.accounts.signing_in import sign_up
from tests.game import client_of, member, words


@pytest.fixture
def ann(post):
    return subscriber("ann")


def challenged_by_guests(user, number):
    for each in range(number):
        challenges.challenge(User.objects.create_guest(f"Guest {each}"), [user])


def test_twenty_strangers_send_five_mails_and_five_pushes_a_day(ann, post, service, clock):
    service.subscribe(browser := client_of(ann), "phone")
    challenged_by_guests(ann, 20)
    assert (len(post.collect()), len(service.collect())) == (5, 5)
    assert "20 matches need you" in words(browser.get("/"))
    clock.wait(days=1)  # and each has a reminder
    assert (len(post.collect()), len(service.collect())) == (5, 5)


def test_strangers_use_up_nothing_of_friends_or_of_other_readers(ann, post, new_table):
    rival, club_mate, ben = member("Rival"), member("Mate"), subscriber("ben")
    new_table(users={"white": rival, "red": ann}, bots=1, rounds=1).play_out()
    members.join(members.create(club_mate, "Cards"), ann)
    challenged_by_guests(ann, 6)
    assert len(post.collect()) == 5
    for friend in (rival, club_mate):
        challenges.challenge(friend, [ann])
    challenged_by_guests(ben, 1)
    assert sorted(mail["To"][:3] for mail in post.collect()) == ["ann", "ann", "ben"]


def test_a_mail_that_is_tried_again_counts_once(ann, post, clock):
    challenged_by_guests(ann, 5)
    post.refusals["DATA"] = "451 Try later"
    assert post.collect() == []
    post.refusals.clear()
    clock.jump(minutes=1)
    assert len(post.collect()) == 5


def test_many_accounts_send_one_address_ten_confirmations_a_day(post):
    for number in range(11):
        sign_up(
            browser := Client(), f"Eve {number}", email=f"{'Ann' if number else 'ann'}@example.org"
        )
    assert len(post.collect()) == 10
    assert "Too many mails" in words(browser.post("/accounts/confirm/"))
