"""Settings for the database, the channel layer and mail, each from one URL of the owner's."""

import re
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote

import environ
from django.core.exceptions import ImproperlyConfigured

from yooloo_site import environment

SQLITE = "django.db.backends.sqlite3"
# The server has a fixed number of threads, and each keeps its connection.
KEPT_OPEN = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
STARTTLS_PORT = 587
TLS_PORT = 465
MAIL_PORTS = {"smtp": 25, "smtp+tls": STARTTLS_PORT, "smtp+ssl": TLS_PORT, "smtps": TLS_PORT}


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@localhost/yooloo"
    url = environment.url("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example)
    if url is None:
        return _sqlite(folder / "yooloo.sqlite3")
    if url.scheme == "sqlite":
        name = unquote(url.path.removeprefix("/"))
        if url.netloc or name in ("", ":memory:"):
            raise ImproperlyConfigured(
                "DATABASE_URL names no SQLite file. Write it like sqlite:////srv/yooloo.sqlite3"
            )
        return _sqlite(Path(name).resolve())
    if not url.path.strip("/"):
        raise ImproperlyConfigured(f"DATABASE_URL names no database. Write it like {example}")
    return _postgresql(environ.Env.db_url_config(environment.text("DATABASE_URL")))


def _sqlite(path: Path) -> dict[str, Any]:
    options = {
        # Without IMMEDIATE, simultaneous writers fail with "database is locked" and never queue.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # FULL, so that a move that was acknowledged survives a power cut. On macOS that takes
        # fullfsync too, since its fsync leaves the data in the drive's cache.
        "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
    return {"ENGINE": SQLITE, "NAME": str(path), "OPTIONS": options, **KEPT_OPEN}


def _postgresql(config: dict[str, Any]) -> dict[str, Any]:
    options = {
        "connect_timeout": 5,
        # Behind a pooler, a nameless command would go by the name of its session's last server.
        "application_name": "yooloo",
        # A server that vanishes without a word, as in a failover, must not keep a thread for good.
        "keepalives_idle": 5,
        "keepalives_interval": 1,
        "keepalives_count": 5,
        "tcp_user_timeout": 10_000,
        # Statements that recur are planned once, which halves the database's work.
        "server_side_binding": True,
        "prepare_threshold": 5,
    }
    return config | KEPT_OPEN | {"OPTIONS": options | config.get("OPTIONS", {})}


def redis_url() -> str:
    url = environment.url("REDIS_URL", ("redis", "rediss", "unix"), "redis://localhost:6379")
    return environment.text("REDIS_URL") if url else ""


def channel_layer(redis_url: str) -> dict[str, Any]:
    if not redis_url:
        return {"BACKEND": "yooloo_site.hosting.patches.channel_layers.LocalChannelLayer"}
    host = {"address": redis_url, "socket_connect_timeout": 2, "socket_keepalive": True}
    return {
        "BACKEND": "yooloo_site.hosting.patches.redis_layer.SharedChannelLayer",
        "CONFIG": {"hosts": [host]},
    }


def mail(site: str) -> dict[str, Any]:
    """Django's settings for mail, or nothing when the site has no mail server."""
    example = "smtp+tls://user:password@mail.example.org?from=cards@example.org"
    url = environment.url("EMAIL_URL", (*MAIL_PORTS, "consolemail"), example)
    if url is None:
        return {}
    # A plus stands for a space only in the sender's name. In cards+night@example.org it is a plus.
    query = re.sub(r"\+(?![^&]*(<|%3[Cc]))", "%2B", url.query)
    sender = parse_qs(query).get("from", [f"yooloo@{site}"])[0]
    _name, address = parseaddr(sender)
    if "@" not in address or not sender.isprintable():
        raise ImproperlyConfigured(f"EMAIL_URL's sender is no address. Write it like {example}")
    config = {"DEFAULT_FROM_EMAIL": sender}
    if url.scheme == "consolemail":
        return config | {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    if not url.hostname:
        raise ImproperlyConfigured(f"EMAIL_URL names no server. Write it like {example}")
    port = url.port or MAIL_PORTS[url.scheme]
    # Providers disagree on what the schemes mean, but not on what these two ports speak.
    starts_plain = port == STARTTLS_PORT or (url.scheme == "smtp+tls" and port != TLS_PORT)
    is_encrypted = url.scheme != "smtp" or port in (STARTTLS_PORT, TLS_PORT)
    return config | {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": is_encrypted and starts_plain,
        "EMAIL_USE_SSL": is_encrypted and not starts_plain,
    }
