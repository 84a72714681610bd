"""The site runs a league: dealing, the end of a matchday, and the champion."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from games.clubs.league import dealing, timekeeping
from games.clubs.models import Fixture, Result
from games.clubs.projections.board import LEAGUE, Viewer
from games.clubs.pushes import Page, updates
from games.models import Heartbeat, Match
from games.table import sweeper
from games.table.actions import lobby, play
from games.table.actions.play import Move
from games.table.actions.refusals import Refused
from tests.clubs.group import Group, lock_for
from tests.clubs.league.league import Season
from tests.controls import CALM, controls, main_buttons
from tests.game import SHIFTED, UP, member, text_of, words


def test_a_league_runs_to_its_champion_and_another_season_is_one_tap(six):
    club = six.club
    six.start()
    assert club.seated == sorted(club.users)
    assert "Winter league Round 1 of 1" in words(club.client("Ben").get("/"))
    six.play("Ann")
    assert sorted(six.points().values()) == [25, 25, 25, 25, 100, 100]
    six.wait(days=6, hours=23)
    assert club.tables == []
    assert "Matchday 2 of 2 · from" in six.page("Ben")
    six.wait(hours=1)
    rivals = [name for name, points in six.points().items() if points == 25]
    six.play("Ann", *rivals)
    assert six.points()["Ann"] == 200
    assert "Champion of Winter league Ann" in club.page("Fay")
    assert "Another season" not in six.buttons("Ben")
    for _tap in range(2):
        club.post("Ann", "league/another")
    assert (six.stored.title, club.seated) == ("Winter league (2)", sorted(club.users))
    assert "League table Rank Player Lately Points 1 Ann" in six.page(
        "Ben", "matchdays/", league=club.stored.leagues.earliest("pk").pk
    )


def test_the_table_shows_who_moved_and_each_players_latest_ranks(three):
    three.start(length=4)
    for winner in ("Ann", "Ben", "Ben"):
        three.play(winner)
        three.wait(days=7)
    page = three.club.client("Cy").get(three.url)
    assert "1 Ben 2 1 1 225 2 Ann 1 1 2 2 150 3 Cy 2 2 2 75" in words(page)
    assert (text_of(page).count('aria-label="down 1"'), "up 1" in text_of(page)) == (1, False)
    assert main_buttons(page) == ["Your move"]


def test_the_whole_schedule_is_known_before_the_first_matchday_and_is_what_gets_dealt(six):
    six.start(length=3, next_on=timezone.now().date() + timedelta(days=2))
    planned = six.page("Ann", "matchdays/", matchday=2)
    assert all(name in planned for name in six.club.users)
    assert six.club.tables == []
    six.wait(days=2)
    six.wait(days=7)
    assert six.page("Ann", "matchdays/", matchday=2).split("of 3")[1] == planned.split("of 3")[1]
    assert len(six.club.tables) == 2


def test_nobody_is_the_host_and_nobody_else_gets_a_seat(three):
    three.start()
    (game,) = three.club.tables
    assert game.stored.host is None
    with pytest.raises(Refused):
        lobby.join(game.code, member("Out"))


def test_a_matchday_ends_on_time_and_whoever_sorted_fewer_than_half_gets_nothing(three):
    three.start(rounds=3)
    (game,) = three.club.tables
    colours = {user.name: colour for colour, user in game.users.items()}
    game.play_round(colours["Cy"])
    game.lock(**{colours["Ann"]: UP})
    play.save_draft(game.code, three.club.users["Ben"], Move(2, UP), 1)
    three.clock.jump(days=7)  # the site is down, so not even a deadline passes
    timekeeping.advance_due_leagues()
    assert game.match.is_finished
    shares = dict(Result.objects.values_list("member__user__username", "points"))
    assert shares["Cy"] == 100
    assert three.points() == {"Ann": shares["Ann"], "Ben": shares["Ben"], "Cy": 0}
    assert shares["Ann"] + shares["Ben"] == 50
    assert len(three.club.tables) == 1


def test_someone_who_never_comes_cannot_keep_the_others_from_their_rounds(three):
    three.start(rounds=3, length=1)
    (game,) = three.club.tables
    ann, ben, _cy = game.users
    for _round in range(2):
        game.lock(**{ann: SHIFTED, ben: UP})
        three.clock.run_out(game)
        while game.stored.latest.result.needs_showdown:
            game.pick(**{ann: 1, ben: 2})
            if game.stored.latest.result.needs_showdown:
                three.clock.run_out(game)
        game.move_on(ann, ben)
    assert game.match.ends_by - timezone.now() > timedelta(days=1)
    assert game.match.round_number == 3


def test_someone_who_is_away_for_two_rounds_still_gets_their_time_for_the_rest(three):
    three.start(rounds=5)
    (game,) = three.club.tables
    ann, ben, cy = game.users
    for _round in range(3):
        game.lock(**{ann: SHIFTED, ben: UP})
        if game.match.round_number == 3:
            break
        three.clock.run_out(game)
        while game.stored.latest.result.needs_showdown:
            game.pick(**{ann: 1, ben: 2})
            if game.stored.latest.result.needs_showdown:
                three.clock.run_out(game)
        game.move_on(ann, ben)
    assert (game.seat(cy).is_awaited, game.stored.rounds_resolved) == (True, 2)


def test_a_match_that_stand_ins_finish_from_its_first_round_counts_in_the_club_too(three):
    three.start()
    (game,) = three.club.tables
    game.lock(white=UP)
    three.clock.jump(days=7)
    timekeeping.advance_due_leagues()
    assert (Result.objects.count(), Fixture.objects.exclude(rank=None).count()) == (3, 1)


def test_a_table_at_which_nobody_sorts_counts_for_nobody_and_makes_no_champion(three):
    three.start(length=1, every=14)
    for _day in range(14):
        assert three.stored.ended_at is None
        three.wait(days=1)
    assert (Match.objects.get().state, Result.objects.count()) == ("abandoned", 0)
    assert "The league is over." in three.page("Ann")
    assert "Champion" not in three.club.page("Ann")


@pytest.mark.parametrize(("days_down", "ends_after"), [(9, 14), (12, 21), (30, 35)])
def test_after_an_outage_no_matchday_is_skipped_or_cut_to_less_than_half(
    three, days_down, ends_after
):
    began = timezone.now()
    three.start()
    three.play()
    three.wait(days=days_down)
    if days_down == 12:
        assert three.club.tables == []
        three.wait(days=2)
    (game,) = three.club.tables
    assert game.match.ends_by == began + timedelta(days=ends_after)


@pytest.mark.parametrize(("days_down", "next_ends_after"), [(0.5, 14), (8, 21)])
def test_an_outage_moves_the_end_of_a_matchday_like_any_deadline(three, days_down, next_ends_after):
    began, lost = timezone.now(), timedelta(days=days_down)
    three.start(rounds=3)
    (game,) = three.club.tables
    before, end = game.match, began + timedelta(days=7) + lost
    sweeper.Sweeper().sweep()
    three.clock.jump(days=days_down)
    timekeeping.advance_due_leagues()  # its job may be the first to run
    sweeper.Sweeper().sweep()
    timekeeping.advance_due_leagues()
    assert (game.match.deadline, game.match.ends_by) == (before.deadline + lost, end)
    assert three.stored.matchdays.open().get().ends_at == end

    Heartbeat.objects.all().delete()  # from here on, time passes with the site up
    three.wait(days=7)
    (following,) = three.club.tables
    assert following.match.ends_by == began + timedelta(days=next_ends_after)


@pytest.mark.parametrize("is_live", [False, True])
def test_a_large_league_is_dealt_by_the_background_and_not_by_the_request(db, clock, is_live):
    club = Group("Ann", *(f"Friend{n}" for n in range(timekeeping.MOST_IN_A_REQUEST)))
    season = Season(club, clock)
    page = season.start(table_size=6, every=0 if is_live else 7, follow=True)
    assert "Matchday 1 of 2" in words(page)
    if is_live:
        club.gather()
        club.post("Ann", "league/deal-live", matchday=1)
    assert club.tables == []
    season.wait(seconds=0)
    assert club.seated == sorted(club.users)


def test_a_deal_that_dies_halfway_is_finished_by_the_next_process(six, monkeypatch):
    def deal_one_and_die(*arguments, deal=dealing.deal_table):
        assert not Match.objects.exists(), "the process dies"
        deal(*arguments)

    six.start(next_on=timezone.now().date() + timedelta(days=1))
    with monkeypatch.context() as patch:
        patch.setattr(dealing, "deal_table", deal_one_and_die)
        six.wait(days=1)
    assert len(six.club.tables) == 1
    six.wait(minutes=1)
    assert six.club.seated == sorted(six.club.users)


def test_matchdays_go_by_the_organisers_clock_through_summer_time(three):
    three.clock.jump(seconds=(datetime(2100, 3, 20, tzinfo=UTC) - timezone.now()).total_seconds())
    three.club.client("Ann").cookies["zone"] = "Europe/Berlin"
    three.start(next_on="2100-03-22", hour=18)
    events = Calendar.from_ical(Client().get(feed_of(three)).content).events
    assert [(event.start, event.end) for event in events] == [
        (datetime(2100, 3, 22, 17, tzinfo=UTC), datetime(2100, 3, 29, 16, tzinfo=UTC)),
        (datetime(2100, 3, 29, 16, tzinfo=UTC), datetime(2100, 4, 5, 16, tzinfo=UTC)),
    ]


def feed_of(season):
    return season.club.client("Ben").get(season.url).context["feed"]


def test_the_calendar_names_nobody_opens_no_door_and_goes_with_the_link(three):
    three.start(name="Cups; and, more")
    address, code = feed_of(three), three.club.stored.code
    feed = Client().get(address)
    (first, _second) = Calendar.from_ical(feed.content).events
    assert first["summary"] == "Cups; and, more: matchday 1"
    secrets = [code, Match.objects.get().code, "Ann", "Ben"]
    assert not any(secret in feed.text.replace("\r\n ", "") for secret in secrets)
    assert code not in address
    assert "Spieltag 1" in Client().get(address.replace("=en", "=de")).text
    assert Client().get(address.replace(".ics", "x.ics")).status_code == 404
    three.club.post("Ann", "remove", person=three.club.users["Cy"].pk)
    assert Client().get(address).status_code == 200
    three.club.post("Ann", "replace-link")
    assert (Client().get(address).status_code, Client().get(feed_of(three)).status_code) == (
        404,
        200,
    )


def test_the_last_match_is_not_spoilt_for_someone_who_is_still_turning_it_over(three):
    def seen_by_ben():
        download = json.loads(text_of(three.club.client("Ben").get("/accounts/data.json")))
        pages = [three.page("Ben"), three.page("Ben", "matchdays/"), three.club.page("Ben")]
        return [*pages, download["clubs"]]

    three.start(length=1)
    (game,) = three.club.tables
    lock_for(game, three.club.users["Ann"])
    three.club.gather()
    before = seen_by_ben()
    game.reveal("white")
    three.wait(seconds=0)
    assert "Champion Ann" in three.page("Ann")
    after = seen_by_ben()
    assert after[1:] == before[1:]
    assert after[0].split("A matchday brings")[0] == before[0].split("A matchday brings")[0]
    game.reveal()
    assert seen_by_ben()[-1][0]["leagues"] == [
        {
            "name": "Winter league",
            "is_in": True,
            "is_taken_out": False,
            "is_champion": False,
            "matchdays": [{"number": 1, "rank": 2, "points": 25}],
        }
    ]


def test_a_leagues_match_keeps_nobody_from_an_evening_and_other_matches_stay_out_of_it(three):
    club = three.club
    three.start()
    (fixture,) = club.tables
    assert "Running" not in club.page("Ben")
    club.play("Ben", "Ann", "Cy")
    assert set(three.points().values()) == {0}
    fixture.play_round("white")
    assert main_buttons(fixture.get("white")) == ["League table"]
    fixture.revenge().play_out(winner="blue")
    assert three.points() == {"Ann": 100, "Ben": 25, "Cy": 25}
    assert club.points() == {"Ann": 150, "Ben": 225, "Cy": 75}


def test_a_struck_match_brings_its_table_the_mean_and_an_ended_league_stays_as_it_is(three):
    three.start()
    (game,) = three.club.tables
    three.play("Ben")
    three.club.post("Ann", "strike", match=game.code, on=1)
    assert set(three.points().values()) == {50}
    three.wait(days=7)
    three.play("Cy")
    assert "stays as it is" in three.club.answer("Ann", "strike", match=game.code)


def test_an_open_page_is_pushed_its_new_table(three):
    three.start()
    page = Page(three.club.stored.code, Viewer(three.club.users["Ben"], LEAGUE), "en")
    updates(three.club.pk, [page])
    three.play("Ben")
    regions = updates(three.club.pk, [page])[page].regions
    assert ("100" in regions["ranking"], "Matchday 2 of 2" in regions["card"]) == (True, True)


def test_the_pages_stay_calm(six):
    ann = six.club.client("Ann")
    pages = [ann.get(six.club.url), ann.get(six.url + "new/")]
    six.start(length=7)
    pages += [ann.get(path) for path in (six.club.url, six.url, six.url + "matchdays/")]
    assert max(len(controls(page)) for page in pages) <= CALM
    assert max(len(main_buttons(page)) for page in pages) == 1


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"length": 53}, "less than or equal to 52"),
        ({"next_on": "2001-01-01"}, "within the coming year"),
        ({"next_on": "9999-12-31"}, "within the coming year"),
        ({"table_size": 2}, "Select a valid choice"),
    ],
)
def test_a_wrong_setting_is_named_and_starts_nothing(three, wrong, told):
    assert told in words(three.start(**wrong))
    assert not three.club.stored.leagues.exists()
