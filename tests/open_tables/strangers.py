"""People who have never met, and press "Find a table"."""

from games.models import Seat
from games.open_tables import actions
from games.table.actions import away
from tests.game import Game, member


def find(*people, **options):
    """Each is a name or a user. Returns the table of the last."""
    users = [member(each) if isinstance(each, str) else each for each in people]
    return at([actions.find(user, **options) for user in users][-1].code)


def at(code):
    game = Game(code, {})
    game.users = {seat.colour: seat.user for seat in game.stored.people}
    return game


def started(clock, *people):
    game = find(*people or ("Ann", "Ben", "Cy"))
    clock.wait(seconds=20)
    return game


def wander_off(clock, game, *colours):
    """Everyone else on the site stays."""
    clock.jump(seconds=50)
    staying = Seat.objects.exclude(seen_at=None).exclude(match=game.match, colour__in=colours)
    away.mark_present(list(staying.values_list("pk", flat=True)))
    away.mark_away()
