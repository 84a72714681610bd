"""A challenge waits for its people, and its line-up can change until the first round is in."""

import pytest

from games.models import Match, Pace
from games.table.actions import away, hosting, leaving, lobby, play
from games.table.actions.play import Move
from tests.game import DOWN, SHIFTED, UP, Game, client_of, member, words


@pytest.fixture
def played(clock, new_table):
    return new_table(rounds=1, pace=60).play_out()


def home(game, colour):
    return words(game.client(colour).get("/"))


def seconds_left(game):
    return game.match.deadline and (game.match.deadline - game.match.moved_at).total_seconds()


def test_next_week_the_others_find_a_revenge_at_home_with_who_has_moved(played, clock):
    played.revenge().lock(white=UP)
    clock.wait(days=7)
    assert "Wanda wants revenge! 1 round · 60 seconds" in home(played, "red")
    assert "Wanda has moved" in home(played, "red")


def test_a_slow_clock_starts_when_the_last_has_accepted(clock, new_table):
    old = new_table(rounds=1, pace=Pace.ONE_DAY).play_out()
    new = old.revenge()
    old.revenge("blue")
    clock.wait(days=5)
    away.mark_away()
    assert new.match.deadline is None
    old.revenge("red")
    assert seconds_left(new) == Pace.ONE_DAY


def test_sorting_accepts_and_gives_the_player_their_time(played, clock):
    new = played.revenge()
    new.lock(white=UP, blue=UP)
    clock.wait(minutes=10)
    new.do(play.save_draft, "red", Move(1, DOWN), time=1)
    assert (new.seat("red").is_invited, seconds_left(new)) == (False, 60)
    clock.run_out(new)
    assert new.cards("red") == DOWN


def test_whoever_has_locked_can_go_on_without_someone_who_has_gone(new_table, clock):
    game = new_table(pace=0)
    game.lock(blue=SHIFTED)
    assert "Go on without them" not in game.page("blue")
    assert game.post("blue", "go-on").status_code == 409
    clock.wait(minutes=1)
    away.mark_away()
    assert "Lock your own cards first." in words(game.post("white", "go-on"))
    game.lock(white=UP)
    assert "Go on without them" in game.page("blue")
    game.post("blue", "go-on")
    assert (game.stage("blue"), game.seat("red").status) == ("reveal", "absent")


def test_a_watcher_takes_the_seat_of_someone_who_declined_and_the_host_changes_the_setup(played):
    new = played.revenge()
    new.lock(white=DOWN, blue=UP)
    new.do(leaving.decline, "red")
    assert "Take a seat" in new.page(None)
    new.post(None, "join", name="Sam")
    assert new.post("blue", "settings", rounds=5, pace=30).status_code == 403
    new.post("white", "settings", rounds=3, pace=30)
    new.post("white", "add-bot", level="hard")
    sam = new.stored.seats[2].user
    assert (sam.name, new.match.length, seconds_left(new)) == ("Sam", 3, 30)
    play.lock(new.code, sam, Move(1, SHIFTED))
    assert (new.stage("white"), new.cards("white")) == ("reveal", DOWN)
    assert new.post("white", "settings", rounds=5, pace=30).status_code == 409
    assert client_of(member("Eve")).post(f"{new.url}join/").status_code == 409


def test_change_setup_opens_a_lobby_and_brings_along_the_pages_at_the_standings(played, clock):
    since = {"since": round(played.match.ended_at.timestamp() * 1000)}
    clock.wait(seconds=5)
    lobby_url = played.post("white", "revenge", setup=1)["HX-Redirect"]
    assert Match.objects.latest("pk").in_lobby
    for colour in ("blue", None):
        assert played.get(colour, data=since)["Location"] == lobby_url
        assert "Final standings" in played.page(colour)


def test_a_stale_decline_forfeits_nothing(played):
    new = played.revenge()
    new.lock(red=UP)
    response = new.post("red", "decline")
    assert (response.status_code, new.cards("red")) == (409, UP)
    assert "You have already accepted." in words(response)


def test_someone_who_is_refused_for_good_gets_a_bot_in_their_revenge(played):
    new = played.revenge()
    new.post("red", "decline", for_good=1)
    new.do(leaving.leave, "white")
    assert played.revenge().seat("red").is_bot


def test_a_slow_match_starts_when_the_last_invitee_accepts(new_table):
    game = new_table(people=2, pace=Pace.ONE_DAY, start=False)
    game.users["red"] = member("Rosa")
    game.do(lobby.invite, "white", game.users["red"])
    game.post("red", "join")
    assert game.stage("white") == "sort"


def test_a_slow_lobby_that_filled_by_its_link_is_the_hosts_move(new_table):
    game = new_table(pace=Pace.ONE_DAY, start=False)
    assert [seat.todo for seat in game.stored.seats] == ["move", "wait", "wait"]
    assert "Waiting for you to start" in home(game, "white")


def test_a_challenge_deals_a_hand_at_once_and_fills_the_table_with_a_bot(played):
    rival = {"rival": played.users["red"].pk}
    first, again = (played.client("white").post("/challenge/", rival).url for _ in range(2))
    new = Game(first.split("/")[2], played.users)
    assert (again, new.stage("white")) == (first, "sort")
    assert [(s.is_bot, s.is_invited) for s in new.stored.seats] == [(0, 0), (0, 1), (1, 0)]
    assert "Wanda challenges you" in home(played, "red")
    new.lock(white=UP)
    new.do(hosting.go_on, "white")
    assert "Wanda challenges you" not in home(played, "red")


def test_a_challenge_can_bring_further_friends(played):
    rivals = {"rival": [played.users[colour].pk for colour in ("red", "blue")]}
    played.client("white").post("/challenge/", rivals)
    seats = Match.objects.latest("pk").seats.order_by("pk")
    assert [seat.user.name for seat in seats] == ["Wanda", "Rosa", "Boris"]


def test_the_home_page_names_the_inviter_whom_a_refusal_would_stop(new_table):
    game = new_table(people=2, start=False)
    game.users["kim"] = member("Kim")
    game.do(lobby.invite, "blue", game.users["kim"])
    assert "Boris invites you" in home(game, "kim")
    game.post("kim", "decline", for_good=1)
    assert list(game.users["kim"].refuses.all()) == [game.users["blue"]]
