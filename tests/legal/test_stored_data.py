"""The privacy notice's list of what the site stores must be true."""

import pytest
from django.apps import apps
from django.test import Client

from accounts.models import User
from games.open_tables.models import WalkOut
from games.table import sweeper
from tests.game import words
from yooloo_site.legal import stored_data

# Any other model belongs in yooloo_site/legal/stored_data.py.
IMPERSONAL = {
    *("accounts.SiteText", "auth.Group", "auth.Permission", "contenttypes.ContentType"),
    *("games.Heartbeat", "games.Series", "daily.Day", "open_tables.Queue"),
    *("clubs.ClubMatch", "clubs.FormerCode", "clubs.Season"),
    *("accounts.Carrier", "desk.Alarm", "desk.Certificate", "desk.Sighting"),
    *("hosting.BackupSchedule", "hosting.KeyFingerprint"),
}


@pytest.fixture
def notice(write):
    write("privacy", "Ask Olga.")
    return lambda: words(Client().get("/privacy/"))


def test_the_list_covers_every_model_that_is_about_people():
    listed = {label for entry in stored_data.entries() for label in entry.models.split()}
    assert listed == {model._meta.label for model in apps.get_models()} - IMPERSONAL


def test_no_model_that_is_left_out_points_to_a_person():
    people = {User, apps.get_model("clubs.Member"), apps.get_model("games.Seat")}
    for meta in (apps.get_model(label)._meta for label in IMPERSONAL):
        assert people.isdisjoint(f.related_model for f in meta.fields + meta.many_to_many), meta


def test_the_list_follows_the_owners_text_with_the_times_that_the_code_keeps(notice):
    text = notice()
    assert "Ask Olga. What this site stores" in text
    assert "no club is deleted 30 days after" in text
    assert "180 days after its last visit" in text
    assert "400 days after they were last set" in text


def test_mail_is_listed_only_where_it_is_sent(notice, settings):
    assert "mail server" not in notice()
    settings.SENDS_MAIL, settings.EMAIL_HOST = True, "smtp.example.org"
    assert "through the mail server smtp.example.org" in notice()


def test_backups_are_listed_only_where_they_are_made(notice, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    assert "in them for 31 days, and longer only if new ones fail" in notice()
    settings.BACKUP_DIR = None
    assert "Backups" not in notice()


def test_a_walk_out_is_cleared_away_although_nobody_looks_for_a_table(clock, new_table):
    game = new_table(rounds=1).play_out()
    WalkOut.objects.create(match=game.match, user=game.users["red"])
    for hours, left in ((23, 1), (1, 0)):
        clock.jump(hours=hours)
        sweeper.clean_up()
        assert WalkOut.objects.count() == left
