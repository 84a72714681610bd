"""A table for tests, in the words of the game. Players go by their colours."""

import html
import re
from inspect import unwrap
from itertools import count

from django.apps import apps
from django.conf import settings
from django.contrib.auth import login
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http import HttpRequest
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import devices, names
from accounts.models import User
from games.models import Match, Seat
from games.rules import MOST_TRICKS
from games.table.actions import duel, latecomers, leaving, lobby, play, reveal, revenge, seating
from games.table.actions.change import changes_table
from games.table.actions.play import Move
from games.table.projections.player_view import PlayerView
from games.table.projections.stages import stage_of
from games.table.records import Table

UP = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
DOWN = UP[::-1]
# With UP twice, this wins every trick.
SHIFTED = [*UP[1:], 1]
# With thorns: white 6, blue 13, red 0.
THORNY_ROUND = {
    "white": [4, 5, 1, 7, 2, 3, 8, 9, 6, 10],
    "blue": [4, 6, 2, 8, 10, 3, 9, 7, 1, 5],
    "red": [4, 2, 10, 6, 7, 3, 5, 8, 1, 9],
}
# Blue 22, red 14, and 19 in the pot.
WORKED_ROUND = {
    "white": UP,
    "blue": [1, 2, 4, 3, 5, 6, 8, 7, 9, 10],
    "red": [1, 3, 2, 4, 5, 7, 6, 8, 9, 10],
}
NAMES = {
    "white": "Wanda",
    "blue": "Boris",
    "red": "Rosa",
    "yellow": "Yuri",
    "purple": "Pia",
    "green": "Gil",
}

_numbers = count(2)


def member(name, **fields):
    if User.objects.members().filter(username_key=names.key(name)).exists():
        name = f"{name}{next(_numbers)}"
    return User.objects.create_user(name, **fields)


def client_of(user):
    """Signed in as by a form. `force_login` lists no device, and makes two sessions."""
    client = Client()
    if user:
        request = HttpRequest()
        request.session = session = SessionStore()
        login(request, user)
        devices.note(session)
        session.save()
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return client


def text_of(response):
    return response.getvalue().decode()


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code in (200, 204)
    return len(captured)


def sqlite_steps(work):
    """What the database does for it, in a unit that no clock upsets."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


def without_spoilers(markup):
    """Without what lies inert in a table's page until it is due."""
    return re.sub(r"(?s)<template\b.*?</template>\s*", "", markup)


def words(response):
    """The text of a page, as someone would read it."""
    text = re.sub(r"</?bdi>", "", without_spoilers(response.content.decode()))
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", text)).split())


def act(table, action, *args):
    """An action at a table that is locked already. Reading the table is most of its cost."""
    return unwrap(action)(table, *args)


@changes_table
def _lock_all(table, orders):
    events = []
    for user, order in orders.items():
        events += act(table, play.lock, user, Move(table.seat_of(user).round_number, order))
    return events


@changes_table
def _move_on(table, users):
    events = []
    for user in users:
        number = table.seat_of(user).round_number
        for trick in _taps(table.match, MOST_TRICKS):
            events += act(table, reveal.reveal, user, number, trick)
        if number < table.match.length:
            events += act(table, reveal.next_round, user, number)
    return events


def _taps(match, up_to):
    return range(1 if match.turns_together else up_to, up_to + 1)


def _seat_at(table, colour):
    (seat,) = (seat for seat in table.seats if seat.colour == colour)
    return seat


class Game:
    """`lock`, `pick` and `reveal` take an action a player, as in play. What only gets a test to
    where it starts (`create`, `move_on`, `play_round`) has everyone act at once."""

    def __init__(self, code, users):
        self.code, self.users, self._clients = code, users, {}

    @classmethod
    def create(cls, people=3, bots=0, rounds=10, pace=90, start=True, users=None, rules=""):
        users = users or {c: member(NAMES[c], favourite_colour=c) for c in list(NAMES)[:people]}
        host, *_others = users.values()

        def set_up(table):
            events = []
            for colour, user in users.items():
                lobby.remember_colour(user, colour)
                events += seating.add(table, user, colour=colour)
            for _ in range(bots):
                events += seating.add(table, level="normal", colour=table.free_colours[-1])
            if "duel" in rules:
                return events + act(table, duel.play_duel, host)
            return events + act(table, lobby.start, host) if start else events

        thorns = "thorns" if "thorns" in rules else ""
        table = lobby.new_table(set_up, length=rounds, pace=pace, house_rules=thorns).table
        return cls(table.match.code, users)

    def do(self, action, colour, *args, **kwargs):
        return action(self.code, self.users[colour], *args, **kwargs)

    def lock(self, **orders):
        numbers = self._round_numbers()
        for colour, order in orders.items():
            self.do(play.lock, colour, Move(numbers[colour], order))

    def pick(self, **cards):
        """If that settles the showdown, all who had reached it turn it over."""
        record = self.stored.latest
        table = self._pick(record.showdown, cards)
        hands = table.round(record.number).hands
        for seat in table.people:
            if hands[seat.pk].revealed == record.tricks:
                reveal.reveal(self.code, seat.user, record.number, record.tricks + 1)

    def pick_only(self, **cards):
        self._pick(self.stored.latest.showdown, cards)

    def _pick(self, showdown, cards):
        self.reveal(*cards)
        numbers = self._round_numbers()
        for colour, card in cards.items():
            outcome = self.do(play.lock, colour, Move(numbers[colour], [card], showdown))
        return outcome.table

    def reveal(self, *colours, up_to=MOST_TRICKS):
        numbers, taps = self._round_numbers(), _taps(self.match, up_to)
        for colour in colours or self.users:
            for trick in taps:
                self.do(reveal.reveal, colour, numbers[colour], trick)

    def _round_numbers(self):
        seats = Seat.objects.filter(match__code=self.code)
        return dict(seats.values_list("colour", "round_number"))

    def move_on(self, *colours):
        """Turn everything over, and go to the next round if there is one. Returns the table."""
        return _move_on(self.code, [self.users[colour] for colour in colours or self.users]).table

    def play_round(self, winner="red", without=()):
        """Everyone else plays 1 to 10, so that at a table of people the winner takes all 55."""
        colours = [colour for colour in self.users if colour not in without]
        orders = {self.users[colour]: SHIFTED if colour == winner else UP for colour in colours}
        table = _lock_all(self.code, orders).table
        number = table.seat_of(self.users[colours[0]]).round_number
        while table.round(number).result.needs_showdown:
            self.pick(**{colour: index + 1 for index, colour in enumerate(colours)})
            table = self.stored
        return self.move_on(*colours)

    def play_rounds(self, rounds, leader="red", without=()):
        for _ in range(rounds):
            self.play_round(leader, without)

    def play_out(self, winner="red"):
        """With whoever still holds a seat."""
        table = self.stored
        while table.match.is_playing:
            gone = [colour for colour, user in self.users.items() if not table.seat_of(user)]
            table = self.play_round(winner, without=gone)
        return self

    def remove(self, colour, by="white"):
        self.do(leaving.remove, by, self.seat(colour).pk)

    def take_over(self, colour, user, host="white"):
        """A watcher asks for the seat that a bot plays, and gets it."""
        latecomers.ask_for_seat(self.code, user)
        self.do(latecomers.answer, host, self.seat(colour).pk, grant=True)
        self.users[colour] = user
        self._clients.pop(colour, None)

    def row(self, user):
        """What is stored for a user, or for whoever last held that colour."""
        return Seat.objects.get(match__code=self.code, user=self.users.get(user, user))

    def revenge(self, colour="white", **options):
        table = self.do(revenge.take_revenge, colour, **options).table
        return Game(table.match.code, dict(self.users))

    @property
    def stored(self):
        return Table.load(self.code)

    @property
    def match(self):
        return Match.objects.get(code=self.code)

    @property
    def url(self):
        return f"/m/{self.code}/"

    def seat(self, colour):
        return Seat.objects.get(match__code=self.code, colour=colour)

    def cards(self, colour, number=1):
        table = self.stored
        return table.round(number).cards_of(_seat_at(table, colour))

    def draft(self, colour):
        table = self.stored
        return table.latest.draft_of(_seat_at(table, colour))

    def view(self, colour=None):
        table = self.stored
        return PlayerView(table, table.seat_of(self.users.get(colour)))

    def stage(self, colour=None):
        return self._stage(self.stored, colour).name

    def _stage(self, table, colour):
        return stage_of(table, PlayerView(table, table.seat_of(self.users.get(colour))))

    def client(self, colour=None):
        if colour not in self._clients:
            self._clients[colour] = client_of(self.users.get(colour))
        return self._clients[colour]

    def get(self, colour=None, path="", **kwargs):
        return self.client(colour).get(self.url + path, **kwargs)

    def page(self, colour=None, path=""):
        return words(self.get(colour, path))

    def headers_of(self, colour):
        """What a page that is opened now would say of itself with each request."""
        table = self.stored
        stage = self._stage(table, colour)
        said = {"X-Stage": stage.key, "X-Viewer": stage.viewer, "X-Version": table.match.version}
        return {"HX-Request": "true"} | {name: str(value) for name, value in said.items()}

    def post(self, colour, action, /, stage="", **data):
        headers = {"HX-Request": "true", "X-Stage": stage}
        return self.client(colour).post(f"{self.url}{action}/", data, headers=headers)


def everything_stored(but=None):
    """For showing that something changed nothing, apart from one field that changes by itself."""
    # A day's puzzle is stored when it is first looked at.
    unkept = {"Heartbeat", "Day"}
    models = [m for m in apps.get_models() if m.__module__.startswith("games.")]
    stored = {}
    with connection.cursor() as cursor:  # tests ask this thousands of times, and the ORM is slower
        for meta in (model._meta for model in models if model.__name__ not in unkept):
            cursor.execute(f"SELECT * FROM {meta.db_table} ORDER BY {meta.pk.column}")
            columns = [column[0] for column in cursor.description]
            rows = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
            stored[meta.label] = [row | {but: None} for row in rows]
    return stored
