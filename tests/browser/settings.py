"""The real settings, with a pause between tests and no waiting for the disk."""

from yooloo_site.settings import *  # noqa: F403
from yooloo_site.settings import DATABASES, MIDDLEWARE

MIDDLEWARE = ["tests.shared_server.pause_middleware", *MIDDLEWARE]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
