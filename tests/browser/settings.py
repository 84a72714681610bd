"""The real settings, and a pause between tests."""

from yooloo_site.settings import *  # noqa: F403
from yooloo_site.settings import MIDDLEWARE

MIDDLEWARE = ["tests.shared_server.pause_middleware", *MIDDLEWARE]
