"""Pages that belong to no app: what went wrong."""

import logging
import re
import sys

from django.contrib import messages
from django.core.exceptions import DisallowedHost
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts import outages, site_words
from yooloo_site.hosting import faults
from yooloo_site.hosting.faults import Fault
from yooloo_site.hosting.logs import Seldom

logger = logging.getLogger(__name__)
logger.addFilter(Seldom(seconds=60 * 60))  # any stranger can cause these


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    """A whole page for a browser; for htmx, one sentence that the page shows as a notice."""
    if "HX-Request" in request.headers:
        return HttpResponse(advice, status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request, so that it needs no database: that may be what broke.
    page = render_to_string("problem.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        logger.warning(
            "A request for the host %.100r was refused. If players use that name, correct "
            "YOOLOO_PUBLIC_URL.",
            request.headers.get("Host"),
        )
        return unknown_address(request, 400)
    cause: BaseException | None = exception
    while cause := cause and cause.__context__:
        # Django takes any session that it cannot save for one that was deleted meanwhile.
        if isinstance(cause, OperationalError):
            return database_trouble(request, cause)
    advice = _("The server could not read that request. Go back and try again.")
    return problem(request, 400, _("That did not arrive whole"), advice)


def unknown_address(request: HttpRequest, status: int) -> HttpResponse:
    advice = _(
        "That came from an address that this site does not know as its own. "
        "If you run the site, set YOOLOO_PUBLIC_URL to the address that players use."
    )
    return problem(request, status, _("Unknown address"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or _("This page is for someone else.")
    return problem(request, 403, _("Not your cards"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.method == "GET" and (path := _link_in(request.path)):
        return redirect(escape_uri_path(path))
    advice = _("There is nothing at this address. Check the link or the code.")
    return problem(request, 404, _("Nobody plays here"), advice)


def _link_in(path: str) -> str:
    """The address that was meant, if a sentence has stuck something to it after a slash."""
    head, _slash, stuck = path.rpartition("/")
    if not stuck or is_valid_path(f"{path}/"):
        return ""  # CommonMiddleware adds the slash
    word = re.match(r"[A-Za-z0-9]*", stuck)
    meant = [f"{head}/{word[0]}/"] if word and word[0] else []
    if head or not meant:  # or every wrong address would lead home
        meant.append(f"{head}/")
    return next(filter(is_valid_path, meant), "")


def database_trouble(request: HttpRequest, error: OperationalError) -> HttpResponse:
    fault = faults.note(error)
    if saved := outages.saved(request):
        return problem(request, 503, *saved)
    advice = _("The server cannot use its database just now. Nothing is lost: try again shortly.")
    if request.method == "POST":
        title = _("That was not saved")
        causes = {
            Fault.DISK_FULL: _(
                "The server’s disk is full, so that was not saved. Nothing else is lost."
            ),
            Fault.READ_ONLY: _(
                "The server’s database is read-only, so that was not saved. Nothing else is lost."
            ),
        }
    else:
        title = _("This page cannot be shown")  # it may follow a form that was saved
        causes = {
            Fault.DISK_FULL: _("The server’s disk is full. Nothing is lost."),
            Fault.READ_ONLY: _("The server’s database is read-only. Nothing is lost."),
        }
    return problem(request, 503, title, causes.get(fault, advice))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), OperationalError):
        return database_trouble(request, error)  # in a middleware, where nothing else catches it
    advice = _("Something broke on our side. Your matches are safe: try again in a moment.")
    return problem(request, 500, _("We dropped the cards"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A form's token has expired: go back to its page, which brings a fresh one."""
    origin = request.headers.get("Origin")
    if reason == REASON_BAD_ORIGIN % origin:
        # Trying again would not help: it is another site's form, or a proxy hides our address.
        logger.warning(
            "A form from %.100r was refused. If players reach this site there, set "
            "YOOLOO_PUBLIC_URL to that address.",
            origin,
        )
        return unknown_address(request, 403)
    if not request.COOKIES:
        advice = _(
            "%(site_name)s needs cookies to know your seat. Allow them, then reload the page."
        ) % {"site_name": site_words.name()}
        return problem(request, 403, _("Cookies are blocked"), advice)
    advice = _("This page had been open too long, so that was not sent. Please try again.")
    came_from = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(came_from, {request.get_host()}):
        return problem(request, 403, _("That was not sent"), advice)
    messages.info(request, advice)
    if "HX-Request" not in request.headers:
        return redirect(came_from)
    response = HttpResponseClientRefresh()
    response.status_code = 403
    return response
