"""What every request passes through, besides Django's own middleware."""

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.limits import LimitReached
from yooloo_site.error_pages import database_trouble, problem

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def guard(response: HttpResponseBase) -> HttpResponseBase:
    response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
    # Every page depends on who looks and when, so Back must never show a stored one.
    response.headers.setdefault("Cache-Control", "no-store")
    return response


class GuardMiddleware(MiddlewareMixin):
    """Safe headers on every page, and plain words for the faults that any view can meet."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return guard(response)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReached):
            response = problem(request, 429, _("Not so fast"), str(error))
            response["Retry-After"] = error.seconds
            return response
        if isinstance(error, OperationalError):
            return database_trouble(request, error)
        return None
