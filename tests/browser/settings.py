"""The real settings, with a pause between tests and no waiting for hashes or the disk."""

from yooloo_site.settings import *  # noqa: F403
from yooloo_site.settings import DATABASES, MIDDLEWARE

MIDDLEWARE = ["tests.shared_server.pause_middleware", *MIDDLEWARE]
PASSWORD_HASHERS = ["tests.hashers.CheapHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
