"""Everything that the site holds about a player, as one file. The format is in docs/playing.md."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_safe

from accounts import devices
from accounts.guests import signed_in
from accounts.models import User
from games.clubs import projections as clubs
from games.daily import projections as daily
from games.history import downloads, matches, ratings

ACCOUNT_FIELDS = (
    "name",
    "kind",
    "face",
    "favourite_colour",
    "email",
    "email_confirmed",
    "email_confirmed_at",
    "pending_email",
    "wants_mail",
    "language",
    "on_leaderboard",
    "allows_double",
    "hints_seen",
    "date_joined",
    "last_login",
)


@require_safe
@login_required
def account_data(request: HttpRequest) -> StreamingHttpResponse:
    user = signed_in(request)
    account = {name: getattr(user, name) for name in ACCOUNT_FIELDS}
    head = {
        "account": account | {"rating": ratings.own_rating(user)},
        **_belongings(user),
        "clubs": clubs.exported(user),
        "daily": daily.exported(user),
    }
    return downloads.json_file(user, "yooloo-account.json", matches.Filter(with_solo=True), head)


def _belongings(user: User) -> dict[str, Any]:
    def rows(relation: Any, *fields: str) -> list[dict[str, Any]]:
        """With each one's match by its code."""
        stored = relation.order_by("pk").values_list("match__code", *fields)
        return [dict(zip(("match", *fields), row, strict=True)) for row in stored]

    return {
        "devices": [
            {"name": str(each), "seen_at": each.seen_at, "gets_pushes": bool(each.push_endpoint)}
            for each in devices.of(user)
        ],
        "codes": list(user.codes.values("kind", "expires_at")),
        "refuses": [person.name for person in user.refuses.all()],
        "mutes": [person.name for person in user.mutes.all()],
        "invitations": rows(user.invitations, "created_at", "answer", "answered_at"),
        "invitations_sent": rows(user.invitations_sent, "created_at", "answer"),
        "seat_requests": rows(user.seat_requests, "created_at", "answer"),
        "bench": rows(user.bench_places, "joined_at", "next_since"),
        "removed_from": rows(user.bans),
        "lines": rows(user.lines, "created_at", "text"),
    }
