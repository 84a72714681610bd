"""Matches, as the site's owner sees them. The owner plays too, so no card or score is here."""

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest

from games.models import Match, Seat
from games.table.actions import leaving


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin[Match]):
    # Not even the round: that it has moved on would tell that no showdown is coming.
    list_display = fields = ("code", "state", "players", "length", "pace", "created_at")
    list_filter = ["state"]
    search_fields = ["code", "seats__user__username", "seats__user__nickname"]
    ordering = ["-pk"]
    actions = ["end"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.exclude(colour="").select_related("user").order_by("pk")
        return super().get_queryset(request).prefetch_related(Prefetch("seats", seats))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter typed into the address would answer questions about any other column.
        return lookup == "state__exact"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False  # every write goes through an action

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def players(self, match: Match) -> str:
        return ", ".join(str(seat.user or f"{seat.level} bot") for seat in match.seats.all())

    @admin.action(description="End the selected matches")
    def end(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        for match in matches:
            leaving.end(match.code)
            self.log_change(request, match, "Ended.")
            self.message_user(request, f"Match {match} is over.")
