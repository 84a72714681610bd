"""The desk's first page."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.screen import Screen
from yooloo_site.desk.door import owner_only


@dataclass(frozen=True)
class Overview(Screen):
    template = "desk/overview.html"


@owner_only
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    return Overview().render(request)
