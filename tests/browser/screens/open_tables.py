"""Finding a table, and waiting at it."""

from datetime import timedelta

from django.utils import timezone

from games.models import Match, Seat
from games.open_tables import actions
from games.table.actions import lobby
from tests.browser.screens import company
from tests.game import UP, Game
from tests.open_tables.strangers import find


def open_tables_screens(person, stranger, seats):
    me, *others = company(seats).values()
    person.sign_in(me)
    game = find(me)
    yield "waiting-alone", person.open(game.url)
    bots = lobby.play_against_bots(me, "easy").table.match
    find(others[0])
    yield "called", person.open(bots.get_absolute_url())

    slow = find(me, is_slow=True)
    slow.lock(**dict.fromkeys(slow.users, UP))
    yield "slow-open-table", person.open(slow.url)

    hosted = Game.create(users={"white": others[-1]}, start=False)
    hosted.do(actions.open_lobby, "white")
    find(*others[:4])
    later = timezone.now() + timedelta(hours=1)  # or it would start while it is being looked at
    Match.objects.filter(code=game.code).update(deadline=later, due_at=later)
    Seat.objects.exclude(user=None).update(seen_at=later)
    yield "open-tables", stranger.open("/tables/")
    yield "home-with-people-waiting", stranger.open("/")
    yield "countdown", person.open(game.url)
    yield "refusing", person.open(game.url + "menu/").unfold_all()
