"""A backup file: a zip of a manifest and of the whole site as an SQLite database.

Whatever database it came from, the copy inside can be checked, and migrated to a later version of
YooLoo, before any of it reaches a site.
"""

import json
import logging
import os
import shutil
import zlib
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError
from django.utils import timezone

logger = logging.getLogger(__name__)

FORMAT = 1
MANIFEST = "manifest.json"
DATABASE = "site.sqlite3"
QUICKEST = 1  # of the levels of compression
ENCRYPTED = 1  # among the flags of a file in a zip


def pack(path: Path, database: Path, secret_key: str) -> None:
    manifest = {"format": FORMAT, "made_at": timezone.now().isoformat(), "secret_key": secret_key}
    path.touch(mode=0o600)
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=QUICKEST) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
            archive.write(database, DATABASE)
        file.flush()
        os.fsync(file.fileno())


def unpack(path: Path, database: Path) -> str:
    """Write the backup's database to a file, and return its secret key."""
    if path.is_dir():
        raise _refusal("That is a folder. If it is a backup that was unzipped, zip it again.")
    if _is_sqlite(path):
        raise _refusal("That is a bare SQLite database. Name the zip that `yooloo backup` wrote.")
    try:
        with ZipFile(path) as archive:
            folder = _folder_in(archive)
            manifest = json.loads(archive.read(folder + MANIFEST))
            if manifest["format"] > FORMAT:
                raise from_the_future()
            # Reading to the end verifies the checksum.
            with archive.open(folder + DATABASE) as source, database.open("wb") as target:
                shutil.copyfileobj(source, target)
            return str(manifest["secret_key"])
    except (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError, zlib.error):
        raise damaged() from None


def damaged() -> CommandError:
    return _refusal("That file is damaged, or is no YooLoo backup.")


def from_the_future() -> CommandError:
    return _refusal("That backup is from a later YooLoo. Upgrade first.")


def _refusal(cause: str) -> CommandError:
    return CommandError(f"{cause} Nothing was changed.")


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _folder_in(archive: ZipFile) -> str:
    """Where in the zip the backup lies. Some browsers unzip a download, and people zip it again."""
    names = archive.namelist()
    folders = [
        name.removesuffix(MANIFEST) for name in names if PurePosixPath(name).name == MANIFEST
    ]
    if len(folders) > 1:
        raise _refusal("That zip holds several backups. Zip the one that you want on its own.")
    if not folders and any(name.endswith(".zip") for name in names):
        raise _refusal("That zip holds another zip. Unzip it once, and name the one inside.")
    folder = folders[0] if folders else ""
    for name in (MANIFEST, DATABASE):
        if folder + name not in names:
            raise _refusal(f"That zip has no {name}, so it is no whole YooLoo backup.")
        if archive.getinfo(folder + name).flag_bits & ENCRYPTED:
            raise _refusal("That zip has a password. Unzip it, and zip it again without one.")
    if folder:
        logger.warning("This backup was zipped again with its folder. Reading it from %r.", folder)
    return folder
