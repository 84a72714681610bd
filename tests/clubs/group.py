"""A club for tests. Its people go by their names."""

from django.test import Client

from games.actions import lobby
from games.clubs.actions import evenings, members
from games.clubs.models import Club
from games.clubs.projections.scores import Scores
from games.records import Table
from tests.table import SHIFTED, UP, Game, client_of, member, words


def game_at(code):
    return Game(code, {seat.colour: seat.user for seat in Table.load(code).people})


def lock_for(game, winner):
    """The winner takes all 55, and the others tie with nothing."""
    game.lock(**{colour: SHIFTED if user == winner else UP for colour, user in game.users.items()})


class Group:
    def __init__(self, organiser, *others):
        self.users, self.clients = {organiser: member(organiser)}, {}
        self.pk = members.create(self.users[organiser], "Thursdays").pk
        for name in others:
            self.users[name] = member(name)
            members.join(self.stored, self.users[name])

    @property
    def stored(self):
        return Club.objects.get(pk=self.pk)

    @property
    def url(self):
        return self.stored.get_absolute_url()

    @property
    def names(self):
        """The organiser's comes first."""
        return [each.user.name for each in self.stored.members.current()]

    def add_guest(self, name):
        client = self.clients[name] = Client()
        self.users[name] = client.post(self.url, {"name": name}, follow=True).context["user"]
        return client

    def client(self, name):
        if name not in self.clients:
            self.clients[name] = client_of(self.users[name])
        return self.clients[name]

    def page(self, name, **query):
        return words(self.client(name).get(self.url, query))

    def post(self, name, action, **data):
        return self.client(name).post(f"{self.url}{action}/", data, follow=True)

    def gather(self, *names):
        for name in names or self.users:
            self.page(name)

    def sit(self, host, *others):
        """A match of one round has begun."""
        user = self.users[host]
        code = evenings.start(self.stored, user).code
        for name in others:
            lobby.join(code, self.users[name])
        lobby.change_settings(code, user, 1, 0, False)
        lobby.start(code, user)
        return game_at(code)

    def play(self, winner, *others):
        game = self.sit(winner, *others)
        lock_for(game, self.users[winner])
        game.reveal()
        return game

    def scores(self, viewer=None):
        return Scores(self.stored, self.users.get(viewer))

    def points(self, span="this_season", viewer=None):
        return {row.user.name: row.points for row in getattr(self.scores(viewer), span)}
