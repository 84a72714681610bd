"""`yooloo serve`: everything between an empty folder and a running site."""

import asyncio
from argparse import ArgumentParser
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connections

from accounts import addresses
from yooloo_site import chores

# Parts of our dependencies that no page uses. Compressing them would only slow the start.
UNUSED_STATIC = ["ext", "htmax-*", "htmx-4*", "htmx-2.js"]


class Command(BaseCommand):
    help = "Set up the database and the static files, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0, ignore=UNUSED_STATIC)
        connections.close_all()

        # Imported late: the application reads the list of static files as it loads.
        from yooloo_site.asgi import application

        def ready() -> None:
            if server.listening_addresses:
                addresses.listening_on(host, server.listening_addresses[0][1])
                asyncio.get_event_loop().call_soon(chores.start)
                self.announce()

        endpoints = build_endpoint_description_strings(host=host, port=port)
        server = Server(application, endpoints, ready_callable=ready)
        server.run()

    def announce(self) -> None:
        self.stdout.write(f"YooLoo is ready at {addresses.own_url()}/")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Players reach it at {settings.PUBLIC_URL}/")
        elif network := addresses.network_url():
            self.stdout.write(f"Phones on the same network join at {network}/")
        else:
            self.stdout.write(
                "For a party, add --host 0.0.0.0: phones on your Wi-Fi can then join."
            )
        self.stdout.write(f"Data is kept in {settings.DATA_DIR}. Stop with Ctrl+C.")
        self.stdout.flush()
