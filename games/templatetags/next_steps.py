from django import template

from games.models import Match
from games.table.projections import next_steps as projection
from games.table.projections.revenge import Offer
from games.table.venue import Venue
from games.table.views.joining import Joining

register = template.Library()


@register.simple_tag
def next_steps(
    match: Match, joining: Joining, revenge: Offer | None, venue: Venue | None
) -> projection.NextSteps:
    return projection.next_steps(
        match, joining.row, revenge, venue, bool(joining.next_up), joining.may_find
    )
