"""`yooloo restore FILE`: a backup into this site's database, of either kind."""

import shutil
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from accounts.models import User
from games.models import Match
from yooloo_site import environment
from yooloo_site.hosting import faults, locks, processes, startup_checks
from yooloo_site.hosting.backups import archive, copies, folder, status
from yooloo_site.hosting.management.base import OwnersCommand
from yooloo_site.hosting.schema import Schema

SCRATCH = ".restore-"


class Command(OwnersCommand):
    help = "Check a backup, then make it this site. The site must be stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a path, or a name in the backups folder")
        parser.add_argument("--replace", action="store_true", help="discard the site that is here")
        parser.add_argument(
            "--no-upgrade",
            action="store_true",
            help="leave the database as the backup's version had it, to go back to that version",
        )

    def handle(
        self, *args: Any, file: Path, replace: bool, no_upgrade: bool, **options: Any
    ) -> None:
        file = _found(file)
        startup_checks.require_database()
        with locks.setting_up():
            if processes.names():
                raise CommandError("The site is running. Stop it first. Nothing was changed.")
            if not replace:
                _require_nothing_to_lose()
            key = self._restore(file, upgrade=not no_upgrade)
            if not (is_behind := Schema(connection).is_behind):
                status.wait_for_the_night()
        self.stdout.write(f"Restored the site from {file} (matches: {Match.objects.count()}).")
        if is_behind:
            self.stdout.write(
                "Now install the earlier version. Starting this one would upgrade the site again."
            )
        if environment.text("YOOLOO_SECRET_KEY") not in ("", key):
            self.stderr.write(
                "YOOLOO_SECRET_KEY is not the backup's key, so everyone would be signed out and "
                "guests would lose their seats. Unset it, or set it to the key in "
                f"{settings.DATA_DIR / environment.KEY_FILE}."
            )

    def _restore(self, file: Path, *, upgrade: bool) -> str:
        """Returns the backup's secret key."""
        for left_by_a_kill in settings.DATA_DIR.glob(f"{SCRATCH}*"):
            shutil.rmtree(left_by_a_kill)
        with TemporaryDirectory(dir=settings.DATA_DIR, prefix=SCRATCH) as scratch:
            database, key_file = Path(scratch, "database"), Path(scratch, "key")
            key = archive.unpack(file, database)
            # Written now, so that a full disk cannot leave the data without its key.
            key_file.touch(mode=0o600)
            key_file.write_text(key)
            if _checked(database).is_behind and upgrade:
                _upgrade(database)
            if settings.BACKUP_DIR and _has_players():
                self._keep_the_discarded_site()
            with copies.opened(database) as copy:
                copies.put_back(copy)
            key_file.replace(settings.DATA_DIR / environment.KEY_FILE)
        return key

    def _keep_the_discarded_site(self) -> None:
        """If it can be. A broken database is the very reason for many a restore."""
        try:
            kept = folder.add(folder.Kind.BEFORE_RESTORE)
        except (CommandError, DatabaseError):
            self.stdout.write("The site that was here cannot be backed up, and is discarded.")
        else:
            self.stdout.write(f"The site that was here is kept in {kept}.")


def _found(file: Path) -> Path:
    own = settings.BACKUP_DIR
    if file.exists():
        return file
    if own and (own / file).exists():
        return own / file
    hint = f" The site's own backups are in {own}." if own else ""
    raise CommandError(f"There is no file {file}.{hint} Nothing was changed.")


def _upgrade(database: Path) -> None:
    try:
        copies.upgrade(database)
    except DatabaseError as error:
        if faults.of(error) is not faults.Fault.UNAVAILABLE:
            raise
        raise CommandError(
            f"That backup cannot be upgraded ({startup_checks.first_line(error)}). Nothing was "
            "changed. Restore an earlier one, or add --no-upgrade and serve it with its version."
        ) from error
    _checked(database)


def _checked(database: Path) -> Schema:
    with copies.opened(database) as copy:
        if not (copy.is_whole() and (stored := Schema(copy)).is_as_recorded()):
            raise archive.damaged()
    if stored.is_ahead:
        raise archive.from_the_future()
    return stored


def _require_nothing_to_lose() -> None:
    if _has_players():
        raise CommandError(
            "This site already has players. Add --replace to discard them and their matches. "
            "Nothing was changed."
        )
    tables = copies.tables_replaced()
    if tables and User._meta.db_table not in tables:
        raise CommandError(
            f"This database is no YooLoo site, but has tables such as {tables[-1]}. "
            "Check DATABASE_URL, or add --replace to discard them. Nothing was changed."
        )


def _has_players() -> bool:
    try:
        has_tables = User._meta.db_table in connection.introspection.table_names()
        return has_tables and User.objects.exists()
    except DatabaseError as error:
        if copies.is_damage(error):
            return True  # for all that can be known
        raise
