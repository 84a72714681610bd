"""Backs the site up when that is due or asked for. Every process looks, and one does it."""

import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from datetime import timedelta
from tempfile import TemporaryFile

from django.conf import settings
from django.utils import timezone

from yooloo_site import environment
from yooloo_site.hosting.backups import folder, status
from yooloo_site.hosting.models import BackupSchedule

logger = logging.getLogger(__name__)

CLAIM = timedelta(minutes=1)
GIVE_UP_AFTER = 2 * 60 * 60  # seconds
FURTHEST = timedelta(days=2)  # a backup that is due later was planned by a wrong clock
LOWEST_PRIORITY = 19


class Worker:
    """A process of its own, since on a thread the work would stall every move."""

    def __init__(self, kind: folder.Kind) -> None:
        self._give_up_at = time.monotonic() + GIVE_UP_AFTER
        self._log = TemporaryFile()  # noqa: SIM115  # `failure` closes it
        paths = filter(None, [str(environment.PACKAGE.parent), os.environ.get("PYTHONPATH")])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "yooloo_site.hosting.backups", kind],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            stderr=self._log,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Windows
        )
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, LOWEST_PRIORITY)

    def is_running(self) -> bool:
        if time.monotonic() > self._give_up_at:
            self._process.kill()
        return self._process.poll() is None

    def failure(self) -> str:
        """Once it has ended: why it failed, or nothing."""
        with self._log as log:
            log.seek(0)
            lines = log.read().decode(errors="replace").splitlines()
        if self._process.returncode == 0:
            return ""
        if self._process.returncode < 0 or not lines:
            return "The backup was stopped before its end. Check the machine's memory and disk."
        return lines[-1]


class Keeper:
    def __init__(self) -> None:
        self._worker: Worker | None = None

    def keep_backups(self) -> None:
        """Call this every few seconds. It never waits for the backup."""
        if self._worker is None:
            self._begin()
        elif self._worker.is_running():
            BackupSchedule.objects.update(claimed_until=timezone.now() + CLAIM)
        else:
            worker, self._worker = self._worker, None
            _record(worker.failure())

    def _begin(self) -> None:
        if settings.BACKUP_DIR and (kind := claim()):
            try:
                self._worker = Worker(kind)
            except OSError as error:
                _record(f"The backup cannot begin ({error.strerror}). Check memory and disk.")


def claim() -> folder.Kind | None:
    """The backup that this process is to make now, if any."""
    now, row = timezone.now(), status.schedule()
    is_due = not now < row.due_at < now + FURTHEST
    if status.is_claimed(row) or not (is_due or row.is_asked_for):
        return None
    unchanged = BackupSchedule.objects.filter(
        due_at=row.due_at, is_asked_for=row.is_asked_for, claimed_until=row.claimed_until
    )
    if not unchanged.update(claimed_until=now + CLAIM):
        return None
    return folder.Kind.DAILY if is_due else folder.Kind.BY_HAND


def _record(failure: str) -> None:
    if failure:
        logger.error("The site was not backed up, and will try again in an hour. %s", failure)
        status.record_failure(failure)
    else:
        status.record_success(kept=len(folder.backups()))
