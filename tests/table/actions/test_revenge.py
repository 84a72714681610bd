import pytest

from accounts import personal_data
from accounts.models import User
from games.table.actions import hosting, leaving, lobby
from games.table.actions.refusals import Refused
from games.table.projections import series
from games.table.records import rounds
from tests.game import DOWN, SHIFTED, UP, member


@pytest.fixture
def played(clock, new_table):
    return new_table(rounds=1, pace=60).play_out()


def test_a_revenge_has_the_same_seats_colours_and_settings(new_table):
    old = new_table(bots=1, rounds=3, pace=30).play_out()
    new = old.revenge("blue")
    old_seats, new_seats = (
        [(s.user, s.colour, s.level) for s in game.stored.seats] for game in (old, new)
    )
    assert (new_seats, new.match.length, new.match.pace) == (old_seats, 3, 30)
    assert new.stored.host.colour == "blue"


def test_everyone_can_make_their_first_move_in_any_order(played):
    new = played.revenge()
    new.lock(red=SHIFTED)
    assert [seat.colour for seat in new.stored.invited] == ["blue"]
    new.lock(white=UP, blue=UP)
    assert new.stage("white") == "reveal"


def test_a_revenge_waits_until_the_player_has_seen_the_end(new_table):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.reveal("red")
    with pytest.raises(Refused, match="Finish this match first"):
        game.revenge()


def test_the_round_goes_ahead_without_someone_who_declines(new_table):
    new = new_table(people=4, rounds=1).play_out().revenge()
    new.lock(white=UP, blue=UP, red=SHIFTED)
    new.do(leaving.leave, "yellow")
    new.reveal("red")
    assert new.view("red").totals() == [0, 0, 55]


def test_below_three_seats_it_waits_with_its_locked_hands_until_someone_asks_for_a_bot(played):
    new = played.revenge()
    new.lock(white=DOWN, blue=UP)
    new.do(leaving.decline, "red")
    assert (new.stage("white"), new.match.deadline) == ("sort", None)
    assert "Rosa is out" in played.page("white")
    assert "Go on with a bot" in new.page("blue")
    new.post("blue", "go-on")
    assert (new.stage("white"), new.cards("white"), new.cards("blue")) == ("reveal", DOWN, UP)


def test_nobody_is_timed_out_of_a_revenge_that_they_never_saw(played, clock):
    new = played.revenge()
    new.lock(white=UP, blue=UP)
    clock.wait(days=13)
    assert (new.match.deadline, new.cards("red"), new.seat("red").is_invited) == (None, [], True)
    new.lock(red=SHIFTED)
    assert new.stage("white") == "reveal"


def test_someone_who_declined_can_change_their_mind(played):
    new = played.revenge()
    new.do(leaving.decline, "red")
    assert (played.revenge("red").code, new.stage("red")) == (new.code, "sort")
    assert "Rosa has declined" not in new.page("white")


def test_someone_whom_the_others_went_on_without_gets_their_seat_back(new_table):
    old = new_table(rounds=3).play_out()
    new = old.revenge()
    new.lock(white=UP, blue=SHIFTED)
    new.do(hosting.go_on, "white")
    assert (new.seat("red").is_bot, new.stage("white")) == (True, "reveal")
    assert (old.revenge("red").code, new.seat("red").user) == (new.code, old.users["red"])


def test_at_a_full_table_a_bot_makes_way_for_someone_who_changes_their_mind(new_table):
    old = new_table(people=5, bots=1, rounds=1).play_out()
    new = old.revenge()
    new.do(leaving.decline, "red")
    lobby.join(new.code, member("Sam"), "red")
    assert (old.revenge("red").code, new.seat("green").user) == (new.code, old.users["red"])


@pytest.mark.parametrize("fate", ["played out", "abandoned", "played without them"])
def test_revenge_on_a_match_whose_revenge_is_past_deals_a_new_hand(new_table, fate):
    old = new_table(people=4, rounds=3).play_out()
    past = old.revenge()
    if fate == "played without them":
        past.do(leaving.decline, "yellow")
        past.play_round(without=["yellow"])
    elif fate == "abandoned":
        past.play_round()
        for colour in past.users:
            past.do(leaving.leave, colour)
    else:
        past.play_out()
    new = old.revenge("yellow")
    assert (new.stage("yellow"), len(new.stored.seats)) == ("sort", 4)
    assert new.match.series_number == (1 if past.match.is_playing else 3)


def test_revenge_on_any_match_of_a_series_leads_to_its_open_match(played):
    third = played.revenge().play_out().revenge("blue")
    assert (played.revenge("red").code, third.seat("red").is_invited) == (third.code, False)


def test_accepting_at_the_last_moment_leaves_time_to_sort(played, clock):
    new = played.revenge()
    new.lock(white=UP, blue=UP)
    clock.wait(seconds=235)
    played.revenge("red")
    clock.wait(seconds=59)
    assert new.stage("red") == "sort"


def test_a_bot_takes_the_place_of_someone_who_left(new_table):
    game = new_table(rounds=1)
    game.do(leaving.leave, "red")
    game.play_round(without=["red"])
    assert game.revenge().seat("red").is_bot


@pytest.mark.parametrize("ending", ["the starter leaves", "nobody answers"])
def test_a_revenge_that_never_came_about_leads_back_and_can_be_tried_again(played, clock, ending):
    new = played.revenge()
    if ending == "the starter leaves":
        assert new.post("white", "leave")["HX-Redirect"] == played.url
    else:
        clock.wait(days=14)
    for colour in ("white", "red", None):
        assert new.get(colour)["Location"] == played.url
    assert new.post("red", "reveal", round=1).status_code in (403, 409)
    assert new.get(None, "tv/")["Location"] == f"{played.url}tv/"
    again = played.revenge()
    assert again.stage("white") == "sort"
    again.lock(white=UP)
    assert played.get(None, "tv/")["Location"] == f"{again.url}tv/"


def test_a_page_is_whole_even_if_an_invitee_declines_while_it_is_being_read(new_table, monkeypatch):
    new = new_table(people=4, rounds=1).play_out().revenge()
    new.lock(white=UP, blue=UP, red=SHIFTED)
    read = rounds.read

    def decline_first(*arguments):
        monkeypatch.undo()
        new.do(leaving.leave, "yellow")
        return read(*arguments)

    monkeypatch.setattr(rounds, "read", decline_first)
    assert "Everyone is ready." in new.page("white")


@pytest.mark.parametrize("is_over", [False, True])
def test_someone_who_was_removed_gets_a_hand_but_not_the_series(new_table, is_over):
    first = new_table(people=4, rounds=1).play_out()
    second, *_ = [first.revenge(colour) for colour in first.users]
    second.do(leaving.remove, "white", second.seat("yellow").pk)
    del second.users["yellow"]
    if is_over:
        second.play_out()
    own = first.revenge("yellow")
    assert own.stage("yellow") == "sort"
    assert first.revenge("yellow").code == own.code
    assert series.latest(first.match) == second.match
    second.play_out()
    assert first.revenge().code != own.code
    first.revenge().do(leaving.leave, "white")
    third = second.revenge()
    assert third.stored.has_removed(first.users["yellow"])
    assert third.match.series == first.match.series


def test_someone_who_left_does_not_lead_the_others_away_from_their_match(new_table):
    first = new_table(rounds=3).play_out()
    second = first.revenge()
    second.play_round()
    second.do(leaving.leave, "red")
    assert first.revenge("red").code != second.code
    assert first.revenge("white").code == second.code


def test_in_a_full_lobby_a_bot_makes_way_too(new_table):
    old = new_table(bots=3, rounds=1).play_out()
    new = old.revenge(in_lobby=True)
    new.do(leaving.decline, "red")
    new.do(lobby.add_bot, "white", "easy")
    assert old.revenge("red").code == new.code
    assert new.stored.seat_of(old.users["red"])


def test_a_player_whose_second_browser_was_sent_away_stays_in_the_revenge(new_table):
    game = new_table(rounds=1, start=False)
    twin = User.objects.create_guest("Twin")
    lobby.join(game.code, twin)
    game.do(leaving.remove, "white", game.stored.seat_of(twin).pk)
    personal_data.merge(twin, game.users["blue"])
    game.do(lobby.start, "white")
    assert game.play_out().revenge().seat("blue").user == game.users["blue"]
