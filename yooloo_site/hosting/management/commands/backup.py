"""`yooloo backup FILE`: a consistent copy of the site, taken while people play."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.models import Match
from yooloo_site.hosting import secret_key, startup_checks
from yooloo_site.hosting.backups import saving
from yooloo_site.hosting.management.base import OwnersCommand


class Command(OwnersCommand):
    help = "Write the database and the secret key to one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite an existing file")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if file.exists() and not replace:
            raise CommandError(f"{file} exists. Choose another name, or add --replace.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}. Make it first.")
        startup_checks.require_database()
        if Match._meta.db_table not in connection.introspection.table_names():
            raise CommandError(
                f"There is no site in {connection.settings_dict['NAME']}. "
                "Set YOOLOO_DATA_DIR and DATABASE_URL as they are for the server."
            )
        matches = saving.save(file.absolute())
        self.stdout.write(f"Saved the site to {file} (matches: {matches}). Keep it private.")
        if not secret_key.is_the_sites(settings.SECRET_KEY):
            self.stderr.write(
                "The secret key in it is not the site's. Set YOOLOO_SECRET_KEY and "
                "YOOLOO_DATA_DIR as they are for the server, and back up again."
            )
