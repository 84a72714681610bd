"""The desk's first page."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts import zones
from accounts.screen import Screen
from yooloo_site.desk.door import owner_only
from yooloo_site.desk.figures import Figures, figures
from yooloo_site.desk.needs.panel import Needs, needs
from yooloo_site.desk.reports import cases


@dataclass(frozen=True)
class Overview(Screen):
    template = "desk/overview.html"
    needs: Needs
    figures: Figures
    reports: cases.Panel


@owner_only
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    zone = zones.named(request.COOKIES.get("zone", ""))
    return Overview(needs=needs(request), figures=figures(zone), reports=cases.panel()).render(
        request
    )
