"""The folder of the site's own backups, and which of them it keeps."""

import re
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from yooloo_site.hosting import locks
from yooloo_site.hosting.backups import saving, status


class Kind(StrEnum):
    DAILY = "daily"
    BY_HAND = "by-hand"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


KEEP = 7  # of each kind, so that no kind pushes out another
STAMP = "%Y-%m-%d-%H%M%S"
AFTER_PREFIX = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(Kind)})(?:-from-(\d+))?\.zip")
SCRATCH = ".unfinished-"


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    kind: Kind
    migrations: int  # that the database had before its upgrade
    file: Path


def add(kind: Kind, migrations: int = 0) -> Path:
    """Back the site up. Only when that has worked do older backups go."""
    folder = _folder()
    origin = f"-from-{migrations}" if migrations else ""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locks.on_file(folder / ".lock"):
            for left_by_a_kill in folder.glob(f"{SCRATCH}*"):
                shutil.rmtree(left_by_a_kill)
            file = folder / f"{prefix()}{timezone.now():{STAMP}}-{kind}{origin}.zip"
            saving.save(file, scratch=SCRATCH)
            if kind is not Kind.BEFORE_RESTORE:  # whoever restores may need an older one next
                for backup in _outdated(backups(), by=file):
                    backup.file.unlink()
    except OSError as error:
        raise saving.cannot_write(folder, error) from error
    return file


def prefix() -> str:
    """How this site's files begin, so that it never takes another site's for its own.

    The time of its first migration marks a site: every release has stored it, and it outlasts a
    new key, a restore and a move. An empty database in the place of a lost one is another site.
    """
    founded_at = MigrationRecorder.Migration.objects.earliest("pk").applied.astimezone(UTC)
    return f"yooloo-{sha256(founded_at.isoformat().encode()).hexdigest()[:6]}-"


def backups() -> list[Backup]:
    """The newest first. Files with other names are never touched."""
    own = prefix()
    found = [
        Backup(datetime.strptime(stamp, STAMP).replace(tzinfo=UTC), Kind(kind), int(count), file)
        for file in _folder().glob(f"{own}*")
        if (name := AFTER_PREFIX.fullmatch(file.name.removeprefix(own)))
        for stamp, kind, count in [name.groups("0")]
    ]
    return sorted(found, reverse=True)


def _outdated(found: list[Backup], by: Path) -> list[Backup]:
    new = next(backup for backup in found if backup.file == by)
    kept = [new]
    for backup in found:
        peers = [other for other in kept if other.kind == backup.kind]
        # An upgrade that fails at every restart must not push out the way back from the last.
        is_repeat = backup.migrations and backup.migrations == new.migrations
        is_recent = new.made_at - backup.made_at <= status.KEEP_FOR
        if backup != new and is_recent and not is_repeat and len(peers) < KEEP:
            kept.append(backup)
    return [backup for backup in found if backup not in kept]


def _folder() -> Path:
    assert settings.BACKUP_DIR, "Backups are switched off."
    return settings.BACKUP_DIR
