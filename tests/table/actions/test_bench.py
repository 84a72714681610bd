import pytest
from django.test import Client

from games.models import Match
from games.table.actions import bench, hosting, revenge
from games.table.actions.refusals import NotAllowed, Refused
from games.table.records import Table
from tests.game import UP, client_of, member, words


def sit(game, name, *, is_next=True):
    user = member(name)
    bench.sit_down(game.code, user, is_next=is_next)
    return user


def finish(game):
    """The first seat takes all the early tricks, and the others 10, 9, 8 points and so on."""
    last = len(game.users) - 1
    for colour, turn in zip(game.users, (last, *range(last)), strict=True):
        game.lock(**{colour: UP[turn:] + UP[:turn]})
    game.reveal()


def next_table(game, colour="white", **fields):
    return Table.load(game.post(colour, "revenge", **fields)["HX-Redirect"].split("/")[2])


def names(rows):
    return [row.user.name for row in rows]


def test_a_watcher_gives_a_name_is_listed_and_can_be_next(table):
    kim = Client()
    kim.post(table.url + "bench/", {"name": "Kim"})
    assert "On the bench Kim" in table.page("blue", "menu/")
    assert "is next" not in table.page("blue", "menu/")
    kim.post(table.url + "bench/", {"on": "1"})
    assert "Kim is next" in table.page("blue", "menu/").replace("guest ", "")


def test_the_queue_goes_by_who_asked_first_and_asking_twice_keeps_the_place(table, clock):
    kim, lea = sit(table, "Kim", is_next=False), sit(table, "Lea")
    for user in (kim, lea):
        clock.jump(seconds=1)
        bench.sit_down(table.code, user, is_next=True)
    assert names(table.stored.bench) == ["Lea", "Kim"]


def test_the_bench_is_not_for_players_and_has_its_limit(table, monkeypatch):
    with pytest.raises(NotAllowed):
        table.do(bench.sit_down, "blue", is_next=True)
    monkeypatch.setattr(bench, "MOST", 1)
    sit(table, "Kim")
    with pytest.raises(Refused, match="The bench is full"):
        sit(table, "Lea")


def test_only_the_host_sends_someone_away_and_they_stay_away(table):
    kim = sit(table, "Kim")
    table.post("blue", "send-away", person=kim.pk)
    assert names(table.stored.bench) == ["Kim"]
    table.post("white", "send-away", person=kim.pk)
    assert (table.stored.bench, table.match.bench_size) == ([], 0)
    with pytest.raises(NotAllowed):
        bench.sit_down(table.code, kim, is_next=True)


def test_the_bench_comes_in_for_those_who_came_last_and_they_are_next(new_table):
    game = new_table(people=6, rounds=1)
    sit(game, "Kim"), sit(game, "Lea"), sit(game, "Max", is_next=False)
    finish(game)
    assert "Let the bench in" in game.page("white")
    new = next_table(game, bench=1)
    assert names(new.seats) == ["Wanda", "Boris", "Rosa", "Yuri", "Lea", "Kim"]
    queue = {place.user.name: bool(place.next_since) for place in new.bench}
    assert queue == {"Gil": True, "Pia": True, "Max": False}
    # Pressing "Revenge" takes them to that bench, and opens no second table.
    assert next_table(game, "green").match == new.match


def test_whoever_came_last_may_let_the_bench_in_themselves(new_table):
    game = new_table(people=6, rounds=1)
    sit(game, "Kim")
    finish(game)
    new = next_table(game, "green", bench=1)
    assert (names(new.bench), names(new.seats)[-1]) == (["Gil"], "Kim")
    assert "Round 1" in words(game.client("green").get(new.match.get_absolute_url()))


def test_free_seats_go_first_and_the_winner_never_makes_way(new_table):
    game = new_table(people=4, rounds=1)
    for number in range(7):
        sit(game, f"Kim{number}")
    finish(game)
    new = next_table(game, bench=1)
    assert sorted(names(new.seats)) == ["Kim0", "Kim1", "Kim2", "Kim3", "Kim4", "Wanda"]
    assert names(new.bench)[:2] == ["Kim5", "Kim6"]


def test_a_plain_revenge_keeps_the_line_up_and_takes_the_bench_along(new_table):
    game = new_table(people=6, rounds=1)
    sit(game, "Kim")
    finish(game)
    new = game.do(revenge.take_revenge, "white").table
    assert (names(new.seats), names(new.bench)) == (names(game.stored.seats), ["Kim"])


def test_someone_from_the_bench_is_asked_and_does_not_become_the_host(new_table):
    game = new_table(people=6, rounds=1)
    sit(game, "Kim")
    game.play_out("green")
    new = next_table(game, "green", bench=1)
    assert new.host.user.name == "Gil"
    assert "Kim" in names(new.invited)


def test_someone_can_leave_the_bench_and_come_back(table):
    kim = sit(table, "Kim", is_next=False)
    assert "Leave the bench" in words(client_of(kim).get(table.url))
    assert client_of(kim).post(table.url + "leave/")["Location"] == "/"
    assert table.stored.bench == []
    bench.sit_down(table.code, kim, is_next=True)
    assert names(table.stored.bench) == ["Kim"]


def test_whoever_made_way_for_the_bench_is_led_to_the_match_that_goes_on(new_table):
    old = new_table(people=6, rounds=3).play_out()
    bench.sit_down(old.code, member("Lea"), is_next=True)
    new = old.revenge("red", lets_bench_in=True)
    (made_way,) = [c for c, user in old.users.items() if new.stored.bench_place_of(user)]
    new.lock(red=UP)
    new.do(hosting.go_on, "red")
    assert not new.match.is_forming
    assert "Watch the revenge" in old.page(made_way)
    assert old.revenge(made_way).code == new.code
    assert Match.objects.count() == 2
