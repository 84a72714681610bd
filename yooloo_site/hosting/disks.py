"""How much room a disk has left."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import connection

LOW = 200 * 2**20  # bytes
FULL = 64 * 2**10  # less than SQLite needs to open a database and store a move


@dataclass(frozen=True)
class Disk:
    free: int
    total: int

    @property
    def is_low(self) -> bool:
        return self.free < LOW

    @property
    def is_full(self) -> bool:
        return self.free < FULL


def of(folder: Path) -> Disk:
    """The disk that holds this folder, or would if it were made."""
    usage = shutil.disk_usage(next(each for each in (folder, *folder.parents) if each.exists()))
    return Disk(usage.free, usage.total)


def sites_folder() -> Path:
    """Where the site grows: beside SQLite's file, or else in the data folder."""
    if connection.vendor == "sqlite":
        return Path(connection.settings_dict["NAME"]).resolve().parent
    return settings.DATA_DIR
