from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import Seat
from tests.game import SHIFTED, UP, member, queries, words
from yooloo_site.desk.figures import figures


def played(new_table, *people):
    game = new_table(users=dict(zip(("white", "blue", "red"), people, strict=False)))
    game.play_round()
    return game


def test_a_match_counts_on_the_owners_day_once_its_first_round_is_played(new_table, clock):
    clock.jump(seconds=(datetime(2100, 3, 1, 23, 30, tzinfo=UTC) - timezone.now()).total_seconds())
    played(new_table), played(new_table), new_table(), new_table(start=False)
    clock.jump(hours=12)
    played(new_table)
    assert [day.matches for day in figures(UTC).days] == [0] * 28 + [2, 1]
    assert [day.matches for day in figures(ZoneInfo("Europe/Berlin")).days] == [0] * 29 + [3]
    clock.jump(days=29)
    assert [day.matches for day in figures(UTC).days] == [1] + [0] * 29


def test_those_come_back_who_played_the_week_before_and_again_in_this(new_table, clock, owner):
    ann, ben, cat, dan, eve = map(member, ("Ann", "Ben", "Cat", "Dan", "Eve"))
    played(new_table, ann, ben, cat)
    assert figures(UTC).share_back is None
    clock.jump(days=8)
    played(new_table, ann, dan, eve), played(new_table, ann, dan, eve)
    now = figures(UTC)
    assert (now.this_week, now.week_before, now.share_back) == (3, 3, 33)


def test_a_slow_match_brings_its_players_back_too(new_table, clock):
    game = new_table(pace=0)
    game.play_round()
    clock.jump(days=8)
    assert figures(UTC).share_back == 0
    game.play_round()
    assert figures(UTC).share_back == 100


def test_whoever_has_a_table_open_is_playing_now_and_counts_once(new_table, owner):
    game = new_table(people=2, bots=1)
    new_table(users=game.users, bots=1)
    Seat.objects.filter(user=game.users["blue"]).update(seen_at=None)
    assert figures(UTC).some_playing == [game.users["white"]]
    assert "1 playing now" in words(owner.get("/desk/"))


def test_the_figures_do_not_tell_the_owner_that_their_match_is_over(new_table, olga, clock):
    game = new_table(rounds=1, users={"white": olga, "blue": member("Ben"), "red": member("Cat")})
    game.lock(white=UP, blue=UP, red=SHIFTED)
    before = figures(UTC)
    game.reveal("blue", "red")
    assert game.match.is_finished
    assert figures(UTC) == before


def test_the_desk_takes_as_many_queries_for_a_busy_site(new_table, owner):
    played(new_table)
    owner.get("/desk/")
    few = queries(lambda: owner.get("/desk/"))
    for _ in range(4):
        played(new_table)
    assert queries(lambda: owner.get("/desk/")) == few
