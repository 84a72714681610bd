from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from yooloo_site.hosting import faults
from yooloo_site.hosting.startup_checks import first_line


class OwnersCommand(BaseCommand):
    """A command for the site's owner, to whom a fault of the machine is a line and no traceback."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            if (fault := faults.of(error)) is not faults.Fault.UNAVAILABLE:
                raise CommandError(fault.advice) from error
            raise CommandError(
                f"The database cannot be used ({first_line(error)}). "
                "Check its disk, and that this user may write to it."
            ) from error
        except OSError as error:
            raise CommandError(
                f"{error.filename or 'A file'} cannot be used ({error.strerror}). "
                "Check the path, this user's rights, and the space on the disk."
            ) from error
