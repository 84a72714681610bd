"""The site's name shows wherever the site is meant, and stays text there."""

import pytest
from django.test import Client
from icalendar import Calendar

from accounts import site_words
from accounts.models import User
from games.clubs.actions import members
from games.clubs.league import calendar
from games.table.actions import challenges
from tests.accounts.post_office import subscriber
from tests.accounts.signing_in import PASSWORD, at_the_desk
from tests.game import client_of, member

NAME = '<b>Zoë’s "A&B"; 100%s, \\'
ESCAPED = "&lt;b&gt;Zoë’s &quot;A&amp;B&quot;; 100%s, \\"


@pytest.fixture(autouse=True)
def _named(db):
    site_words.write("name", NAME)
    site_words.refresh()


def test_pages_carry_it_in_their_title_header_and_preview(table):
    page = Client().get("/rules/").text
    assert f"<title>Rules · {ESCAPED}</title>" in page
    assert f'<meta property="og:title" content="{ESCAPED}">' in page
    assert ESCAPED in page.partition('class="logo')[2].partition("</a>")[0]
    assert NAME not in page
    news = table.get("white", headers=table.headers_of("white"))
    assert f" · {ESCAPED}</title>" in news.text


def test_the_manifest_a_calendar_and_the_admin_carry_it():
    assert Client().get("/manifest.webmanifest").json()["name"] == NAME
    feed = calendar.feed(members.create(member("Ann"), "Fridays"), "http://testserver")
    assert Calendar.from_ical(feed)["x-wr-calname"] == f"Fridays · {NAME}"
    owner = at_the_desk(client_of(User.objects.create_superuser("Olga", password=PASSWORD)))
    assert f"| {ESCAPED}</title>" in owner.get("/admin/").text


def test_mail_comes_from_it_unless_the_owner_has_set_a_sender(post, settings):
    subscriber("ann")
    for setting, sender in {"a@example.org": NAME, "Olga <a@example.org>": "Olga"}.items():
        settings.DEFAULT_FROM_EMAIL = setting
        Client().post("/accounts/reset/", {"email": "ann@example.org"})
        (mail,) = post.collect()
        (address,) = mail["From"].addresses
        assert (address.display_name, address.addr_spec) == (sender, "a@example.org")
        assert mail["Subject"].strip() == f"A new password for {NAME}"


def test_news_of_a_match_names_the_game_and_the_site(post, service):
    service.subscribe(client_of(ben := subscriber("ben")))
    challenges.challenge(member("Ann"), [ben])
    (mail,), (push,) = post.collect(), service.collect()
    expected = f"Ann invites you to a match of YooLoo · {NAME}"
    assert mail["Subject"].strip() == push.message["title"] == expected
