"""Everyone who is present is dealt, once, and every page follows."""

import pytest

from games import timestamps
from games.clubs.actions import members
from games.models import BenchPlace, Pace
from games.table.actions import bench, leaving, lobby
from games.table.actions.refusals import Refused
from tests.clubs.group import Buttons, Group, game_at, lock_for
from tests.controls import CALM, controls, main_buttons
from tests.game import UP, member, words
from tests.table.views.test_calm_screens import next_steps

pytestmark = pytest.mark.usefixtures("db", "clock")

SEVEN = ["Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus"]


def finish(*games):
    for game in games:
        game.play_round("white")


def deal(club):
    club.post("Ann", "deal", rounds=1)
    return club.tables


def name_of(game, colour="white"):
    return game.users[colour].name


@pytest.mark.parametrize("waiting", [1, 3, 6])
def test_people_who_wait_in_a_lobby_are_dealt_and_their_pages_follow(seven, clock, waiting):
    clock.jump(minutes=1)
    for name in SEVEN[:waiting]:
        seven.post(name, "start")
    (old,) = seven.tables
    seven.gather(*SEVEN[waiting:])
    assert seven.buttons("Gus").main == ["Deal 2 tables"]
    seven.press("Gus", "Deal 2 tables")
    assert (seven.seated, len(seven.tables)) == (SEVEN, 2)
    for name in SEVEN[:waiting]:
        onward = seven.look_at(name, old)["HX-Redirect"]
        assert onward == seven.client(name).get(old.url).url == seven.table_of(name).url


def test_a_host_who_presses_start_in_a_lobby_that_was_dealt_away_starts_nothing(seven):
    for name in SEVEN[:3]:
        seven.press(name, "Start a match")
    (old,) = seven.tables
    seven.press("Gus", "Deal 2 tables")
    assert old.post("white", "start").status_code == 403
    assert seven.seated == SEVEN


def test_a_lobby_stays_for_someone_who_has_looked_away_and_the_others_still_follow(seven, clock):
    seven.welcome("Hal")
    seven.press("Hal", "Start a match")
    seven.press("Ann", "Take a seat")
    (old,), opened = seven.tables, timestamps.now()
    clock.jump(minutes=1)
    seven.gather(*SEVEN)
    seven.press("Ann", "Deal 2 tables")
    assert [user.name for user in game_at(old.code).users.values()] == ["Hal"]
    assert seven.look_at("Ann", old, opened=opened)["HX-Redirect"] == seven.table_of("Ann").url


def test_a_visitor_in_the_lobby_is_dealt_too_and_learns_no_link_but_the_removed_are_not(seven):
    seven.press("Ann", "Start a match")
    (old,) = seven.tables
    seven.users["Kim"] = member("Kim")
    seven.welcome("Rex")
    for name in ("Kim", "Rex"):
        lobby.join(old.code, seven.users[name])
    members.remove(seven.stored, seven.users["Ann"], seven.users["Rex"].pk)
    assert "Here now 8" in seven.page("Gus")
    seven.press("Gus", "Deal 2 tables")
    assert seven.table_of("Rex").code == old.code != seven.table_of("Kim").code
    finish(table := seven.table_of("Kim"))
    assert seven.stored.code not in seven.client("Kim").get(table.url).text


@pytest.mark.parametrize("on_the_bench", [False, True])
def test_a_member_who_watches_is_here_and_is_mixed_in(seven, clock, on_the_bench):
    first = deal(seven)
    seven.welcome("Hal")
    hal, opened = seven.users["Hal"], timestamps.now()
    clock.jump(seconds=1)
    if on_the_bench:
        bench.sit_down(first[0].code, hal, is_next=True)
    seven.look_at("Hal", first[0])
    assert "Here now 8" in seven.page("Ann")
    finish(*first)
    assert Buttons(seven.look_at("Hal", first[0])).main == ["Mix the tables"]
    seven.post("Ann", "deal")
    assert (seven.seated, BenchPlace.objects.count()) == ([*SEVEN, "Hal"], 0)
    onward = seven.look_at("Hal", first[0], opened=opened)["HX-Redirect"]
    assert onward == seven.table_of("Hal").url


def test_a_watcher_of_a_match_that_goes_on_follows_the_deal_and_may_look_back(seven, clock):
    seven.welcome("Hal", "Ida", "Jo")
    watched, opened = seven.sit("Hal", "Ida", "Jo"), timestamps.now()
    clock.jump(minutes=1)
    seven.look_at("Gus", watched)
    seven.gather(*SEVEN[:6])
    seven.press("Ann", "Deal 2 tables")
    assert seven.look_at("Gus", watched, opened=opened)["HX-Redirect"] == seven.table_of("Gus").url
    clock.jump(seconds=1)
    assert "HX-Redirect" not in seven.look_at("Gus", watched, opened=timestamps.now())


def test_neither_a_television_nor_an_old_result_nor_another_match_makes_anyone_here(
    club, clock, table
):
    old = club.play("Ann", "Ben", "Cy")
    clock.jump(days=1)
    running = club.sit("Ann", "Ben", "Cy")
    for path in (old.url, table.url, running.url + "tv/", club.url + "tv/"):
        club.client("Dee").get(path)
    assert "Here now 3" in club.page("Ann")


def test_after_an_early_mix_the_page_says_what_it_waits_for_while_that_is_true(seven):
    quick, slow = deal(seven)
    finish(quick)
    lock_for(slow, slow.users["white"])
    name = name_of(quick)
    early = seven.post(name, "deal", follow=True)
    assert "Another table is still playing" in words(early)
    assert (list(early.context["messages"]), Buttons(early).main) == ([], [])
    slow.reveal()
    assert "still playing" not in seven.page(name)
    assert seven.buttons(name).main == ["Deal 2 tables"]


def test_seven_latecomers_are_dealt_while_the_first_tables_play(seven):
    deal(seven)
    late = [f"Late{n}" for n in range(7)]
    seven.welcome(*late)
    seven.gather(*late)
    assert "you are dealt in at the next mix" in seven.page(late[0])
    seven.press(late[0], "Deal 2 tables")
    assert (seven.seated, len(seven.tables)) == (SEVEN + late, 4)


def test_those_who_are_left_are_mixed_to_one_table(seven):
    finish(*deal(seven))
    seven.post("Gus", "leave")
    members.remove(seven.stored, seven.users["Ann"], seven.users["Fay"].pk)
    seven.post("Ann", "deal")
    assert (len(seven.tables), seven.seated) == (1, SEVEN[:5])


def test_a_dealt_tables_standings_lead_to_the_mix_and_keep_the_revenge_as_a_link(seven):
    finish(*(first := deal(seven)))
    page = seven.look_at(name_of(first[0]), first[0])
    assert main_buttons(page) == ["Mix the tables"]
    assert {"Revenge", "Change setup"} <= set(controls(page))
    assert next_steps(page) == ["Back to the club", "Mix the tables"]


def test_the_clubs_page_is_calm_before_a_deal_and_while_its_tables_play(seven):
    pages = [seven.client("Ann").get(seven.url)]
    deal(seven)
    pages.append(seven.client("Ann").get(seven.url))
    assert [main_buttons(page) for page in pages] == [["Deal 2 tables"], ["Play"]]
    assert max(len(controls(page)) for page in pages) <= CALM


def test_last_weeks_standings_offer_no_mix(seven, clock):
    finish(*(first := deal(seven)))
    clock.jump(weeks=1)
    assert Buttons(seven.look_at(name_of(first[0]), first[0])).main == ["Revenge"]


def test_a_lobby_that_has_closed_leads_a_member_back_to_the_club(club):
    club.press("Ann", "Start a match")
    (game,) = club.tables
    game.do(leaving.leave, "white")
    assert Buttons(club.look_at("Ben", game)).main == ["Back to the club"]


def test_a_mix_takes_along_whoever_waits_in_a_revenge_and_calls_the_revenge_off(seven):
    first = deal(seven)
    finish(*first)
    revenge = first[0].revenge()
    revenge.lock(white=UP)
    seven.post(name_of(first[1]), "deal")
    assert (seven.seated, len(seven.tables), revenge.match.has_begun) == (SEVEN, 2, False)
    starter = name_of(revenge)
    assert seven.look_at(starter, revenge)["HX-Redirect"] == seven.table_of(starter).url


@pytest.mark.parametrize("away_for", [0, 5])
def test_nobody_is_dealt_out_of_a_running_match_even_from_the_clubs_page(seven, clock, away_for):
    seven.welcome("Hal", "Ida", "Jo")
    game = seven.sit("Hal", "Ida", "Jo")
    clock.jump(minutes=away_for)
    seven.gather()
    offered = seven.buttons("Hal")
    assert (offered.labels, offered.main) == ([], ["Play"])
    assert seven.post("Hal", "deal").url == game.url
    seven.press("Ann", "Deal 2 tables")
    assert seven.seated == [*SEVEN, "Hal", "Ida", "Jo"]
    assert seven.table_of("Hal").code == game.code


def test_leaving_a_match_in_order_to_be_dealt_is_still_last_place(seven):
    seven.welcome("Hal", "Ida")
    game = seven.sit("Hal", "Ida", "Gus", rounds=2)
    game.play_round(winner="white")
    leaving.leave(game.code, seven.users["Gus"])
    seven.press("Gus", "Deal 2 tables")
    game = game_at(game.code)
    game.play_out(winner="white")
    assert seven.points()["Gus"] == 0


@pytest.mark.parametrize(("pace", "hours"), [(Pace.THREE_DAYS, 1), (Pace.NO_CLOCK, 13)])
def test_a_match_over_days_or_one_left_lying_keeps_nobody_from_the_evening(
    seven, clock, pace, hours
):
    game = seven.sit("Ann", "Ben", "Cy")
    game.do(lobby.change_settings, "white", 10, pace, False)
    clock.jump(hours=hours)
    seven.gather()
    seven.press("Ann", "Deal 2 tables")
    assert (len(seven.tables), len(seven.tables[0].users)) == (3, 3)


def test_a_dealt_player_gets_no_second_seat_by_any_way(seven):
    one, other = deal(seven)
    name, user = name_of(one), one.users["white"]
    assert seven.buttons(name).labels == []
    assert seven.post(name, "start").url == one.url
    assert seven.post(name, "seat").url == one.url
    other.do(lobby.add_bot, "white", "easy")
    for way in ("join/", "ask/"):
        led_back = seven.client(name).post(other.url + way, follow=True)
        assert led_back.redirect_chain == [(one.url, 302)]
        assert "You are still playing here. Finish or leave it first." in words(led_back)
    assert seven.seated == SEVEN
    other.do(lobby.invite, "white", user)
    with pytest.raises(Refused, match="another of the club’s tables"):
        lobby.join(other.code, user)


def test_no_table_that_was_left_lying_offers_to_seat_someone_who_plays_tonight(seven, clock):
    old = seven.sit("Ann", "Ben", "Cy", rounds=3)
    old.play_round()
    leaving.leave(old.code, seven.users["Cy"])
    clock.jump(hours=13)
    seven.client("Dee").post(old.url + "ask/")
    assert "answer/" in old.get("white").text

    tonight = seven.sit("Dee", "Eli", "Fay")
    assert "answer/" not in old.get("white").text
    assert seven.client("Eli").post(old.url + "ask/").url == tonight.url


def test_a_revenge_from_the_old_standings_leads_to_the_new_table_after_the_mix(seven):
    first = deal(seven)
    finish(*first)
    seven.post("Ann", "deal")
    led_to = first[0].post("white", "revenge")["HX-Redirect"]
    assert led_to == seven.table_of(name_of(first[0])).url
    assert (seven.seated, len(seven.tables)) == (SEVEN, 2)


def test_taking_a_seat_leaves_the_lobby_that_one_was_waiting_in(club):
    game = club.sit("Ann", "Ben", "Cy")
    club.press("Dee", "Start a match")
    club.press("Dee", "Take a seat")
    assert [each.code for each in club.tables] == [game.code]
    assert club.seated == ["Ann", "Ben", "Cy", "Dee"]


@pytest.mark.parametrize(("action", "fields"), [("start", {}), ("deal", {"rounds": 1})])
def test_a_request_that_is_sent_twice_leads_to_the_same_table(seven, action, fields):
    first = seven.post("Ann", action, **fields).url
    assert first == seven.table_of("Ann").url
    seated = seven.seated
    assert (seven.post("Ann", action, **fields).url, seven.seated) == (first, seated)


def test_a_seat_is_offered_only_while_it_can_be_taken():
    club = Group(*SEVEN, "Hal")
    game = club.sit("Ann", "Ben", "Cy", "Dee", "Eli")
    assert club.buttons("Gus").main == ["Take a seat"]
    club.press("Fay", "Take a seat")
    assert "Take a seat" not in club.buttons("Gus").labels
    finish(game_at(game.code))

    club.post("Ann", "start")
    club.press("Hal", "Take a seat")
    (game,) = club.tables
    game.do(leaving.remove, "white", game.seat("blue").pk)
    assert "Take a seat" not in club.buttons("Hal").labels
    for name in ("Ben", "Cy"):
        lobby.join(game.code, club.users[name])
    game.do(lobby.start, "white")
    lock_for(game_at(game.code), club.users["Ann"])
    assert "Take a seat" not in club.buttons("Gus").labels


def test_where_guests_may_not_host_they_are_offered_only_seats_and_are_dealt(seven, settings):
    settings.GUEST_HOSTING = False
    seven.add_guest("Kim")
    assert seven.buttons("Kim").labels == []
    assert "a player with an account starts" in seven.page("Kim")
    seven.press("Ann", "Start a match")
    seven.press("Kim", "Take a seat")
    seven.press("Gus", "Deal 2 tables")
    finish(table := seven.table_of("Kim"))
    assert "Mix the tables" not in words(seven.look_at("Kim", table))
