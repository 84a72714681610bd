"""The backups that a site makes by itself: when, by whom, and which it keeps."""

import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.models import Seat
from tests.hosting.player import PATIENCE
from tests.hosting.sites import succeeds
from yooloo_site import environment
from yooloo_site.hosting.backups import folder, keeper, status
from yooloo_site.hosting.backups.folder import Kind

EVENING = datetime(2030, 5, 20, 21, tzinfo=UTC)
NIGHT = datetime(2030, 5, 21, 3, tzinfo=UTC)


@pytest.fixture
def place(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    return settings.BACKUP_DIR


@pytest.fixture
def now():
    with time_machine.travel(EVENING, tick=False) as traveller:
        yield traveller


def earlier(place, kind, **ago):
    place.mkdir(exist_ok=True)
    made_at = timezone.now() - timedelta(**ago)
    file = place / f"{folder.prefix()}{made_at:%Y-%m-%d-%H%M%S}-{kind}.zip"
    file.touch()
    return file


def test_one_process_makes_the_backup_of_each_night(db, now):
    assert keeper.claim() is None
    now.move_to(NIGHT)
    assert [keeper.claim(), keeper.claim()] == [Kind.DAILY, None]
    assert status.current().is_under_way
    status.record_success(kept=1)
    state = status.current()
    assert (state.made_at, state.kept, state.is_under_way) == (NIGHT, 1, False)
    assert (state.due_at, keeper.claim()) == (NIGHT + timedelta(days=1), None)


@pytest.mark.parametrize("days", [20, -400], ids=["it was off", "its clock was far ahead"])
def test_a_site_that_has_missed_its_night_backs_up_at_once(db, now, days):
    status.schedule()
    now.shift(timedelta(days=days))
    assert keeper.claim() == Kind.DAILY


def test_another_process_takes_over_from_one_that_died(db, now):
    status.ask()
    assert keeper.claim() == Kind.BY_HAND
    now.shift(timedelta(seconds=61))
    assert keeper.claim() == Kind.BY_HAND


def test_asking_twice_is_asking_once(db):
    status.ask()
    assert keeper.claim() == Kind.BY_HAND
    status.ask()
    status.record_success(kept=1)
    assert keeper.claim() is None


def test_a_failure_shows_until_the_next_try_works_an_hour_later(db, now):
    status.record_success(kept=3)
    status.record_failure("The disk is full.")
    state = status.current()
    assert (state.failure, state.made_at, state.kept) == ("The disk is full.", EVENING, 3)
    assert keeper.claim() is None
    now.shift(timedelta(hours=1))
    assert keeper.claim() == Kind.DAILY
    status.record_success(kept=4)
    assert status.current().failure == ""


def test_switched_off_it_begins_none_and_shows_no_failure(db, now, settings):
    status.record_failure("The disk is full.")
    settings.BACKUP_DIR = None
    now.move_to(NIGHT)
    status.ask()
    keeper.Keeper().keep_backups()
    assert status.schedule().claimed_until is None
    assert (status.current().is_off, status.current().failure, status.days_kept()) == (True, "", 0)


def test_the_setting_names_a_folder_or_switches_backups_off(monkeypatch, tmp_path):
    def named(value):
        monkeypatch.setenv("YOOLOO_BACKUPS", value)
        return environment.backup_dir(tmp_path)

    assert named("") == named("on") == tmp_path / "backups"
    assert named(f" {tmp_path}/elsewhere ") == tmp_path / "elsewhere"
    assert named("Off") is None
    with pytest.raises(ImproperlyConfigured, match="the whole path of a folder, or to off"):
        named("of")


def test_seven_of_each_kind_are_kept_for_thirty_days_and_other_files_for_good(
    transactional_db, place, now
):
    dailies = [earlier(place, "daily", days=days) for days in range(1, 9)]
    for minutes in range(1, 10):
        earlier(place, "by-hand", minutes=minutes)
    way_back = earlier(place, "before-upgrade-from-35", days=30)
    earlier(place, "before-upgrade-from-20", days=31)
    (owners := place / "2020-01-01.zip").touch()
    (place / ".unfinished-of-a-killed-process").mkdir()

    new = folder.add(Kind.DAILY)

    kinds = Counter(backup.kind for backup in folder.backups())
    assert kinds == {Kind.DAILY: 7, Kind.BY_HAND: 7, Kind.BEFORE_UPGRADE: 1}
    others = {file for file in place.iterdir() if "by-hand" not in file.name}
    assert others == {new, *dailies[:6], way_back, owners, place / ".lock"}


def test_a_site_neither_overwrites_nor_removes_another_sites_backups(transactional_db, place, now):
    """Or those of a lost database, when an empty one has begun in its place."""
    first = MigrationRecorder.Migration.objects.earliest("pk")
    own = folder.add(Kind.DAILY)
    try:
        MigrationRecorder.Migration.objects.filter(pk=first.pk).update(applied=timezone.now())
        folder.add(Kind.DAILY)
        now.shift(timedelta(days=31))
        others = folder.add(Kind.DAILY)
    finally:
        first.save()
    assert set(place.glob("*.zip")) == {own, others}
    assert [backup.file for backup in folder.backups()] == [own]


def test_an_upgrade_that_is_tried_again_replaces_only_its_own_backup(transactional_db, place, now):
    way_back = earlier(place, "before-upgrade-from-20", days=2)
    earlier(place, "before-upgrade-from-35", seconds=3)
    new = folder.add(Kind.BEFORE_UPGRADE, migrations=35)
    assert [backup.file for backup in folder.backups()] == [new, way_back]


def test_a_backup_that_would_leave_the_site_no_room_is_not_begun_and_costs_no_older_one(
    transactional_db, place, monkeypatch
):
    old = earlier(place, "daily", days=40)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=1e10, free=4e8))
    with pytest.raises(CommandError, match="too full for a backup: it has 400 MB free"):
        folder.add(Kind.DAILY)
    assert set(place.iterdir()) == {old, place / ".lock"}


def test_a_backup_that_would_not_restore_is_not_kept(transactional_db, new_table, place):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be made to hold a seat without its match.")
    new_table()
    with connection.constraint_checks_disabled():
        Seat.objects.filter(colour="red").update(match_id=404)
    with pytest.raises(CommandError, match="failed its check"):
        folder.add(Kind.DAILY)
    assert list(place.iterdir()) == [place / ".lock"]


@pytest.mark.servers
def test_a_running_site_says_why_its_backup_failed_and_makes_a_private_one_when_it_can(
    new_site, new_player, call
):
    site = new_site().start()
    new_player(site).sign_up("Ann")

    def asked_for_one():
        with closing(sqlite3.connect(site.folder / "yooloo.sqlite3", isolation_level=None)) as db:
            db.execute("UPDATE hosting_backupschedule SET is_asked_for = true")
            give_up_at = time.monotonic() + 2 * PATIENCE
            query = "SELECT kept, failure FROM hosting_backupschedule WHERE NOT is_asked_for"
            while not (outcome := db.execute(query).fetchone()):
                assert time.monotonic() < give_up_at
                time.sleep(0.1)
            return outcome

    (place := site.folder / "backups").touch()
    kept, failure = asked_for_one()
    assert (kept, f"No backup can be written in {place}" in failure) == (0, True)
    assert failure in site.log.read_text()

    place.unlink()
    assert asked_for_one() == (1, "")
    [file] = place.glob("*-by-hand.zip")
    assert (place.stat().st_mode & 0o077, file.stat().st_mode & 0o077) == (0, 0)
    succeeds(call(new_site(), "restore", file))
