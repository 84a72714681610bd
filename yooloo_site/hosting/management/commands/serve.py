"""`yooloo serve`: everything between an empty folder and a running site."""

import asyncio
import gc
import logging
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.checks.security.base import SECRET_KEY_MIN_LENGTH
from django.core.management import CommandError, call_command
from django.db import connection

from accounts import addresses, site_words
from accounts.models import User
from games import site_time
from yooloo_site.hosting import (
    background,
    invocation,
    locks,
    processes,
    startup_checks,
    static_files,
)
from yooloo_site.hosting.management.base import OwnersCommand
from yooloo_site.hosting.patches.daphne_server import Server

logger = logging.getLogger(__name__)

OPEN_FILES = 65_536


class Command(OwnersCommand):
    help = "Set up the database and the static files, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--new-key", action="store_true", help="accept a changed key, and sign everyone out"
        )

    def handle(self, *args: Any, host: str, port: int, new_key: bool, **options: Any) -> None:
        startup_checks.require_port(host, port)
        startup_checks.require_database()
        startup_checks.require_redis()
        _warn_of_risks()
        _allow_many_sockets()
        static_files.collect()
        with ExitStack() as while_serving:
            with locks.setting_up():
                call_command(
                    "migrate", interactive=False, verbosity=0, new_key=new_key, has_lock=True
                )
                while_serving.enter_context(processes.joined())
            startup_checks.require_writing()
            site_time.follow_database()
            self.has_owner = User.objects.owners().exists()
            site_words.refresh()
            # SQLite's connection stays open. Whenever its last one closes it takes its log apart,
            # and building that again is slow, and impossible on a full disk.
            if connection.vendor != "sqlite":
                connection.close()
            self.serve(host, port)

    def serve(self, host: str, port: int) -> None:
        # Imported late: the application reads the list of static files as it loads.
        from yooloo_site.asgi import application

        def ready(port: int) -> None:
            addresses.listening_on(host, port)
            # On the loop, because only once that runs does a signal stop the server cleanly.
            asyncio.get_event_loop().call_soon(background.start)
            asyncio.get_event_loop().call_soon(self.announce)

        server = Server(application, host, port, ready)
        _collect_garbage_less_often()
        server.run()
        if not server.listening_addresses:
            raise CommandError(f"Port {port} was taken just now. Choose another with --port.")

    def announce(self) -> None:
        self.stdout.write(f"YooLoo is ready at {addresses.own_url()}/")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Players reach it at {settings.PUBLIC_URL}/")
        elif network := addresses.network_url():
            self.stdout.write(f"Phones on the same network join at {network}/")
            if len(addresses.choices()) > 1:
                self.stdout.write("If they cannot, open a lobby here and pick another address.")
        else:
            self.stdout.write(
                "For a party, add --host 0.0.0.0: phones on your Wi-Fi can then join."
            )
        if not self.has_owner:
            self.stdout.write("The site has no owner yet. To become it, run in another terminal:")
            self.stdout.write(f"    {invocation.of('makeowner')}")
        self.stdout.write(f"Data is kept in {settings.DATA_DIR}. Stop with Ctrl+C.")
        self.stdout.flush()


def _warn_of_risks() -> None:
    if settings.DEBUG:
        logger.warning("YOOLOO_DEBUG is on, so error pages show hidden cards. Unset it for play.")
    if len(settings.SECRET_KEY) < SECRET_KEY_MIN_LENGTH:
        logger.warning(
            "YOOLOO_SECRET_KEY is short, and whoever guesses it can sign in as a guest and foresee "
            "the bots. Use %d random characters, or unset it.",
            SECRET_KEY_MIN_LENGTH,
        )


def _collect_garbage_less_often() -> None:
    """A full collection visits all of Django and every open socket, and moves wait meanwhile."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)


def _allow_many_sockets() -> None:
    """Each socket is an open file, and a shell may allow as few as 256."""
    with suppress(ImportError, ValueError):  # Windows has no such limit; macOS may refuse
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if ceiling == resource.RLIM_INFINITY else min(OPEN_FILES, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))
