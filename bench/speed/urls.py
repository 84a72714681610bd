"""The site's routes, and two views that do nothing."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from yooloo_site import urls as site


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


def signed_in(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=200 if request.user.is_authenticated else 403)


# First, so that the baseline does not pay for trying the other routes.
urlpatterns = [path("empty/", empty), path("signed-in/", signed_in), *site.urlpatterns]
