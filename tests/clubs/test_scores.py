import json
from functools import partial
from itertools import product

import pytest
from django.db import connection

from games.clubs.actions import members
from games.clubs.models import ClubMatch, Result
from games.models import Match, Seat
from games.rules import ranks
from games.rules.standings import share_beaten
from games.table.actions import leaving, lobby, revenge
from tests.clubs.group import Group, game_at, lock_for
from tests.game import SHIFTED, UP, WORKED_ROUND, member, queries, sqlite_steps, text_of, words


def points_for(places):
    return [share_beaten(rank, places[:n] + places[n + 1 :]) for n, rank in enumerate(places)]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3], [100, 50, 0]),
        ([1, 2, 3, 4], [100, 67, 33, 0]),
        ([1, 2, 3, 4, 5], [100, 75, 50, 25, 0]),
        ([1, 2, 3, 4, 5, 6], [100, 80, 60, 40, 20, 0]),
        ([1, 1, 3], [75, 75, 0]),
        ([1, 2, 2, 4], [100, 50, 50, 0]),
        ([1, 1, 3, 3, 3], [88, 88, 25, 25, 25]),
        ([1, 1, 1, 1, 1, 1], [50] * 6),
    ],
)
def test_a_match_brings_the_share_of_seats_left_behind_and_a_tie_counts_half(places, points):
    assert points_for(places) == points


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_the_mean_is_fifty_at_any_table(seats):
    for scores in product(range(3), repeat=seats):
        assert sum(points_for(list(ranks(scores)))) / seats == pytest.approx(50, abs=0.5)


def test_scores_add_up_for_tonight_the_season_and_all_time(club, clock):
    club.play("Ann", "Ben", "Cy")
    club.post("Ann", "end-season", season=1)
    club.play("Ben", "Ann", "Cy", "Dee")
    clock.jump(hours=13)
    club.play("Cy", "Ann", "Dee")
    assert club.points("tonight") == {"Cy": 100, "Ann": 25, "Dee": 25}
    assert club.points("this_season") == {"Cy": 133, "Ben": 100, "Ann": 58, "Dee": 58}
    assert club.points("all_time") == {"Ann": 158, "Cy": 158, "Ben": 125, "Dee": 58}
    assert [row.rank for row in club.scores().all_time] == [1, 2, 2, 4]  # Ben has played less
    assert {
        r.rival.name: (r.ahead, r.behind, r.level) for r in club.scores("Ann").head_to_head
    } == {
        "Ben": (1, 1, 0),
        "Cy": (1, 1, 1),
        "Dee": (0, 0, 2),
    }
    assert "Champion of season 1 Ann" in (page := club.page("Dee"))
    assert "from 0 for last place to 100 for first" in page


def test_a_match_counts_once_and_only_if_two_members_played(club):
    club.users |= {"Out": member("Out"), "Side": member("Side")}
    club.play("Ann", "Out", "Side")
    assert club.points() == {}
    club.play("Ann", "Out", "Ben").reveal()
    assert club.points() == {"Ann": 100, "Ben": 25}


def test_the_wall_keeps_the_best_round_and_the_biggest_lead(club):
    club.play("Ben", "Ann", "Cy")
    game = club.sit("Ann", "Ben", "Cy")
    game.lock(**dict(zip(game.users, WORKED_ROUND.values(), strict=True)))
    game.pick(**dict(zip(game.users, (1, 2, 3), strict=True)))
    game.reveal()
    wall = {m.kind: (m.member.user.name, m.points) for m in club.scores().moments}
    assert (wall["round"], wall["win"], wall["pot"]) == (("Ben", 55), ("Ben", 55), ("Cy", 19))


def test_nothing_is_spoilt_for_someone_who_is_still_turning_cards_over(club):
    club.play("Cy", "Ann", "Ben")
    game = club.sit("Ann", "Ben", "Cy")
    lock_for(game, club.users["Ann"])

    def seen_by_ben():
        download = json.loads(text_of(club.client("Ben").get("/accounts/data.json")))
        pages = [club.page("Ben", scores=span) for span in ("tonight", "season", "all")]
        return [*pages, words(club.client("Ben").get("/clubs/")), download["clubs"]]

    before = seen_by_ben()
    game.reveal("white")
    assert club.points(viewer="Ann") == {"Ann": 125, "Cy": 125, "Ben": 50}
    assert seen_by_ben() == before
    club.post("Ann", "end-season", season=1)
    assert "Champion" not in club.page("Ben")
    game.reveal()
    assert "Champion of season 1" in club.page("Ben")
    assert [(r["season"], r["rank"], r["points"]) for r in seen_by_ben()[-1][0]["results"]] == [
        (1, 2, 25),
        (1, 2, 25),
    ]


def test_ending_the_season_is_offered_once_the_organiser_has_seen_a_result(club):
    def is_offered():
        return "End season 1" in words(club.client("Ann").get(club.url + "members/"))

    game = club.sit("Ann", "Ben", "Cy")
    lock_for(game, club.users["Ann"])
    assert not is_offered()
    game.reveal("blue")
    assert not is_offered()
    game.reveal("white")
    assert is_offered()


def test_a_season_ends_once_needs_a_result_and_can_have_two_champions(club):
    assert "can have no champion" in club.answer("Ann", "end-season", season=1)
    club.play("Ann", "Ben", "Cy")
    club.play("Ben", "Ann", "Cy")
    for _tap in range(2):
        club.post("Ann", "end-season", season=1)
    assert {title.member.user.name for title in club.scores().champions} == {"Ann", "Ben"}
    assert (club.scores().season.number, club.points()) == (2, {})


def test_a_revenge_stays_in_the_club(club):
    first = club.play("Ann", "Ben", "Cy")
    for user in first.users.values():
        code = revenge.take_revenge(first.code, user).table.match.code
    assert "Running" in club.page("Dee")
    second = game_at(code)
    second.lock(**dict(zip(second.users, (UP, SHIFTED, UP), strict=True)))
    second.reveal()
    assert club.points() == {"Ann": 125, "Ben": 125, "Cy": 50}


def test_a_visitors_revenge_counts_too_but_their_settings_do_not_last(club):
    club.users["Kim"] = member("Kim")
    first = club.play("Ann", "Ben", "Kim")
    second = game_at(revenge.take_revenge(first.code, club.users["Kim"]).table.match.code)
    lobby.change_settings(second.code, club.users["Kim"], 1, 30, False)
    lock_for(second, club.users["Ben"])
    second.reveal()
    assert (club.points(), club.stored.pace) == ({"Ann": 125, "Ben": 125}, 0)


def test_a_removed_members_revenge_is_not_the_clubs_but_the_next_is_again(club):
    first = club.play("Ann", "Ben", "Cy")
    members.remove(club.stored, club.users["Ann"], club.users["Cy"].pk)
    second = game_at(revenge.take_revenge(first.code, club.users["Cy"]).table.match.code)
    third = second.play_out().revenge()
    assert [each.match for each in ClubMatch.objects.order_by("pk")] == [first.match, third.match]


def test_someone_shut_out_of_a_series_brings_no_match_to_the_club(club):
    first = club.play("Ann", "Ben", "Cy")
    second, *_ = [first.revenge(colour) for colour in first.users]
    cy = second.stored.seat_of(club.users["Cy"])
    leaving.remove(second.code, club.users["Ann"], cy.pk)
    first.revenge(cy.colour)
    assert (Match.objects.count(), ClubMatch.objects.count()) == (3, 2)


def test_the_download_has_a_members_titles_and_records(club):
    game = club.play("Ann", "Ben", "Cy")
    club.post("Ann", "end-season", season=1)
    (own,) = json.loads(text_of(club.client("Ann").get("/accounts/data.json")))["clubs"]
    assert own["champion_of"] == [1]
    assert {"match": game.code, "kind": "round", "points": 55} in own["moments"]


def test_the_page_makes_as_few_queries_for_thirty_as_for_four(club):
    crowd = Group(*(f"Player{n}" for n in range(30)))
    counts = []
    for group in (club, crowd):
        names = list(group.users)
        for first in range(0, len(names) - 2, 9):
            group.play(*names[first : first + 3])
        group.sit(*names[:3])
        group.gather()
        counts.append(queries(partial(group.client(names[0]).get, group.url)))
    assert counts[0] == counts[1] <= 25


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")
def test_ten_times_the_matches_cost_the_page_at_most_a_tenth_more(club, clock):
    ended_at = club.play("Ann", "Ben", "Cy").match.ended_at
    clock.jump(days=1)
    own = {"club_id": club.pk, "season": club.scores().season, "at": ended_at}
    people = club.scores().members[:2]

    def steps_with(numbers):
        matches = Match.objects.bulk_create(
            Match(code=f"old{n}", state="finished", ended_at=ended_at) for n in numbers
        )
        ClubMatch.objects.bulk_create(
            ClubMatch(match=match, club_id=club.pk, ended_at=ended_at) for match in matches
        )
        Result.objects.bulk_create(
            Result(match=m, member=p, rank=1, points=50, **own) for m in matches for p in people
        )
        Seat.objects.bulk_create(
            Seat(match=m, user=people[0].user, colour="red", rank=1) for m in matches
        )
        return sqlite_steps(
            lambda: [club.page("Ann", scores=span) for span in ("tonight", "season", "all")]
        )

    club.gather("Ann")
    few = steps_with(range(200))
    assert steps_with(range(200, 2000)) <= 1.1 * few
