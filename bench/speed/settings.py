"""The site's own settings, plus the commands that seed data."""

from yooloo_site import settings as site
from yooloo_site.settings import *  # noqa: F403  # everything else must stay as it is

INSTALLED_APPS = [*site.INSTALLED_APPS, "bench.speed"]
