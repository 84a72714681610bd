"""Turns the owner's environment variables into the values that the settings need."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import environ
import platformdirs

PACKAGE = Path(__file__).resolve().parent
IS_CHECKOUT = not (PACKAGE / "templates").is_dir()


def data_dir() -> Path:
    default = PACKAGE.parent / ".data" if IS_CHECKOUT else platformdirs.user_data_path("yooloo")
    path = Path(os.environ.get("YOOLOO_DATA_DIR") or default).expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def secret_key(folder: Path) -> str:
    if key := os.environ.get("YOOLOO_SECRET_KEY"):
        return key
    path = folder / "secret_key"
    if not path.exists():
        # Linking a finished file is atomic, so two processes that start at once agree.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def switch(name: str, *, default: bool) -> bool:
    return bool(environ.Env().bool(name, default=default))


def public_url() -> str:
    return os.environ.get("YOOLOO_PUBLIC_URL", "").rstrip("/")


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(folder / "yooloo.sqlite3"),
    }
    if url := os.environ.get("DATABASE_URL"):
        config = environ.Env.db_url_config(url)
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, simultaneous writers fail with "database is locked" and never queue.
        options.update(
            transaction_mode="IMMEDIATE", timeout=20, init_command="PRAGMA journal_mode=WAL"
        )
    else:
        options["pool"] = {"min_size": 2, "max_size": 10, "timeout": 10}
        config["CONN_HEALTH_CHECKS"] = True
    return config


def channel_layer() -> dict[str, Any]:
    if url := os.environ.get("REDIS_URL"):
        # Unlike the core layer, the pub/sub layer comes back after Redis restarts.
        return {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [url]},
        }
    return {"BACKEND": "yooloo_site.layers.LocalChannelLayer"}


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing when the site has no mail server."""
    url = os.environ.get("EMAIL_URL")
    return dict(environ.Env.email_url_config(url)) if url else {}
