"""What keeps strangers bearable: hidden talk, refusals, and a wait for those who walk out."""

import json

import pytest

from accounts import personal_data
from accounts.limits import LimitReached
from accounts.models import User
from games.models import Match
from games.open_tables import actions
from games.open_tables.models import WalkOut
from games.table.actions import leaving, lobby, reveal
from games.table.actions.refusals import Refused
from tests.game import DOWN, UP, Game, client_of, member, text_of, words
from tests.open_tables.strangers import at, find, started

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def finished(clock):
    game = started(clock)
    Match.objects.update(length=1)
    return game.play_out(winner="blue")


def test_a_strangers_lines_are_hidden_until_you_switch_them_on():
    game = find("Ann", "Ben")
    game.post("blue", "say", text="Buy my coins")
    for path in ("talk/", "lines/"):
        assert "coins" not in game.get("white", path).text
    assert "What strangers write is hidden." in game.page("white", "talk/")
    assert "coins" in game.page("blue", "talk/")
    game.post("white", "read-strangers", on=1)
    assert "coins" in game.page("white", "lines/")


def test_someone_you_have_played_with_among_friends_is_no_stranger(new_table):
    friends = new_table(rounds=1).play_out().users
    game = find(friends["white"], friends["blue"])
    game.post("blue", "say", text="You again")
    assert "You again" in game.page("white", "talk/")


def test_they_stay_strangers_after_the_match_and_in_its_revenge(clock):
    game = finished(clock)
    revenge = game.revenge("blue")
    revenge.do(lobby.join, "white")
    for table in (game, revenge):
        assert table.post("blue", "say", text="Loser").status_code == 204
        assert "Loser" not in table.page("white", "talk/")


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize("first", [0, 1])
def test_two_of_whom_one_refuses_the_other_are_never_seated_together(first, is_slow):
    people = [member("Ann"), member("Ben")]
    people[0].refuses.add(people[1])
    game, other = find(people[first], is_slow=is_slow), people[1 - first]
    assert find(other, is_slow=is_slow).code != game.code
    for attempt in (lambda: lobby.join(game.code, other), lambda: actions.join(other, game.match)):
        with pytest.raises(Refused, match="one refuses the other"):
            attempt()
    assert Match.objects.filter(ended_at=None).count() == 2


def test_refusing_a_neighbour_costs_your_own_seat_and_not_theirs():
    game = find("Ann", "Ben")
    assert 'aria-label="Refuse Ben"' in game.get("white", "menu/").text
    game.post("white", "refuse", person=game.users["blue"].pk)
    assert list(at(game.code).users) == ["blue"]


def test_someone_who_has_left_can_still_refuse_whoever_drove_them_away(clock):
    game = started(clock)
    game.do(leaving.leave, "white")
    assert 'aria-label="Refuse Ben"' in game.get("white", "menu/").text
    game.post("white", "refuse", person=game.users["blue"].pk)
    assert list(game.users["white"].refuses.all()) == [game.users["blue"]]


def test_a_third_players_revenge_does_not_bring_them_together_either(clock):
    game = finished(clock)
    game.do(leaving.refuse, "white", game.users["blue"].pk)
    first = game.revenge("yellow")
    assert list(at(first.code).users) == ["white", "yellow"]
    assert list(at(game.revenge("blue").code).users) == ["blue", "yellow"]


def test_refusals_have_a_limit(monkeypatch, clock):
    monkeypatch.setattr(leaving, "MOST_REFUSED", 1)
    game = started(clock)
    game.do(leaving.refuse, "white", game.users["blue"].pk)
    with pytest.raises(Refused, match="more than 1"):
        game.do(leaving.refuse, "white", game.users["yellow"].pk)


def walk_out(clock, user):
    game = started(clock, user, "Ben", "Cy")
    leaving.leave(game.code, user)
    return game


def test_each_walk_out_after_the_first_means_a_longer_wait_until_a_day_has_passed(clock):
    ann = member("Ann")
    walk_out(clock, ann)
    for minutes in (2, 10, 30, 60, 60):
        walk_out(clock, ann)
        clock.jump(minutes=minutes - 1)
        page = client_of(ann).post("/tables/find/", follow=True)
        assert "walked out of several matches with strangers. Try again in 1 minute." in words(page)
        clock.jump(minutes=1)
    clock.jump(days=1)
    walk_out(clock, ann)
    assert find(ann).match.in_lobby


def test_staying_away_counts_too_unless_you_come_back(clock):
    game = started(clock)
    for _round in range(2):
        game.lock(blue=UP, yellow=DOWN)
        clock.run_out(game)
        while game.stored.latest.showdown:
            clock.run_out(game)
        game.move_on("blue", "yellow")
    assert [each.user.name for each in WalkOut.objects.all()] == ["Ann"]
    game.do(reveal.catch_up, "white")
    assert not WalkOut.objects.exists()


def test_leaving_a_lobby_or_friends_or_being_the_last_to_go_is_no_walk_out(clock):
    find("Dee").do(leaving.leave, "white")
    Game.create().do(leaving.leave, "white")
    game = started(clock)
    for colour in game.users:
        game.do(leaving.leave, colour)
    assert sorted(each.user.name for each in WalkOut.objects.all()) == ["Ann", "Ben"]


def test_walk_outs_follow_a_guest_into_their_account_and_go_with_it(clock):
    guest, ann = User.objects.create_guest("Ann"), member("Ann")
    codes = [walk_out(clock, guest).code for _ in range(2)]
    personal_data.merge(guest, ann)
    with pytest.raises(LimitReached):
        actions.find(ann)
    download = json.loads(text_of(client_of(ann).get("/accounts/data.json")))
    assert [each["match"] for each in download["walk_outs"]] == codes
    clock.jump(minutes=2)
    started(clock, ann, "Ben", "Cy")
    personal_data.delete(ann)
    assert not WalkOut.objects.exists()
