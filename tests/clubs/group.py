"""A club for tests. Its people go by their names."""

from html.parser import HTMLParser

from django.test import Client

from accounts.models import User
from games.clubs import presence
from games.clubs.actions import members
from games.clubs.models import Club, ClubMatch, Member
from games.clubs.projections.scores import Scores
from games.models import Match, Pace
from games.table.actions import lobby, seating
from games.table.records import Table, tables_of
from tests.game import SHIFTED, UP, Game, act, client_of, member, text_of, words

HTMX = {"HX-Request": "true"}


def game_at(code):
    return _game_of(Table.load(code))


def _game_of(table):
    return Game(table.match.code, {seat.colour: seat.user for seat in table.people})


def lock_for(game, winner):
    """The winner takes all 55, and the others tie with nothing."""
    game.lock(**{colour: SHIFTED if user == winner else UP for colour, user in game.users.items()})


class Buttons(HTMLParser):
    """What a page offers: each button's label, and the request that pressing it makes."""

    def __init__(self, response):
        super().__init__()
        self.presses, self.main = [], []
        self._action, self._fields, self._select, self._reading = None, {}, "", None
        self.feed(text_of(response))

    @property
    def labels(self):
        return [label for label, _action, _fields in self.presses]

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._action, self._fields = attrs.get("action"), {}
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self._fields[self._select] = attrs["value"]
        elif "button" in attrs.get("class", "").split():
            self._reading = attrs

    def handle_data(self, data):
        attrs, self._reading = self._reading, None
        if attrs and "primary" in attrs["class"]:
            self.main.append(data.strip())
        if attrs and attrs.get("type") == "submit":
            self.presses.append((data.strip(), attrs.get("formaction", self._action), self._fields))


class Group:
    def __init__(self, organiser, *others):
        self.users, self.clients = {organiser: member(organiser)}, {}
        self.pk = members.create(self.users[organiser], "Thursdays").pk
        self.welcome(*others)

    def welcome(self, *names):
        self.users |= {name: member(name) for name in names}
        Member.objects.bulk_create(Member(club_id=self.pk, user=self.users[n]) for n in names)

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
        client.post(self.url, {"name": name})
        self.users[name] = User.objects.filter(nickname=name).latest("pk")
        self.gather(name)
        return client

    def client(self, name):
        if name not in self.clients:
            self.clients[name] = client_of(self.users[name])
        return self.clients[name]

    def page(self, name, **query):
        return words(self.client(name).get(self.url, query))

    def post(self, name, action, /, follow=False, **data):
        return self.client(name).post(f"{self.url}{action}/", data, follow=follow)

    def answer(self, name, action, /, **data):
        """What they read on the page that it leads to."""
        return words(self.post(name, action, follow=True, **data))

    def buttons(self, name):
        """Those of the club's page, without its frame."""
        return Buttons(self.client(name).get(self.url, headers=HTMX))

    def press(self, name, label):
        action, fields = next(rest for text, *rest in self.buttons(name).presses if text == label)
        return self.client(name).post(action, fields)

    def look_at(self, name, game, **query):
        """As an open page of that match does when it asks for news."""
        return self.client(name).get(game.url, query, headers=HTMX)

    @property
    def tables(self):
        """The club's open matches, oldest first."""
        running = Match.objects.filter(pk__in=ClubMatch.objects.filter(club=self.pk, ended_at=None))
        return [_game_of(table) for table in tables_of(running.order_by("pk"))]

    @property
    def seated(self):
        """A name for each seat that is held or offered at an open table."""
        return sorted(user.name for game in self.tables for user in game.users.values())

    def table_of(self, name):
        (game,) = [game for game in self.tables if self.users[name] in game.users.values()]
        return game

    def gather(self, *names):
        """As if they had the club's page open."""
        people = [self.users[name] for name in names or self.users]
        presence.renew(Member.objects.filter(club=self.pk, user__in=people))

    def sit(self, host, *others, rounds=1):
        people = [self.users[name] for name in (host, *others)]

        def set_up(table):
            ClubMatch.objects.create(club_id=self.pk, match=table.match)
            events = [event for user in people for event in seating.add(table, user)]
            events += act(table, lobby.change_settings, people[0], rounds, Pace.NO_CLOCK, False)
            return events + act(table, lobby.start, people[0])

        return _game_of(lobby.new_table(set_up).table)

    def play(self, winner, *others):
        game = self.sit(winner, *others)
        game.play_round(next(iter(game.users)))
        return game

    def scores(self, viewer=None):
        return Scores(self.stored, self.users.get(viewer))

    def points(self, span="this_season", viewer=None):
        return {row.user.name: row.tally.points for row in getattr(self.scores(viewer), span)}

    def forms(self, span="this_season"):
        return {row.user.name: float(row.score) for row in getattr(self.scores(), span)}
