"""The `yooloo` command."""

import errno
import gc
import os
import sqlite3
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from yooloo_site import environment
from yooloo_site.hosting import faults
from yooloo_site.hosting.faults import Fault

# Django's own list has forty commands, and among them one that empties the database.
USAGE = """\
serve           Set the site up, and serve it
makeowner       Become its owner
changepassword  Set a forgotten password
demo            Fill an empty site with players to look around with
backup          Write the site to one file
restore         Make a backup this site
help            List Django's commands too, or explain one: help restore"""


def main() -> None:
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        print(USAGE)
        return
    if "--version" in sys.argv or sys.argv[1:] == ["version"]:
        print(environment.version())
        return
    # Or the garbage collector would search the modules over and over as they are imported.
    gc.set_threshold(50_000)
    try:
        # Django would carry on without settings, and fail later with something less helpful.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yooloo_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except (DatabaseError, sqlite3.Error, OSError) as error:
        if "--traceback" in sys.argv or not (line := _fault_of_the_machine(error)):
            raise
        sys.exit(line)


def _fault_of_the_machine(error: Exception) -> str:
    """One line for the owner, whichever command it was. Empty if it may be a fault in the code."""
    if isinstance(error, OSError):
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EROFS):
            return ""
        return f"{error.filename or 'A file'} cannot be written ({error.strerror})."
    if (fault := faults.of(error)) is not Fault.UNAVAILABLE:
        return fault.advice
    if isinstance(error, OperationalError):
        return f"{fault.advice} ({str(error).splitlines()[0]})"
    return ""
