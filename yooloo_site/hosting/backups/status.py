"""How the site's own backups stand, as every process sees it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from yooloo_site.hosting.models import BackupSchedule

NIGHTLY_HOUR = 3  # UTC
RETRY_AFTER = timedelta(hours=1)
KEEP_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Status:
    folder: Path | None
    due_at: datetime
    is_under_way: bool
    made_at: datetime | None
    kept: int
    failed_at: datetime | None
    failure: str  # of the last attempt, with its remedy

    @property
    def is_off(self) -> bool:
        return self.folder is None


def current() -> Status:
    row = BackupSchedule.objects.first()
    if row is None or settings.BACKUP_DIR is None:
        row = BackupSchedule(due_at=next_night())
    return Status(
        folder=settings.BACKUP_DIR,
        due_at=row.due_at,
        is_under_way=row.is_asked_for or is_claimed(row),
        made_at=row.made_at,
        kept=row.kept,
        failed_at=row.failed_at,
        failure=row.failure,
    )


def ask() -> None:
    """Have one of the site's processes back it up now."""
    if settings.BACKUP_DIR:
        _store(is_asked_for=True)


def days_kept() -> int:
    """How long something deleted lives on in a backup. One that expires goes in the next night."""
    return KEEP_FOR.days + 1 if settings.BACKUP_DIR else 0


def record_success(kept: int) -> None:
    _end_attempt(next_night(), made_at=timezone.now(), kept=kept, failed_at=None, failure="")


def record_failure(reason: str) -> None:
    _end_attempt(timezone.now() + RETRY_AFTER, failed_at=timezone.now(), failure=reason)


def wait_for_the_night() -> None:
    """After a restore, or each backup that is tried would make a new one and push out an old."""
    _end_attempt(next_night())


def schedule() -> BackupSchedule:
    return BackupSchedule.objects.get_or_create(pk=1, defaults={"due_at": next_night()})[0]


def is_claimed(row: BackupSchedule) -> bool:
    return row.claimed_until is not None and row.claimed_until > timezone.now()


def next_night() -> datetime:
    now = timezone.now()
    tonight = now.replace(hour=NIGHTLY_HOUR, minute=0, second=0, microsecond=0)
    return tonight if tonight > now else tonight + timedelta(days=1)


def _end_attempt(due_at: datetime, **outcome: object) -> None:
    _store(due_at=due_at, is_asked_for=False, claimed_until=None, **outcome)


def _store(**fields: object) -> None:
    BackupSchedule.objects.filter(pk=schedule().pk).update(**fields)
