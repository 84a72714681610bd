"""A match on the television, and a club's television with more and more tables."""

from playwright.sync_api import expect

from accounts.models import User
from games.clubs.actions import members
from games.clubs.models import Club
from games.models import Seat
from games.table.actions import revenge
from tests.browser.screens import company
from tests.browser.screens.table import ORDERS
from tests.game import UP, Game


def television_screens(person, stranger, seats):
    users, tv = company(seats), stranger
    first, second, *_others = users
    game = Game.create(users=users, rounds=3, pace=0)
    club = members.create(users[first], "Friday")
    club.matches.create(match=game.match)
    url = club.get_absolute_url() + "tv/"
    game.play_round(winner=second)
    game.play_round(winner=first)
    game.lock(**{second: UP})
    Seat.objects.filter(user=users[first]).update(seen_at=None)
    yield "tv-last-round", tv.open(url)
    yield "leader-away", person.sign_in(users[second]).open(game.url)

    def add_tables(total, bots=4):
        for number in range(club.matches.count(), total):
            guests = {c: User.objects.create_guest(f"Friend {c} {number}") for c in (first, second)}
            other = Game.create(users=guests, bots=bots, pace=0)
            club.matches.create(match=other.match)
            if number < 5:
                other.play_round()

    add_tables(3)
    yield "tv-three-tables", tv.open(url)
    orders = zip(users, ORDERS, strict=False)
    game.lock(**{c: [10, *order[1:-1], 1] for c, order in orders if c != second})
    game.reveal(first, up_to=2)
    add_tables(8)
    yield "tv-eight-tables", tv.open(url)
    add_tables(18)
    yield "tv-eighteen-tables", tv.open(url)
    add_tables(Club.MOST_OPEN, bots=1)
    yield "tv-most-tables", tv.open(url)

    club.matches.filter(pk__in=club.matches.order_by("pk").values("pk")[2:]).delete()
    game.reveal()
    game.do(revenge.take_revenge, first)
    expect(tv.open(url).page.locator(".replies li")).to_have_count(seats)
    yield "tv-ceremony-beside-tables", tv
    yield "tv-revenge", tv.open(game.url + "tv/")
