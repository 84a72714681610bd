"""The `yooloo` command."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    try:
        # Django would carry on without settings, and fail later with something less helpful.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yooloo_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
