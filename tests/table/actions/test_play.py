import pytest
from django.db import IntegrityError, transaction

from games import bots, rules, timestamps
from games.models import Hand, Match, PlayedCard, Seat
from games.table.actions import automatic, cursors, lobby, play, reveal
from games.table.actions.play import Move
from games.table.actions.refusals import NotAllowed, Refused
from games.table.live import broadcast
from tests.game import DOWN, SHIFTED, UP, WORKED_ROUND, Game, everything_stored, member


def test_the_worked_round_from_first_lock_to_second_showdown(table):
    table.lock(white=WORKED_ROUND["white"])
    assert (table.stage("white"), table.stored.done) == ("sort", ["white"])
    table.lock(**WORKED_ROUND)
    assert table.stage("white") == "reveal"
    table.reveal()
    assert table.stage("white") == "showdown"
    table.pick(white=10, blue=10, red=10)
    assert table.stage("white") == "showdown"
    table.pick_only(white=10, blue=10, red=4)
    assert (table.stage("white"), table.view("white").totals()) == ("reveal", [0, 0, 0])
    table.reveal("white")
    assert (table.stage("white"), table.view("white").totals()) == ("results", [0, 22, 33])
    assert PlayedCard.objects.count() == 36


def test_after_three_showdowns_the_pot_is_lost_and_nothing_carries_over(table):
    table.lock(**WORKED_ROUND)
    for _ in range(3):
        table.pick(white=7, blue=7, red=7)
    assert "the pot of 19 is lost" in table.page("red", "rounds/1/?trick=13")
    table.move_on()
    table.play_round(winner="white")
    assert table.view("red").totals() == [55, 22, 14]


def test_a_slow_tapper_holds_nobody_up(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.move_on("white")
    table.lock(white=DOWN)
    assert (table.cards("white", 2), table.stage("blue")) == (DOWN, "reveal")


def test_equal_totals_share_a_rank_in_the_final_standings(new_table):
    game = new_table(people=4, rounds=3)
    game.play_round("white")
    game.play_round("red")
    game.lock(**dict.fromkeys(game.users, UP))
    for _ in range(3):
        game.pick(**dict.fromkeys(game.users, 1))
    assert [(seat.score, seat.rank) for seat in game.stored.seats] == [
        (55, 1),
        (0, 3),
        (55, 1),
        (0, 3),
    ]
    assert "A shared win: Wanda, Rosa" in game.page("blue")


def test_hands_are_dealt_shuffled_and_stay_as_dealt(table):
    dealt = [table.view(colour).own_cards()[0] for colour in table.users]
    assert len({*dealt, tuple(UP)}) == 4
    assert all(sorted(hand) == UP for hand in dealt)
    assert table.view("white").own_cards()[0] == dealt[0]


def test_a_hand_sent_twice_is_stored_once(table):
    table.lock(white=UP)
    table.lock(white=UP)
    assert table.cards("white") == UP


def test_a_stale_form_never_plays_the_current_round(table):
    table.play_round()
    table.do(play.lock, "white", Move(1, UP))
    with pytest.raises(Refused, match="round 1, which is over"):
        table.do(play.lock, "white", Move(1, DOWN))
    assert table.cards("white", 2) == []


def test_a_stale_pick_never_plays_the_next_showdown(table):
    table.lock(**WORKED_ROUND)
    table.pick(white=10, blue=10, red=10)
    table.do(play.lock, "white", Move(1, [10], showdown=1))
    assert table.cards("white")[10:] == [10]


def test_reveals_and_next_round_can_arrive_twice_or_out_of_order(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    for up_to in (3, 3, 2):
        table.reveal("white", up_to=up_to)
    assert table.view("white").revealed == 3
    table.move_on()
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.do(reveal.next_round, "white", after=1)
    table.do(reveal.reveal, "white", 1, 10)
    assert (table.view("white").round_number, table.view("white").revealed) == (2, 0)


@pytest.mark.parametrize(
    ("action", "arguments", "cause"),
    [
        (play.lock, [Move(1, DOWN)], "already locked"),
        (play.lock, [Move(2, UP)], "not reached that round"),
        (play.lock, [Move(1, [5], showdown=1)], "Turn over all the tricks"),
        (reveal.reveal, [1, 1], "Not everyone has locked"),
        (reveal.next_round, [1], "Turn over all the tricks"),
    ],
)
def test_a_move_at_the_wrong_time_is_refused_and_changes_nothing(table, action, arguments, cause):
    table.lock(white=UP)
    before = everything_stored()
    with pytest.raises(Refused, match=cause):
        table.do(action, "white", *arguments)
    assert everything_stored() == before


def test_a_showdown_can_be_neither_skipped_nor_played_ahead(table):
    table.lock(**WORKED_ROUND)
    table.reveal()
    with pytest.raises(Refused, match="no next round"):
        table.do(reveal.next_round, "white", after=1)
    with pytest.raises(Refused, match="Turn over all the tricks"):
        table.do(play.lock, "white", Move(1, [5], showdown=2))


def test_nobody_moves_for_someone_elses_seat(table):
    with pytest.raises(NotAllowed, match="someone else’s seat"):
        table.do(play.lock, "white", Move(1, UP, seat_id=table.seat("blue").pk))
    with pytest.raises(NotAllowed, match="no seat"):
        play.lock(table.code, member("Eve"), Move(1, UP))
    assert not PlayedCard.objects.exists()


def test_the_newest_draft_is_kept_whatever_order_drafts_arrive_in(table):
    table.do(play.save_draft, "white", Move(1, DOWN), time=2000)
    table.do(play.save_draft, "white", Move(1, UP), time=1000)
    assert table.view("white").own_cards() == (tuple(DOWN), 2000)


def test_a_late_draft_does_not_become_a_showdown_pick(table):
    table.lock(**WORKED_ROUND)
    table.reveal()
    table.do(play.save_draft, "white", Move(1, DOWN), time=1)
    assert table.view("white").own_cards()[0] == ()


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_bots_order_cannot_depend_on_the_hands_of_the_open_round(db, level):
    ann = member("Ann")
    game = Game(lobby.play_against_bots(ann, level).table.match.code, {"white": ann})
    for _ in range(3):
        game.play_round()
    played = set()
    for order in (UP, DOWN, SHIFTED):
        with transaction.atomic():
            game.do(play.save_draft, "white", Move(4, order), time=1)
            game.lock(white=order)
            played.add(game.stored.round(4).orders[1:])
            transaction.set_rollback(True)
    assert len(played) == 1


def test_a_bots_pick_cannot_depend_on_the_picks_of_the_open_showdown(new_table):
    game = new_table(people=2, bots=1)
    order = automatic.decide(game.stored, game.stored.seats[2])
    game.lock(white=order, blue=order)
    picked = set()
    for card in UP:
        with transaction.atomic():
            game.pick(white=card, blue=card)
            picked.add(game.cards("green")[10])
            transaction.set_rollback(True)
    assert len(picked) == 1


def test_the_database_refuses_nonsense(table):
    table.lock(white=UP)
    hand = table.seat("white").hands.get()
    match, stranger = table.match, member("Eve")
    for nonsense in (
        lambda: hand.cards.filter(trick=2).update(value=1),
        lambda: hand.cards.create(trick=1, value=4),
        lambda: hand.cards.create(trick=14, value=4),
        lambda: hand.cards.create(trick=11, value=11),
        lambda: Seat.objects.create(match=match, user=stranger, colour="red"),
        lambda: Seat.objects.create(match=match, user=table.users["red"], colour="green"),
        lambda: Seat.objects.create(match=match, colour="green"),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            nonsense()


def test_an_order_that_is_drafted_just_too_late_is_no_pick_in_the_showdown(table, clock):
    hand = table.stored.latest.hands[table.seat("white").pk]
    table.lock(**WORKED_ROUND)
    # It was checked before the lock, and is stored after it.
    Hand.objects.filter(pk=hand.id).update(draft=DOWN, draft_time=1)
    table.pick(blue=5, red=5)
    table.reveal("white")
    assert table.view("white").own_cards()[0] == ()
    clock.run_out(table)
    assert len(table.cards("white")) == 11


def test_nor_is_a_pick_that_is_drafted_just_too_late_one_in_the_next_showdown(table):
    table.lock(**WORKED_ROUND)
    table.reveal()
    table.do(play.save_draft, "white", Move(1, [7], showdown=1), time=1)
    hand = table.stored.latest.hands[table.seat("white").pk]
    assert table.draft("white") == [7]
    table.pick(white=7, blue=7, red=7)
    Hand.objects.filter(pk=hand.id).update(draft=hand.draft)
    assert table.draft("white") == []


def test_watchers_are_told_of_a_tap_only_once_it_is_stored(transactional_db, monkeypatch):
    game, stored = Game.create(), []
    game.lock(white=UP, blue=UP, red=SHIFTED)
    monkeypatch.setattr(broadcast, "_on_commit", lambda pushes: stored.append(game.view().revealed))
    game.reveal("white", up_to=3)
    assert stored == [3]


def test_a_tap_that_is_stored_late_turns_no_trick_back(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    earlier = table.stored
    earlier.round(1)
    table.move_on("white")
    cursors.move_to(earlier, earlier.seats[0], 1, 2)
    assert table.stored.round(1).hands[earlier.seats[0].pk].revealed == 10
    assert table.seat("white").round_number == 2


def test_a_lock_that_overtakes_the_pages_reports_stands_for_them(table):
    table.lock(**WORKED_ROUND)
    for colour, card in (("white", 1), ("blue", 1), ("red", 4)):
        table.do(play.lock, colour, Move(1, [card], showdown=1))
    assert table.view("white").revealed == 10
    table.do(play.lock, "white", Move(2, UP))
    assert (table.view("white").totals(), table.stored.done) == ([0, 22, 33], ["white"])


def test_the_match_ends_only_when_its_showdown_is_turned_over(new_table):
    game = new_table(rounds=1)
    game.lock(**WORKED_ROUND)
    game.pick_only(white=1, blue=1, red=4)
    assert (game.match.is_finished, game.stage("red"), game.stage()) == (False, "reveal", "reveal")
    game.reveal("blue")
    assert (game.match.is_finished, game.stage("red"), game.stage()) == (
        True,
        "reveal",
        "standings",
    )


def test_a_report_from_a_socket_is_one_query_since_no_listener_reads_the_table(
    table, django_assert_num_queries
):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    seat_id = table.seat("white").pk
    for place in ((1, 10), (2, 0)):
        with django_assert_num_queries(1):
            assert table.do(reveal.reveal_quickly, "white", seat_id, *place)


def test_a_report_of_the_next_round_stands_for_the_tricks_before_it(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    with pytest.raises(Refused, match="Turn over all the tricks first"):
        table.do(reveal.next_round, "white", 1)
    table.do(reveal.reveal, "white", 2, 0)
    assert (table.stage("white"), table.view("white").totals()) == ("sort", [0, 0, 55])


def test_an_action_returns_the_events_that_it_caused(new_table):
    game = new_table(rounds=1)

    def caused(action, colour, *arguments):
        return [type(event).__name__ for event in game.do(action, colour, *arguments).events]

    assert caused(play.lock, "white", Move(1, UP)) == ["HandLocked", "InboxChanged"]
    assert caused(play.lock, "white", Move(1, UP)) == []
    game.lock(blue=UP)
    last_lock = caused(play.lock, "red", Move(1, SHIFTED))
    assert last_lock[:3] == ["HandLocked", "LineUpSettled", "TurnOpened"]
    assert caused(reveal.reveal, "red", 1, 9) == ["CursorMoved"]
    assert "MatchFinished" in caused(reveal.reveal, "red", 1, 10)


def test_a_match_is_scored_by_the_rules_that_it_was_played_under(new_table, monkeypatch):
    def lowest_wins(tricks, ruleset):
        return rules.play([tuple(11 - card for card in cards) for cards in tricks])

    monkeypatch.setitem(rules.PLAY_BY_VERSION, 2, lowest_wins)
    old, new = new_table(), new_table()
    Match.objects.filter(code=new.code).update(rules_version=2)
    for game in (old, new):
        game.lock(white=UP, blue=SHIFTED, red=[*SHIFTED[1:], 2])
    # Trick 1 is 1, 2 and 3.
    assert [game.stored.round(1).result.winners[0] for game in (old, new)] == [2, 0]


def test_a_draft_from_the_future_blocks_no_later_one(clock, table):
    now = timestamps.now()
    table.do(play.save_draft, "white", Move(1, UP), time=now + 10**9)
    clock.jump(seconds=1)
    table.do(play.save_draft, "white", Move(1, DOWN), time=now + 1000)
    assert table.draft("white") == DOWN
    table.do(play.save_draft, "white", Move(1, UP), time=now + 500)
    assert table.draft("white") == DOWN
