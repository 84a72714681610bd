"""Writes one backup: where there is room for it, checked, and whole or not at all."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from games.models import Match
from yooloo_site.hosting import disks
from yooloo_site.hosting.backups import archive, copies
from yooloo_site.hosting.startup_checks import first_line

ROOM = 1.5  # times the database: an uncompressed copy, and the zip
MOST_TO_SPARE = 500_000_000  # bytes, or a tenth of a smaller disk


def save(file: Path, *, scratch: str = ".backup-") -> int:
    """Returns how many matches the file holds. Any failure is a CommandError with its remedy."""
    try:
        _require_room(file.parent)
        # Beside the file, so that it gets its name in one step, and only once it is whole.
        with TemporaryDirectory(dir=file.parent, prefix=scratch) as folder:
            database, draft = Path(folder, "database"), Path(folder, "draft")
            with copies.opened(database) as copy:
                copies.take(copy)
            archive.pack(draft, database, settings.SECRET_KEY)
            matches = _check(draft, database)
            draft.replace(file)
    except OSError as error:
        raise cannot_write(file.parent, error) from error
    except DatabaseError as error:
        raise CommandError(
            f"The database cannot be copied ({first_line(error)}). "
            f"Check that it works, and that the disk of {file.parent} has room."
        ) from error
    return matches


def cannot_write(folder: Path, error: OSError) -> CommandError:
    return CommandError(
        f"No backup can be written in {folder} ({error.strerror}). "
        "Check that its disk has room, and that this user may write there."
    )


def _check(file: Path, database: Path) -> int:
    """Open the file as a restore would."""
    archive.unpack(file, database)
    with copies.opened(database) as copy:
        if not copy.is_whole():
            raise CommandError(
                "The backup failed its check, so the database or the disk is damaged. "
                "Keep the earlier backups safe: the latest of them can be restored."
            )
        return Match.objects.using(copy.alias).count()


def _require_room(folder: Path) -> None:
    disk = disks.of(folder)
    needed = ROOM * _size_of_database() + min(MOST_TO_SPARE, disk.total / 10)
    if disk.free < needed:
        raise CommandError(
            f"The disk of {folder} is too full for a backup: it has {disk.free / 1e6:,.0f} MB "
            f"free, and needs {needed / 1e6:,.0f} MB to leave the site room. Free some space."
        )


def _size_of_database() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
