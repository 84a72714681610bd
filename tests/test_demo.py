import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from games.clubs.models import Club
from games.daily.dates import Dates
from games.daily.projections import streak
from games.models import Heartbeat, Series
from tests.game import member, words
from tests.hosting.in_process import call
from tests.hosting.sites import ask, site_in, succeeds
from yooloo_site.hosting.management.commands import demo


def test_the_demo_has_something_to_show_on_every_page(db, client):
    Heartbeat.objects.create(at=timezone.now() - timedelta(hours=1))  # served, and then stopped
    said = StringIO()
    call_command("demo", stdout=said)
    assert "and 10 matches" in said.getvalue()
    client.post(
        "/accounts/login/", {"username": "fox demo", "password": said.getvalue().split()[-1]}
    )
    assert words(client.get("/history/")).count("Rank") == 9
    review, league = (words(client.get(path)) for path in re.findall(r"/\S+", said.getvalue()))
    assert "How the others played" in review
    assert "Demo League" in league
    assert "Matchday 3" in league
    assert "Round 3 of 10" in words(client.get("/"))
    assert "Too early to tell" not in words(client.get("/players/Koala Demo/"))
    club = words(client.get(Club.objects.get().get_absolute_url(), {"scores": "all"}))
    assert len(re.findall(r"Demo won \d of 5", club)) == 4
    assert Series.objects.get().matches.filter(state="finished").count() == 3
    dates = Dates(timezone.localtime(), timezone.localdate())
    assert streak(User.objects.get(username="Fox Demo"), dates).days == 3
    assert all(user.name == f"{user.get_face_display()} Demo" for user in User.objects.all())


def test_the_demo_refuses_a_site_with_real_users(db):
    member("Ann")
    with pytest.raises(CommandError, match="already has users"):
        call_command("demo")
    assert User.objects.count() == 1


@pytest.mark.servers
def test_the_demo_sets_up_an_empty_folder_before_it_fills_it(
    tmp_path, monkeypatch, django_db_blocker
):
    site = site_in(tmp_path, from_scratch=True)
    monkeypatch.setattr(demo.Command, "fill", lambda command: member("Fox Demo"))
    with django_db_blocker.unblock():
        succeeds(call(site, "demo"))
    assert ask(site, "SELECT username FROM accounts_user") == [("Fox Demo",)]
