"""People come and go, and meet for a game night."""

from functools import partial

import pytest
from django.utils import timezone

from accounts import personal_data
from games.clubs.actions import members
from games.clubs.league import timekeeping
from games.clubs.models import Fixture
from games.models import Match, Seat
from tests.clubs.group import Group
from tests.clubs.league.league import Season
from tests.clubs.test_members import PASSWORD, sign_in
from tests.game import member, words
from tests.races.test_at_once import at_once, refusals


def test_a_league_needs_three_players_and_an_organiser(six):
    assert "needs three players" in words(six.start("Ann", "Ben", follow=True))
    six.start()
    acts = ("new", "another", "deal-live", "call-off")
    assert {six.club.post("Ben", f"league/{act}").status_code for act in acts} == {403}
    assert six.enter("Cy", by="Ben").status_code == 403


def test_a_latecomer_is_dealt_from_the_next_matchday_on_and_starts_at_nothing(six):
    six.start("Ann", "Ben", "Cy", length=3)
    six.enter("Dee", on=1)
    six.play("Ann")
    assert six.points() == {"Ann": 100, "Ben": 25, "Cy": 25, "Dee": 0}
    six.wait(days=7)
    assert six.club.seated == ["Ann", "Ben", "Cy", "Dee"]


def test_whoever_is_taken_out_keeps_their_points_and_can_join_again(six):
    six.start("Ann", "Ben", "Cy", "Dee", length=3)
    six.play("Ben")
    six.enter("Ben", by="Ann")
    six.wait(days=7)
    assert six.club.seated == ["Ann", "Cy", "Dee"]
    assert "1 Ben taken out 1 100" in six.page("Cy")
    six.enter("Ben", on=1)
    six.wait(days=7)
    assert "Ben" in six.club.seated
    assert "The last matchday has been dealt" in words(six.enter("Eli", on=1, follow=True))


@pytest.mark.parametrize("action", ["league/enter", "remove"])
def test_an_organiser_who_takes_a_rival_out_is_seen_and_wins_no_title(six, action):
    six.start("Ann", "Ben", "Cy", "Dee", length=3)
    six.play("Ben")
    six.club.post("Ann", action, person=six.club.users["Ben"].pk)
    assert "Ann took Ben out. So Ann cannot be champion." in six.page("Cy")
    for winner in ("Ann", "Cy"):
        six.wait(days=7)
        six.play(winner)
    assert six.points()["Ann"] == six.points()["Cy"] == 33 + 100 + 25
    assert "Champion of Winter league Cy" in six.club.page("Dee")
    assert six.stored.players.filter(is_champion=True).count() == 1


@pytest.mark.parametrize(("days_out", "champions"), [(1, ["Ann"]), (7, ["Cy"])])
def test_putting_a_rival_back_mends_it_only_if_they_have_missed_nothing(three, days_out, champions):
    three.start(length=3)
    three.play("Ann")
    three.enter("Ben", by="Ann")
    three.wait(days=days_out)
    three.enter("Ben", by="Ann", on=1)
    for days, winner in ((7 - days_out, "Cy"), (7, "Ann")):
        three.wait(days=days)
        three.play(winner)
    three.wait(days=7)
    best = three.stored.players.filter(is_champion=True)
    assert [player.member.user.name for player in best] == champions


def test_taking_out_someone_who_stays_away_costs_nothing(three):
    three.start(length=3)
    three.play("Ann", without=["Cy"])
    three.wait(days=7)
    three.enter("Cy", by="Ann")
    assert "Ann took Cy out." in three.page("Ben")
    assert "cannot be champion" not in three.page("Ben")


@pytest.mark.parametrize("has_dropped_out", [False, True])
def test_removing_an_idle_leader_from_the_club_wins_no_title(three, has_dropped_out):
    three.start(length=3)
    three.play("Ben")
    three.wait(days=7)
    three.play("Cy", without=["Ben"])
    three.wait(days=7)
    if has_dropped_out:
        three.enter("Ben")
    three.club.post("Ann", "remove", person=three.club.users["Ben"].pk)
    assert "Ann took Ben out. So Ann cannot be champion." in three.page("Cy")


def test_making_a_rival_one_with_another_player_wins_no_title(three):
    club = three.club
    club.add_guest("Kim")
    three.start(length=3)
    three.play("Kim")
    club.post("Ann", "make-one", guest=club.users["Kim"].pk, person=club.users["Cy"].pk)
    for _matchday in range(2):
        three.wait(days=7)
        three.play("Ann")
    assert not three.stored.players.get(member__user=club.users["Ann"]).is_champion
    told = "Ann gave the results of the guest Kim to Cy. So Ann cannot be champion."
    assert told in three.page("Ben")


def test_someone_you_refuse_is_muted_at_your_table_and_your_dropping_out_stands(three):
    club = three.club
    club.users["Ben"].refuses.add(club.users["Ann"])
    three.start(length=3)
    (game,) = club.tables
    club.client("Ann").post(game.url + "say/", {"text": "Got you"})
    read = {name: words(club.client(name).get(game.url + "talk/")) for name in ("Ben", "Cy")}
    assert ("Got you" in read["Ben"], "Got you" in read["Cy"]) == (False, True)
    assert ("You refuse Ann" in three.page("Ben"), "refuse" in three.page("Ann")) == (True, False)
    three.enter("Ben")
    three.enter("Ben", by="Ann")
    assert "only they can join again" in words(three.enter("Ben", by="Ann", on=1, follow=True))
    assert "Not in the league" not in three.page("Ann")
    three.wait(days=7)
    assert club.seated == ["Ann", "Cy"]


def test_nobody_waits_for_someone_who_drops_out(three):
    three.start()
    three.enter("Cy")
    three.play("Ann", without=["Cy"])
    assert three.club.tables[0].stored.rounds_resolved == 1


@pytest.mark.parametrize("way", ["deletes", "is deactivated", "leaves", "is removed"])
def test_the_league_goes_on_without_someone_who_is_gone_and_a_bot_makes_three(three, way):
    club, cy = three.club, three.club.users["Cy"]
    three.start()
    {
        "deletes": partial(personal_data.delete, cy),
        "is deactivated": partial(personal_data.deactivate, cy),
        "leaves": partial(members.leave, club.stored, cy),
        "is removed": partial(members.remove, club.stored, club.users["Ann"], cy.pk),
    }[way]()
    three.wait(days=7)
    (game,) = club.tables
    assert (club.seated, len(game.stored.seats)) == (["Ann", "Ben"], 3)
    assert three.points().keys() == {"Ann", "Ben"}


def test_a_league_with_one_player_left_ends(three):
    three.start(length=5)
    three.play("Ann")
    three.enter("Ben")
    three.enter("Cy")
    three.wait(days=7)
    assert "Champion of Winter league Ann" in three.club.page("Ben")


@pytest.mark.parametrize("way", ["up", "in"])
def test_a_guest_who_signs_up_or_in_during_a_matchday_keeps_their_place(three, way):
    kim = three.club.add_guest("Kim")
    three.start("Ann", "Ben", "Kim")
    if way == "up":
        kim.post("/accounts/signup/", {"username": "Kimberly", "password": PASSWORD})
    else:
        sign_in(kim, member("Kimberly"))
    three.play("Kimberly")
    three.wait(days=7)
    assert (three.points()["Kimberly"], three.club.seated) == (100, ["Ann", "Ben", "Kimberly"])


def test_two_who_are_one_get_one_result_a_matchday_and_one_seat_from_then_on(three):
    club = three.club
    club.add_guest("Kim")
    three.start(length=3)
    three.play("Kim")
    club.add_guest("Kim again")
    three.enter("Kim again", on=1)
    three.wait(days=7)
    three.play("Kim")
    club.post("Ann", "make-one", guest=club.users["Kim"].pk, person=club.users["Kim again"].pk)
    three.wait(days=7)
    assert three.points()["Kim again"] == 100 + 38
    assert club.seated == ["Ann", "Ben", "Cy", "Kim again"]


def make_one(club):
    club.post("Ann", "make-one", guest=club.users["Kim"].pk, person=club.users["Kim again"].pk)


def test_making_a_guest_who_came_back_one_member_again_costs_no_title(three):
    three.club.add_guest("Kim")
    three.start(length=3)
    three.play("Kim")
    three.club.add_guest("Kim again")
    three.enter("Kim again", on=1)
    make_one(three.club)
    assert three.points()["Kim again"] == 100
    assert "cannot be champion" not in three.page("Ben")


def test_a_guest_who_has_come_back_plays_on_in_the_league_and_in_no_other_match(three):
    club = three.club
    club.add_guest("Kim")
    three.start("Ann", "Ben", "Kim", rounds=3)
    three.play("Kim")
    Seat.objects.update(seen_at=None)
    club.sit("Cy", "Ben", "Kim")
    club.add_guest("Kim again")
    make_one(club)
    in_league, other = club.tables
    assert (club.table_of("Kim again").code, club.table_of("Kim").code) == (
        in_league.code,
        other.code,
    )
    assert "Your move" in three.page("Kim again")
    for _round in range(2):
        three.play("Kim again")
    assert three.points()["Kim again"] == 100


def test_no_organiser_takes_a_seat_from_a_guest_who_is_at_the_table(three):
    club = three.club
    club.add_guest("Kim")
    three.start("Ann", "Ben", "Kim")
    Seat.objects.update(seen_at=timezone.now())
    club.add_guest("Kim again")
    make_one(club)
    assert club.seated == ["Ann", "Ben", "Kim"]


def test_nobody_waits_for_the_lost_one_of_two_who_were_both_dealt(three):
    club = three.club
    club.add_guest("Kim")
    club.add_guest("Kim again")
    three.start()
    make_one(club)
    three.play("Kim again", without=["Kim"])
    assert club.tables[0].stored.rounds_resolved == 1


def test_a_league_that_is_called_off_has_no_champion_and_its_match_goes_on(three):
    three.start()
    three.play("Ann")
    three.wait(days=7)
    three.club.post("Ann", "league/call-off")
    three.play("Ben")
    assert (three.points()["Ben"], three.club.points()["Ben"]) == (25, 125)
    assert "Champion" not in three.club.page("Ann")
    assert "Ann called the league off." in three.page("Ben")


def test_a_deleted_clubs_match_still_ends_on_time(three):
    three.start()
    (game,) = three.club.tables
    game.lock(white=list(range(1, 11)))
    three.club.post("Ann", "delete")
    three.wait(days=7)
    assert game.match.is_finished


def test_a_game_night_deals_the_next_matchday_once_and_leads_everyone_to_their_table(six):
    club = six.club
    six.start(every=0)
    six.wait(days=30)
    club.gather("Ann", "Ben", "Cy")
    assert "Deal it live" not in six.buttons("Ann")
    assert "more than half" in club.answer("Ann", "league/deal-live", matchday=1)
    club.gather()
    club.post("Ben", "start")  # a lobby is given up
    opened_at = club.client("Fay").get(six.url).context["now"]
    assert ("Deal it live" in six.buttons("Ann"), "Deal it live" in six.buttons("Ben")) == (1, 0)
    for _tap in range(2):
        club.post("Ann", "league/deal-live", matchday=1)
    assert club.seated == sorted(club.users)
    assert club.client("Fay").get(six.url, {"since": opened_at}).url == club.table_of("Fay").url
    assert club.table_of("Fay").match.milliseconds_left == 90_000
    assert "still being played" in club.answer("Ann", "league/deal-live", matchday=2)
    six.play("Ann")
    club.post("Ann", "league/deal-live", matchday=2)
    six.play("Ann")
    assert "Champion of Winter league Ann" in club.page("Ben")


def test_a_game_night_waits_for_nobody_who_stayed_at_home_and_moves_no_other_matchday(six):
    club, began = six.club, timezone.now()
    six.start("Ann", "Ben", "Cy", length=3)
    assert "still being played" in club.answer("Ann", "league/deal-live", matchday=2)
    six.play()
    six.wait(days=1)
    club.gather("Ann", "Ben")
    club.post("Ann", "league/deal-live", matchday=2)
    six.play("Ann", without=["Cy"])
    assert club.tables[0].stored.rounds_resolved == 1
    six.wait(days=12)
    assert (club.tables, Fixture.objects.filter(points=None).count()) == ([], 0)
    six.wait(days=1)
    assert (club.tables[0].match.ends_by - began).days == 21


@pytest.mark.django_db(transaction=True)
def test_three_processes_deal_a_matchday_once_while_a_player_deletes_their_account(clock):
    season = Season(Group("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus"), clock)
    season.start()
    clock.jump(days=7)
    leaver = partial(personal_data.delete, season.club.users["Gus"])
    # Not through the claim, as when one process has hung for longer than that lasts.
    advances = [partial(timekeeping.advance, season.stored) for _process in range(3)]
    assert refusals(at_once(*advances, leaver)) == []
    season.wait(minutes=1)
    assert Match.objects.count() == 4
    assert season.club.seated == ["Ann", "Ben", "Cy", "Dee", "Eli", "Fay"]
