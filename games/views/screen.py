"""Renders a table: the whole page, the whole screen, or only the parts that nobody is using."""

import json
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django_htmx.http import reswap

from accounts import addresses
from accounts.guests import current_user
from games.forms import JoinForm, NameForm
from games.projections import screens, stages
from games.projections.alerts import alerts
from games.projections.sight import Sight
from games.records import Table


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def show(
    request: HttpRequest, table: Table, *, tv: bool = False, notice: str = "", status: int = 200
) -> HttpResponse:
    """The page says which stage it shows. While that stays, only its live regions are swapped."""
    sight = Sight(table, None if tv else table.seat_of(current_user(request)))
    stage = stages.stage_of(table, sight, tv=tv)
    context = _on_every_stage(table, sight, stage) | {"tv": tv, "notice": notice}
    on_page = request.headers.get("X-Stage") if is_htmx(request) else None
    stays = on_page == stage.key

    is_same_scene = request.headers.get("X-Scene") == str(table.scene)
    if is_same_scene and not notice and stage.name not in ("standings", "ended"):
        if stays:
            return reswap(render(request, "games/unchanged.html", context | {"oob": True}), "none")
        if request.method == "POST" and stage.key == f"{on_page}-locked":
            # The hand on the screen is the hand that was just sent.
            return reswap(render(request, "games/locked.html", context | {"oob": True}), "none")

    context |= screens.details(stage, table, sight) | _ways_in(request, table, sight)
    context |= alerts(table, sight) | {"oob": stays}
    page = "games/table.html" if is_htmx(request) else "games/page.html"
    response = render(request, page, context, status=status)
    return reswap(response, "none") if stays else response


def _on_every_stage(table: Table, sight: Sight, stage: stages.Stage) -> dict[str, Any]:
    match, news, now = table.match, table.news(), timezone.now()
    has_clock = match.deadline and not sight.has_seen_the_end
    left = match.deadline - (match.paused_at or now) if match.deadline and has_clock else None
    return {
        "match": match,
        "here": match.get_absolute_url(),
        "sight": sight,
        "you": sight.you,
        "stage": stage,
        "screen": f"games/stages/{stage.name}.html",
        "news": json.dumps(news),
        "done": news["done"],
        "is_live": not (match.is_slow or match.was_given_up or sight.has_seen_the_end),
        "now": str(round(now.timestamp() * 1000)),
        "time_left": "" if left is None else str(max(round(left.total_seconds() * 1000), 0)),
    }


def _ways_in(request: HttpRequest, table: Table, sight: Sight) -> dict[str, Any]:
    """What it takes to get in: the link to pass on, and the forms of someone without a seat."""
    user, match = current_user(request), table.match
    row = table.row_of(user)
    context: dict[str, Any] = {"row": row}
    if match.in_lobby or sight.seat is None:
        link = addresses.shared_url(request, match.get_absolute_url())
        context |= {
            "link": link,
            "link_is_local": addresses.is_local(urlsplit(link).hostname or ""),
        }
    if sight.seat is None:
        sent = request.POST if request.method == "POST" else request.GET
        form = (JoinForm if match.in_lobby else NameForm)(
            user=user, initial={"name": sent["name"]} if "name" in sent else None
        )
        # A colour that they chose themselves stays chosen, as long as it is free.
        chosen = sent.get("colour") if sent.get("colour") != sent.get("suggested") else None
        context |= {"form": form, "chosen": chosen if chosen in table.free_colours else None}
        context["has_asked"] = user and any(seat.asked_by_id == user.pk for seat in table.seats)
    return context
