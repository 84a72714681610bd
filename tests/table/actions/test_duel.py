import pytest

from games.models import Rating
from games.table.actions import bench, challenges, duel, hosting, leaving, lobby
from games.table.actions.refusals import NotAllowed, Refused
from tests.game import DOWN, UP, Game, client_of, member, words


@pytest.fixture
def two(new_table):
    return new_table(people=2, rounds=1, rules="duel")


def challenge(user, *rivals, **fields):
    data = {"rival": [rival.pk for rival in rivals], **fields}
    return client_of(user).post("/challenge/", data, follow=True)


def seats_and_rules(game):
    return len(game.stored.seats), game.match.house_rules


def test_a_lobby_of_two_starts_a_duel_with_one_press_which_counts_and_is_not_rated(new_table):
    game = new_table(people=2, rounds=1, start=False)
    assert "Play a duel" in game.page("white")
    assert "Play a duel" not in game.page("blue")
    for _press in range(2):
        assert game.post("white", "duel", on=1).status_code == 200
    game.lock(white=UP, blue=DOWN)
    game.reveal()
    results = [(s.score, s.counted_rank, s.rating_change) for s in game.stored.seats]
    assert results == [(40, 1, None), (15, 2, None)]
    assert not Rating.objects.exists()
    assert "Duel: not rated, but it counts in clubs and records." in game.page("blue")


@pytest.mark.parametrize("people", [1, 3])
def test_a_duel_is_for_exactly_two_even_if_the_third_came_as_the_host_pressed(new_table, people):
    game = new_table(people=people, start=False)
    assert "Play a duel" not in game.page("white")
    with pytest.raises(Refused, match="exactly two"):
        game.do(duel.play_duel, "white")


def test_only_the_host_chooses_the_duel(new_table):
    with pytest.raises(NotAllowed):
        new_table(people=2, start=False).do(duel.play_duel, "blue")


def test_a_third_person_watches_a_duel_until_the_host_makes_room(two):
    third = member("Rosa")
    assert "I’m next" in words(client_of(third).get(two.url))
    with pytest.raises(Refused, match="last seat"):
        lobby.join(two.code, third)
    with pytest.raises(Refused, match="it has 2 seats"):
        two.do(lobby.add_bot, "white", "easy")
    two.lock(white=UP)
    two.do(duel.make_room, "white")
    lobby.join(two.code, third)
    assert (seats_and_rules(two), two.cards("white")) == ((3, ""), UP)


def test_nobody_who_locked_for_a_duel_ends_up_in_a_rated_match(two):
    assert "More seats" in two.page("white", "setup/")
    two.lock(blue=UP)
    assert "More seats" not in two.page("white", "setup/")
    with pytest.raises(Refused, match="stays a duel"):
        two.do(duel.make_room, "white")


def test_a_bot_plays_on_for_whoever_leaves_a_duel_and_they_come_last(new_table):
    game = new_table(people=2, rounds=3, rules="duel")
    game.play_round(winner="blue")
    game.do(leaving.leave, "blue")
    game.play_out(winner="white")
    assert [game.row(colour).counted_rank for colour in ("white", "blue")] == [1, 2]


def test_the_revenge_of_a_duel_is_a_duel(two):
    assert seats_and_rules(two.play_out("white").revenge("blue")) == (2, "duel")


def test_a_revenges_lobby_has_room_for_a_third_and_is_a_duel_again_without_one(two):
    again = two.play_out("white").revenge(in_lobby=True)
    assert again.stored.free_seats == 4
    assert "Play a duel" in again.page("white")
    two.revenge()
    assert (again.match.is_playing, seats_and_rules(again)) == (True, (2, "duel"))


def test_letting_the_bench_in_after_a_duel_seats_everyone_and_keeps_the_thorns(new_table):
    game = new_table(people=2, rounds=1, rules="duel thorns")
    bench.sit_down(game.code, member("Rosa"), is_next=True)
    again = game.play_out("white").revenge(lets_bench_in=True)
    assert (len(again.stored.people), again.match.house_rules) == (3, "thorns")


def test_a_challenge_to_one_rival_is_a_duel_only_when_asked_for(db):
    ann, ben, cy = map(member, ("Ann", "Ben", "Cy"))
    asked = [{"duel": 1, "thorns": 1}, {}, {"duel": 1}]
    games = [Game(challenge(ann, ben, **each).context["match"].code, {}) for each in asked]
    assert list(map(seats_and_rules, games)) == [(2, "duel thorns"), (3, ""), (2, "duel")]
    assert "· Duel · Thorns" in words(client_of(ben).get("/"))
    assert "A duel is for two." in words(challenge(ann, ben, cy, duel=1))


def test_when_the_third_declines_the_two_who_have_locked_can_duel(db):
    users = {"white": member("Ann"), "blue": member("Ben"), "yellow": member("Cy")}
    game = Game(challenges.challenge(users["white"], [*users.values()][1:]).code, users)
    game.lock(white=UP, blue=DOWN)
    game.do(leaving.decline, "yellow")
    assert "Go on with a bot Play a duel" in game.page("white")
    game.do(duel.play_duel, "white")
    assert game.stored.round(1).result.points == (40, 15)


def test_when_the_rival_declines_a_duel_one_bot_takes_their_place(two):
    again = two.play_out("white").revenge()
    again.lock(white=UP)
    again.do(leaving.decline, "blue")
    assert "Another player or a bot is needed." in again.page("white")
    again.do(hosting.go_on, "white")
    assert (seats_and_rules(again), again.stored.rounds_resolved) == ((2, "duel"), 1)


def test_a_couple_hears_of_the_duel_before_they_add_a_bot(new_table):
    assert "2 to 6 players" in words(client_of(None).get("/"))
    assert "or one for a duel" in new_table(people=1, start=False).page("white")


@pytest.mark.parametrize(("rules", "people"), [("duel", 2), ("", 3)])
def test_only_with_several_rivals_is_there_a_face_to_switch_to(new_table, rules, people):
    game = new_table(people=people, rules=rules)
    game.play_round()
    assert ("Tap a face to switch." in game.page("white")) == (people > 2)
