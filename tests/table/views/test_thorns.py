import csv
import json
import re

import pytest

from games.history import habits
from games.models import HouseRule, Seat
from games.rules import USUAL, ruleset_of, score_round
from games.rules.house_rules import HOUSE_RULES
from games.table.actions import leaving
from games.table.projections import practice
from games.table.projections.story import BOTTOM, TOP, story
from games.table.projections.tricks import explain
from tests.game import DOWN, SHIFTED, THORNY_ROUND, UP, client_of, member, text_of, words

LESSON = "Thorns: Tricks 3, 6 and 9 cost points. A loss goes to the lowest card."
SETTINGS = {"rounds": 10, "pace": 90}


@pytest.fixture
def stung(new_table):
    """In each of three rounds, white takes the three thorns and the 10, and so loses 8."""
    game = new_table(people=2, rounds=3, rules="duel thorns")
    game.play_rounds(3, leader="blue")
    return game


def test_every_house_rule_has_a_name_and_a_lesson():
    assert [rule for rule in HouseRule if rule.lesson] == list(HOUSE_RULES)


def test_the_hosts_switch_is_seen_by_whoever_comes_and_on_the_list_of_open_tables(new_table):
    game = new_table(people=2, start=False)
    assert LESSON not in game.page()
    game.post("white", "settings", **SETTINGS, thorns="on")
    assert LESSON in game.page()
    game.client("white").post(f"{game.url}list/", {"on": 1})
    assert "· Thorns" in words(client_of(None).get("/tables/"))
    game.post("white", "settings", **SETTINGS)
    assert game.match.ruleset == USUAL


@pytest.mark.parametrize(("rules", "flipped"), [("", {"thorns": "on"}), ("thorns", {})])
def test_once_the_cards_are_dealt_thorns_stay_as_they_are(new_table, rules, flipped):
    game = new_table(rules=rules)
    assert "the house rules stay" in words(game.post("white", "settings", **SETTINGS, **flipped))
    assert game.match.house_rules == rules


def test_other_settings_can_still_change_in_a_dealt_duel_with_thorns(new_table):
    game = new_table(people=2, rules="duel thorns")
    assert '<input type="hidden" name="thorns" value="1">' in text_of(game.get("white", "setup/"))
    game.post("white", "settings", rounds=3, pace=90, thorns=1)
    assert (game.match.length, game.match.house_rules) == (3, "duel thorns")


def test_a_latecomer_is_taught_what_the_others_know_by_then(new_table):
    game = new_table(rules="thorns")
    game.play_round()
    game.do(leaving.leave, "red")
    game.take_over("red", member("Late"))
    assert (LESSON in game.page("red"), LESSON in game.page("blue")) == (True, False)


def test_the_worked_round_is_scored_and_is_not_rated(new_table):
    game = new_table(rounds=1, rules="thorns")
    game.lock(**THORNY_ROUND)
    game.reveal()
    results = [(s.score, s.counted_rank, s.rating_change) for s in game.stored.seats]
    assert results == [(6, 2, None), (13, 1, None), (0, 3, None)]
    assert game.revenge().match.house_rules == "thorns"


def test_a_tricks_sentence_says_why_the_lowest_card_took_it_or_did_not():
    tricks = score_round(THORNY_ROUND.values(), thorns=True).tricks
    assert explain(tricks[2]) == "A loss goes to the lowest card: the 1."
    assert explain(tricks[8]) == "The 1s cancel; a loss goes to the lowest card left: the 6."
    third = score_round([UP, [1, 2, *DOWN[:8]]], thorns=True).tricks[2]
    assert explain(third).startswith("The pot makes up for the thorn")


def test_a_loss_is_called_one(stung):
    assert "You lose 9 points." in stung.page("white", "rounds/1/?trick=9")
    assert "Wanda loses 9 points." in stung.page("blue", "rounds/1/?trick=9")
    assert "Your 9 cost you 9 points." in stung.page("white", "review/")
    assert "Your 10 was high enough not to lose 9 points." in stung.page("blue", "review/")


def test_points_below_zero_have_a_true_minus_wherever_they_show(stung):
    assert "You came second, with −24 points." in stung.page("white")
    assert "= −24 points" in stung.page("white", "review/")
    assert "Played −8" in stung.page("white", "review/1/")
    assert "−24 points · 3 rounds · Duel · Thorns" in words(stung.client("white").get("/history/"))
    for path in ("", "tv/", "seats/", "rounds/1/", "rounds/1/?trick=9", "review/", "review/1/"):
        assert not re.search(r"(?<!\w)-\d", stung.page("white", path)), path


def test_the_chart_reaches_below_zero_and_no_title_is_for_a_loss(stung):
    told = story(stung.view("white"))
    assert [total for total, _y in told.chart.levels] == [-50, 0, 50, 100]
    heights = [int(y) for line in told.chart.lines for y in re.findall(r",(\S+)", line.points)]
    assert TOP <= min(heights) < max(heights) <= BOTTOM
    assert [title.earned_by for title in told.titles] == ["1 point with the 2"]


def test_trying_again_plays_with_thorns(stung):
    cards = ",".join(map(str, SHIFTED))  # every card cancels
    assert "19 points go to a showdown" in stung.page("white", f"review/1/?cards={cards}")


def test_history_filters_by_house_rule_and_exports_it(stung, new_table):
    usual = new_table(users=stung.users | {"red": member("Rosa")}, rounds=1).play_out()
    client = stung.client("white")

    def exported(rules):
        found = json.loads(text_of(client.get("/history.json", {"rules": rules})))["matches"]
        return [(match["code"], match["house_rules"]) for match in found]

    assert exported("thorns") == exported("duel") == [(stung.code, ["duel", "thorns"])]
    assert exported("usual") == [(usual.code, [])]
    lines = text_of(client.get("/history.csv", {"rules": "thorns"})).splitlines()
    row = next(csv.DictReader(lines))
    assert (row["points"], row["match_score"], row["house_rules"]) == ("-8", "-24", "duel thorns")


def test_habits_and_doubles_keep_thorns_apart_but_not_the_duel(new_table):
    thorny = new_table(people=2, rules="duel thorns").play_out("blue")
    blue, results = thorny.users["blue"], Seat.objects.results_for(None)
    assert (habits.own_orders(blue, results), practice.has_double(blue, None)) == ([], False)
    new_table(users=thorny.users, rules="duel").play_out("white")
    assert habits.own_orders(blue, results) == [[tuple(UP)] * 10]
    assert habits.own_orders(blue, results, ruleset_of("thorns")) == [[tuple(SHIFTED)] * 10]
    assert practice.has_double(blue, None)
