"""A league for tests, at a `Group`'s club."""

from django.utils import timezone

from games.clubs.league import timekeeping
from games.clubs.projections.board import Board
from games.table import sweeper
from tests.clubs.group import HTMX, Buttons
from tests.game import SHIFTED, UP, words


class Season:
    def __init__(self, club, clock):
        self.club, self.clock = club, clock

    def start(self, *names, **settings):
        """Unless told otherwise: everyone, weekly, from now, with one round at tables of three."""
        now = timezone.now()
        fields = {"name": "Winter league", "length": 2, "every": 7, "rounds": 1, "table_size": 3}
        fields |= {"next_on": now.date(), "hour": now.hour}
        people = [self.club.users[name].pk for name in names or self.club.users]
        return self.club.post("Ann", "league/new", **fields | settings, people=people)

    @property
    def stored(self):
        return self.club.stored.leagues.latest("pk")

    @property
    def url(self):
        return self.club.url + "league/"

    def wait(self, **duration):
        self.clock.jump(**duration)
        sweeper.advance_due_matches()
        timekeeping.advance_due_leagues()

    def play(self, *winners, without=()):
        """Every table plays a round. The first of these who is at it wins, and the others tie."""
        for game in self.club.tables:
            people = {user.name: colour for colour, user in game.users.items()}
            winner = next(name for name in [*winners, *people] if name in people)
            absent = [people[name] for name in without if name in people]
            if absent:
                orders = {c: SHIFTED if c == people[winner] else UP for c in people.values()}
                game.lock(**{c: order for c, order in orders.items() if c not in absent})
            else:
                game.play_round(people[winner])
        self.wait(seconds=0)

    def points(self, viewer=None):
        rows = Board(self.club.stored, self.club.users.get(viewer)).league.ranking(None, None).rows
        return {row.user.name: row.points for row in rows}

    def page(self, name, path="", **query):
        return words(self.club.client(name).get(self.url + path, query))

    def buttons(self, name):
        return Buttons(self.club.client(name).get(self.url, headers=HTMX)).labels

    def enter(self, name, by=None, **on):
        return self.club.post(by or name, "league/enter", person=self.club.users[name].pk, **on)
