"""A table that the site has dealt."""

import pytest

from games.models import Seat, State
from games.table.actions import bench, hosting, latecomers, leaving, lobby, rounds, seating
from games.table.actions.refusals import Refused
from tests.game import NAMES, UP, Game, everything_stored, member

pytestmark = pytest.mark.django_db


def dealt(people=3, **settings):
    """As a league deals it: the clock starts at once, and bots make it three."""

    def set_up(table):
        users = map(member, list(NAMES.values())[:people])
        events = [event for user in users for event in seating.add(table, user)]
        return events + seating.fill_with_bots(table) + rounds.begin(table)

    table = lobby.new_table(set_up, has_host=False, **settings).table
    return Game(table.match.code, {seat.colour: seat.user for seat in table.people})


def test_nobody_has_a_say_over_the_others():
    game, watcher = dealt(), member("Walt")
    bench.sit_down(game.code, watcher, is_next=False)
    game.lock(white=UP)
    Seat.objects.filter(colour="blue").update(seen_at=None)
    blue, before = game.seat("blue").pk, everything_stored()
    for action, *arguments in [
        (leaving.remove, blue),
        (hosting.hand_to_bot, blue),
        (hosting.go_on,),
        (hosting.pause,),
        (bench.send_away, watcher.pk),
        (lobby.add_bot, "easy"),
        (lobby.invite, watcher),
        (lobby.change_settings, 1, 30, False),
    ]:
        with pytest.raises(Refused, match="The site has dealt this table"):
            game.do(action, "white", *arguments)
    assert everything_stored() == before
    assert "Go on without them" not in game.page("white")
    assert "host" not in game.page("white", "menu/")


def test_its_link_seats_nobody():
    game = dealt(people=2)
    for action in (lobby.join, latecomers.ask_for_seat):
        with pytest.raises(Refused):
            action(game.code, member("Walt"))
    assert "Take a seat" not in game.page()


def test_the_clock_alone_gets_it_past_someone_who_never_comes(clock):
    game = dealt(length=1)
    game.lock(white=UP, blue=UP)
    clock.run_out(game)
    assert game.stored.rounds_resolved == 1


def test_it_ends_when_all_have_left_or_nobody_moves(clock):
    left, deserted = dealt(), dealt()
    for colour in left.users:
        assert left.match.is_playing
        left.do(leaving.leave, colour)
    while deserted.match.is_playing:
        clock.run_out(deserted)
    assert left.match.state == deserted.match.state == State.ABANDONED


def test_its_revenge_is_a_challenge_of_whoever_starts_it():
    revenge = dealt(length=1).play_out(winner="white").revenge("blue")
    assert revenge.stored.host.colour == "blue"
    assert len(revenge.stored.invited) == 2
