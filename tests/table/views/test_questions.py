"""Nothing final takes one tap."""

import re

from accounts.models import User
from games.table.actions import bench, challenges, hosting, latecomers
from tests.game import UP, Game, member


def questions(response):
    return re.findall(r'hx-confirm="([^"]*)"', response.text)


def test_the_host_is_asked_before_removing_a_person_but_not_a_bot(new_table):
    game = new_table(people=2, bots=1, start=False)
    assert questions(game.get("white")) == ["Remove Boris from this match?"]


def test_the_question_says_what_a_removal_costs_once_the_match_counts(table):
    table.play_round()
    assert (
        "Remove Boris from this match? The match can then count no better for you than it stands, "
        "and brings you no rating."
    ) in questions(table.get("white", "menu/"))


def test_the_host_is_asked_before_sending_someone_from_the_bench(table):
    bench.sit_down(table.code, User.objects.create_guest("Kim"), is_next=False)
    assert "Remove Kim from this match?" in questions(table.get("white", "menu/"))


def test_the_host_is_asked_before_giving_a_persons_seat_away_but_not_a_bots(new_table):
    game, with_a_bot = new_table(), new_table(people=2, bots=1)
    game.do(hosting.hand_to_bot, "white", game.seat("red").pk)
    for each in (game, with_a_bot):
        latecomers.ask_for_seat(each.code, member("Eve"))
        assert "Let in" in each.page("white")
    assert questions(game.get("white")) == ["Give the seat of Rosa away for good?"]
    assert questions(with_a_bot.get("white")) == []


def test_either_side_of_a_challenge_is_asked_before_shutting_the_other_out(db):
    users = {"white": member("Ann"), "blue": member("Bo")}
    match = challenges.challenge(users["white"], [users["blue"]])
    game = Game(match.code, users)
    game.lock(white=UP)
    assert questions(game.get("white")) == ["Whoever has not answered loses their seat. Go on?"]
    assert questions(game.get("blue", "menu/")) == ["Refuse all their invitations, from now on?"]
