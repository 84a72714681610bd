"""The site's routes, and a view that does nothing."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from yooloo_site import urls as site


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


# First, so that the baseline does not pay for trying the other routes.
urlpatterns = [path("empty/", empty), *site.urlpatterns]
