"""`yooloo restore FILE`: a backup into this site's database, of either kind."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from accounts.models import User
from games.models import Match
from yooloo_site import environment
from yooloo_site.hosting import locks, processes, startup_checks
from yooloo_site.hosting.backups import archive, copies
from yooloo_site.hosting.management.base import OwnersCommand


class Command(OwnersCommand):
    help = "Check a backup, then make it this site. The site must be stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard the site that is here")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        startup_checks.require_database()
        with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder:
            database, key_file = Path(folder, "database"), Path(folder, "key")
            key = archive.unpack(file, database)
            # Written now, so that a full disk cannot leave the data without its key.
            key_file.touch(mode=0o600)
            key_file.write_text(key)
            with copies.opened(database) as copy, locks.setting_up():
                copies.verify(copy)
                _require_room(replace=replace)
                copies.put_back()
                key_file.replace(settings.DATA_DIR / environment.KEY_FILE)
        self.stdout.write(f"Restored the site from {file} (matches: {Match.objects.count()}).")
        if environment.text("YOOLOO_SECRET_KEY") not in ("", key):
            self.stderr.write(
                "YOOLOO_SECRET_KEY is not the backup's key, so everyone would be signed out and "
                "guests would lose their seats. Unset it, or set it to the key in "
                f"{settings.DATA_DIR / environment.KEY_FILE}."
            )


def _require_room(*, replace: bool) -> None:
    if processes.names():
        raise CommandError("The site is running. Stop it first. Nothing was changed.")
    has_tables = User._meta.db_table in connection.introspection.table_names()
    if has_tables and User.objects.exists() and not replace:
        raise CommandError(
            "This site already has players. Add --replace to discard them and their matches. "
            "Nothing was changed."
        )
