"""What a command needs before it starts. Each lack is one line with its cause and its remedy."""

import errno
import os
import socket
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.models import F

from games.models import Heartbeat

PORT_REMEDIES = {
    errno.EADDRINUSE: "Stop the program that has it, or choose another with --port.",
    errno.EACCES: "Choose one above 1023 with --port.",
}
HOST_REMEDY = "Give --host an address of this machine, or 0.0.0.0 for all of them."


def require_port(host: str, port: int) -> None:
    if port not in range(2**16):
        raise CommandError(f"There is no port {port}. Choose one up to 65535 with --port.")
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        if os.name == "posix":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            remedy = PORT_REMEDIES.get(error.errno or 0, HOST_REMEDY)
            raise CommandError(
                f"Port {port} on {host} cannot be used ({error.strerror}). {remedy}"
            ) from None


def require_database() -> None:
    if connection.vendor == "sqlite":
        folder = Path(connection.settings_dict["NAME"]).parent
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise CommandError(
                f"SQLite cannot write in {folder}. Make that folder, or correct DATABASE_URL."
            )
        return
    import psycopg  # here, because a site on SQLite has no use for its 9 MB

    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        raise CommandError(
            f"PostgreSQL cannot be reached ({first_line(error)}). "
            "Start it, or correct DATABASE_URL."
        ) from None


def require_writing() -> None:
    """With nothing to migrate, a read-only database would get through the whole start."""
    Heartbeat.objects.update(at=F("at"))


def require_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis  # here, because most sites have none

    try:
        with redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:  # the last two: a wrong option
        raise CommandError(
            f"Redis cannot be reached ({first_line(error)}). Start it, or correct REDIS_URL."
        ) from None


def first_line(error: BaseException) -> str:
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")
