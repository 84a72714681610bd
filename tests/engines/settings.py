"""The browser tests' settings, and a witness in every page."""

from tests.browser.settings import *  # noqa: F403
from tests.browser.settings import MIDDLEWARE

# Last, so that it meets a page before anything has measured or compressed it.
MIDDLEWARE = [*MIDDLEWARE, "tests.engines.witness.WitnessMiddleware"]
