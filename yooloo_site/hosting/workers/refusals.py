"""The answer to a request that no thread has time for. It is made on the event loop."""

import logging
from dataclasses import dataclass
from functools import cache
from random import randint
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from yooloo_site.hosting.logs import Seldom
from yooloo_site.hosting.workers import wsgi

logger = logging.getLogger(__name__)
logger.addFilter(Seldom(seconds=60))

RETRY_AFTER = (2, 8)  # seconds; spread out, or all who were refused would come back together
RELOADS = gettext_noop("The server cannot answer just now. This page tries again by itself.")
NOT_DONE = gettext_noop("The server cannot answer just now. Nothing is lost: try again shortly.")
UNCERTAIN = gettext_noop(
    "The server is taking too long. That may still go through, so check first."
)


@dataclass
class Tally:
    count: int = 0


TALLY = Tally()  # of those who were refused through no fault of their own


def busy(environ: WSGIEnvironment, *, has_waited: bool, has_begun: bool) -> list[wsgi.Message]:
    if has_waited:
        logger.warning("Requests get no answer in time: too many, or the database hangs.")
    else:
        logger.warning("Requests are turned away, because too many are waiting.")
    request, wait = WSGIRequest(environ), str(randint(*RETRY_AFTER))
    is_page = "HX-Request" not in request.headers
    reloads = is_page and request.method == "GET"
    # A thread that has the request cannot be stopped, and may yet carry it out.
    is_uncertain = has_begun and request.method == "POST"
    advice = RELOADS if reloads else UNCERTAIN if is_uncertain else NOT_DONE
    language = translation.get_language_from_request(request)
    content = _words(language, advice, is_page=is_page).encode()
    headers = {
        "Cache-Control": "no-store",
        "Content-Length": str(len(content)),
        "Content-Type": f"text/{'html' if is_page else 'plain'}; charset=utf-8",
        "Retry-After": wait,
    }
    if reloads:
        headers["Refresh"] = wait
    return [wsgi.head(503, headers.items()), wsgi.body(content)]


@cache
def _words(language: str, advice: str, *, is_page: bool) -> str:
    with translation.override(language):
        page = {"title": _("One moment"), "advice": _(advice)}
        return render_to_string("problem.html", page) if is_page else page["advice"]
