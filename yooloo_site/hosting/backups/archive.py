"""A backup file: a zip of a manifest and of the whole site as an SQLite database.

Whatever database it came from, the copy inside can be checked, and migrated to a later version of
YooLoo, before any of it reaches a site.
"""

import json
import os
import shutil
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError
from django.utils import timezone

FORMAT = 1
MANIFEST = "manifest.json"
DATABASE = "site.sqlite3"


def pack(path: Path, database: Path, secret_key: str) -> None:
    manifest = {"format": FORMAT, "made_at": timezone.now().isoformat(), "secret_key": secret_key}
    path.touch(mode=0o600)
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
            archive.write(database, DATABASE)
        file.flush()
        os.fsync(file.fileno())


def unpack(path: Path, database: Path) -> str:
    """Write the backup's database to a file, and return its secret key."""
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT:
                raise from_the_future()
            # Reading to the end verifies the checksum.
            with archive.open(DATABASE) as source, database.open("wb") as target:
                shutil.copyfileobj(source, target)
            return str(manifest["secret_key"])
    except (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError, zlib.error):
        raise damaged() from None


def damaged() -> CommandError:
    return CommandError("That file is damaged, or is no YooLoo backup. Nothing was changed.")


def from_the_future() -> CommandError:
    return CommandError("That backup is from a later YooLoo. Upgrade first. Nothing was changed.")
