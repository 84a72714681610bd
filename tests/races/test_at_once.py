"""People who press at the same instant, each on a thread and a connection of their own."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connections

from accounts import limits, personal_data
from accounts.models import User
from games.models import Match, PlayedCard, Rating, Round
from games.open_tables import actions as open_tables
from games.table import sweeper
from games.table.actions import challenges, hosting, lobby, play, reveal
from games.table.actions.play import Move
from games.table.actions.refusals import Refused
from games.table.actions.revenge import take_revenge
from tests.game import DOWN, SHIFTED, UP, Game, member

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*calls):
    """Each call's result, or its refusal."""
    start = Barrier(len(calls))

    def run(call):
        try:
            start.wait()
            return call()
        except (Refused, limits.LimitReached) as refusal:
            return refusal
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def refusals(results):
    return [str(result) for result in results if isinstance(result, Exception)]


def test_six_hands_are_stored_and_the_round_is_resolved_once():
    game = Game.create(people=6)
    moves = [
        partial(game.do, play.lock, c, Move(1, SHIFTED if c == "red" else UP)) for c in game.users
    ]
    assert refusals(at_once(*moves)) == []
    assert (PlayedCard.objects.count(), Round.objects.count(), game.match.round_number) == (
        60,
        2,
        2,
    )


def test_bots_move_once_however_often_the_last_hand_arrives():
    game = Game.create(people=1, bots=3)
    assert refusals(at_once(*[partial(game.do, play.lock, "white", Move(1, UP))] * 5)) == []
    assert (PlayedCard.objects.count(), game.stored.round(1).tricks) == (40, 10)


def test_two_tabs_with_different_orders_lock_one_of_them():
    game = Game.create()
    results = at_once(
        *[partial(game.do, play.lock, "white", Move(1, order)) for order in (UP, DOWN)]
    )
    assert refusals(results) == ["Your cards are already locked."]
    assert game.cards("white") == (DOWN if isinstance(results[0], Refused) else UP)


def test_two_people_pick_red():
    game = Game.create(people=1, start=False)
    results = at_once(
        *[partial(lobby.join, game.code, member(name), "red") for name in ("Sam", "Kim")]
    )
    assert refusals(results) == ["Red was just taken. Pick another colour."]
    assert len(game.stored.seats) == 2


def test_two_people_take_the_last_seat():
    game = Game.create(people=5, start=False)
    results = at_once(*[partial(lobby.join, game.code, member(name)) for name in ("Sam", "Kim")])
    assert refusals(results) == ["The last seat was just taken. You can stay and watch."]
    assert len(game.stored.seats) == 6


def test_nine_who_look_for_a_table_fill_one_and_share_the_next():
    people = [member(f"Player{number}") for number in range(9)]
    found = at_once(*[partial(open_tables.find, user) for user in [*people, people[0]]])
    assert found[0] == found[-1]
    tables = [(match.seats.count(), match.state) for match in Match.objects.order_by("pk")]
    assert tables == [(6, "forming"), (3, "lobby")]


def test_someone_who_comes_as_two_sweepers_start_a_table_gets_a_seat_there_or_at_the_next(clock):
    for name in ("Ann", "Ben", "Cy"):
        first = open_tables.find(member(name))
    clock.jump(seconds=20)
    late = partial(open_tables.find, dee := member("Dee"))
    match, *_ = at_once(late, sweeper.advance_due_matches, sweeper.advance_due_matches)
    assert [seat.match for seat in dee.seats.all()] == [match]
    assert first.rounds.get().hands.count() == 3 + (match == first)


def test_two_people_press_revenge():
    game = Game.create(rounds=1).play_out()
    first, second = at_once(
        *[partial(game.do, take_revenge, colour) for colour in ("white", "red")]
    )
    assert (first.table.match.code, Match.objects.count()) == (second.table.match.code, 2)
    assert [seat.colour for seat in Game(first.table.match.code, {}).stored.invited] == ["blue"]


def test_two_people_press_revenge_on_different_matches_of_one_series():
    first = Game.create(rounds=1).play_out()
    second = first.revenge().play_out()
    one, other = at_once(partial(first.revenge, "white"), partial(second.revenge, "red"))
    assert (one.code, one.match.series_number, Match.objects.count()) == (other.code, 3, 3)


def test_two_taps_on_challenge_make_one_match():
    one, other = at_once(*[partial(challenges.challenge, member("Sam"), [member("Kim")])] * 2)
    assert (one, Match.objects.count()) == (other, 1)


def test_an_answer_and_going_on_at_once_leave_either_the_player_or_a_bot():
    game = Game.create(rounds=1).play_out().revenge()
    game.lock(white=UP, blue=UP)
    late, _ = at_once(
        partial(game.do, play.lock, "red", Move(1, SHIFTED)),
        partial(game.do, hosting.go_on, "white"),
    )
    assert (game.seat("red").is_bot, game.stage("white")) == (isinstance(late, Refused), "reveal")


@pytest.mark.parametrize("start", ["create", "revenge", "challenge", "be asked", "be challenged"])
def test_an_account_that_is_deleted_as_a_match_starts_keeps_no_table_waiting(start):
    game = Game.create(rounds=1).play_out()
    gone, other = game.users["white"], game.users["red"]
    starts = {
        "create": partial(lobby.create, gone),
        "revenge": partial(game.revenge, "white"),
        "challenge": partial(challenges.challenge, gone, [other]),
        "be asked": partial(game.revenge, "red"),
        "be challenged": partial(challenges.challenge, other, [gone]),
    }
    at_once(starts[start], partial(personal_data.delete, User.objects.get(pk=gone.pk)))
    assert not gone.seats.filter(match__ended_at=None).exists()


def test_two_sweepers_and_a_late_hand_resolve_the_round_once(clock):
    game = Game.create()
    game.lock(white=UP, blue=UP)
    clock.jump(seconds=90)
    late = partial(game.do, play.lock, "red", Move(1, SHIFTED))
    was_refused = refusals(at_once(late, sweeper.advance_due_matches, sweeper.advance_due_matches))
    assert (PlayedCard.objects.count(), game.stored.round(1).tricks) == (30, 10)
    assert (game.cards("red") == SHIFTED) != bool(was_refused)


def test_two_matches_of_the_same_people_that_end_at_once_are_both_rated_once():
    one = Game.create(rounds=1)
    games = [one, Game.create(rounds=1, users=dict(reversed(one.users.items())))]
    for game in games:
        game.lock(white=UP, blue=UP, red=SHIFTED)
    at_once(
        *[partial(game.do, reveal.reveal, colour, 1, 10) for game in games for colour in game.users]
    )
    assert [rating.matches for rating in Rating.objects.all()] == [2, 2, 2]
    assert Rating.objects.get(user=one.users["red"]).points == 1000 + sum(
        g.seat("red").rating_change for g in games
    )


def test_tries_that_arrive_at_once_all_count_against_a_limit(clock):
    assert len(refusals(at_once(*[partial(limits.MAILS_BY_RECIPIENT.spend, "Sam")] * 8))) == 3
