"""Django's `migrate`, made safe: backed up first, with no server running, and all or nothing."""

import re
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import DatabaseError, OperationalError, connection, transaction

from yooloo_site.hosting import locks, processes, schema, secret_key, startup_checks
from yooloo_site.hosting.backups import folder, status
from yooloo_site.hosting.management.base import OwnersCommand

CHANGE_NO_TABLE = ("plan", "check_unapplied", "fake", "prune")
# What both databases say to a migration that has run before.
RAN_BEFORE = re.compile("already exists|does not exist|duplicate column|no such (table|column)")


class Command(OwnersCommand, migrate.Command):
    help = "Back the site up, and bring its database to this version."
    stealth_options = ("has_lock",)  # for a caller that is inside `locks.setting_up`

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--new-key", action="store_true", help="accept a changed key, and sign everyone out"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if any(options[name] for name in CHANGE_NO_TABLE):
            super().handle(*args, **options)
        elif options.get("has_lock"):
            self.migrate(**options)
        else:
            startup_checks.require_database()
            with locks.setting_up():
                self.migrate(**options)

    def migrate(self, **options: Any) -> None:
        stored = schema.Schema(connection)
        if stored.is_ahead:
            raise CommandError(
                "A later YooLoo has upgraded this database. Install that again, or go back to "
                "the backup from before its upgrade: yooloo restore FILE --replace"
            )
        if not options["new_key"]:
            secret_key.require_the_sites()
        if stored.is_behind or options["migration_name"]:
            self.upgrade(stored, **options)
        else:
            super().handle(**options)
        secret_key.remember()

    def upgrade(self, stored: schema.Schema, **options: Any) -> None:
        if processes.names():
            raise CommandError(
                "The database must be upgraded, but another process still serves it and would "
                "not understand it afterwards. Stop every process of the old version, and start "
                "this one again. Nothing was changed."
            )
        if not (options["fake_initial"] or stored.is_as_recorded()):
            raise schema.half_migrated()
        is_backed_up = bool(stored.applied and settings.BACKUP_DIR)
        if is_backed_up:
            self.back_up(stored)
        self.all_or_nothing(**options)
        if is_backed_up and not schema.Schema(connection).is_behind:
            status.record_success(kept=len(folder.backups()))

    def back_up(self, stored: schema.Schema) -> None:
        try:
            file = folder.add(folder.Kind.BEFORE_UPGRADE, migrations=len(stored.applied))
        except CommandError as error:
            raise CommandError(
                f"The database was not upgraded, since it could not be backed up first. {error} "
                "YOOLOO_BACKUPS names another folder, or with `off` upgrades with no way back."
            ) from error
        self.stdout.write(f"Backed the site up to {file} before upgrading it.")
        self.stdout.flush()

    def all_or_nothing(self, **options: Any) -> None:
        """Django commits each migration on its own, and some before it records them."""
        try:
            # SQLite changes tables only with these checks off, and cannot switch in a transaction.
            with connection.constraint_checks_disabled(), transaction.atomic():
                super().handle(**options)
        except DatabaseError as error:
            if RAN_BEFORE.search(str(error)):
                raise schema.half_migrated() from error
            if isinstance(error, OperationalError):
                raise
            raise CommandError(
                f"A migration failed ({startup_checks.first_line(error)}). Nothing was changed, "
                "so the earlier version can serve the site again."
            ) from error

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        # PostgreSQL alters no table whose rows still wait for their checks at the commit.
        if action in ("apply_success", "unapply_success") and connection.vendor == "postgresql":
            connection.check_constraints()
        super().migration_progress_callback(action, migration, fake)
