"""The process in which a running site backs itself up. Its last line says why it failed."""

import logging
import sys

import django
from django.core.management import CommandError


def main(kind: str) -> None:
    django.setup()
    from yooloo_site.hosting import startup_checks  # these need Django set up
    from yooloo_site.hosting.backups import folder

    try:
        startup_checks.require_database()
        folder.add(folder.Kind(kind))
    except CommandError as error:
        sys.exit(str(error))
    except Exception:
        # Through the log's formatter, which leaves out a message that could quote a card.
        logging.getLogger(__name__).exception("The backup failed")
        sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
