"""The real settings, and a witness in every page."""

from yooloo_site.settings import *  # noqa: F403
from yooloo_site.settings import MIDDLEWARE

# Last, so that it meets a page before anything has measured or compressed it.
MIDDLEWARE = [*MIDDLEWARE, "tests.engines.witness.WitnessMiddleware"]
