"""Practising against a bot that plays like a particular person."""

import pytest
from django.db import connection

from accounts import personal_data
from games import bots
from games.models import Hand, Match, Rating, Script
from tests.game import DOWN, SHIFTED, UP, Game, client_of, member, words


@pytest.fixture
def past(new_table):
    """Rosa has won ten rounds with one order."""
    return new_table().play_out()


@pytest.fixture
def rosa(past):
    return past.users["red"]


def ask(user, *people):
    return client_of(user).post("/practise/", {"rival": [each.pk for each in people]}, follow=True)


def practise(user, *people):
    client_of(user).post("/practise/", {"rival": [each.pk for each in people]})
    match = Match.objects.filter(kind="practice").latest("pk")
    return Game(match.code, {match.seats.get(user=user).colour: user})


def doubles_at(match):
    return [seat.double_of for seat in match.seats.exclude(double_of=None).order_by("pk")]


def test_a_double_is_marked_as_a_bot_plays_like_its_person_and_adds_to_no_record(rosa):
    def records():
        paths = ("/players/Rosa/", "/players/Ann/", "/players/", "/history/")
        pages = [words(client.get(path)) for client in clients for path in paths]
        return pages, list(Rating.objects.values())

    ann = member("Ann")
    clients = [client_of(ann), client_of(rosa)]
    assert "Practise" in words(clients[0].get("/players/Rosa/"))
    before, game = records(), practise(ann, rosa)
    assert "Rosa’s double bot" in game.page("white")
    assert game.match.seats.count() == 4
    game.play_out()
    colour = game.match.seats.get(double_of=rosa).colour
    assert [list(game.cards(colour, n)[:10]) for n in range(1, 11)] == [SHIFTED] * 10
    assert records() == before

    game.post("white", "revenge")
    revenge = Match.objects.get(rematch_of=game.match)
    assert (revenge.kind, doubles_at(revenge)) == ("practice", [rosa])
    assert Script.objects.get(seat__match=revenge).learned == [[SHIFTED] * 10]
    assert not Script.objects.filter(seat__match=game.match).exists()


def test_a_double_thinks_only_when_a_round_needs_it_and_outside_the_lock(rosa, monkeypatch):
    def imitate(*args):
        depths.append(len(connection.atomic_blocks))
        return SHIFTED

    depths = []
    monkeypatch.setattr(bots, "imitate", imitate)
    game = practise(member("Ann"), rosa)
    assert depths == []
    game.lock(white=UP)
    assert depths == [len(connection.atomic_blocks)]


def test_a_double_whose_cards_were_settled_at_the_deal_plays_those(rosa):
    game = practise(member("Ann"), rosa)
    Script.objects.update(rounds=[DOWN] * 10, learned=[])
    game.play_round()
    assert game.cards(game.match.seats.get(double_of=rosa).colour)[:10] == DOWN


def test_the_double_is_the_one_to_study_even_when_a_bot_leads(rosa):
    game = practise(member("Ann"), rosa)
    Script.objects.update(rounds=[UP] * 10)
    game.play_round(winner=None)  # so the two cancel each other throughout
    assert "Rosa’s double" in game.get("white").context["screen"].studied.player.name


def test_further_people_are_seated_only_if_they_have_a_double(past, rosa):
    boris = past.users["blue"]
    game = practise(member("Ann"), rosa, member("New"), boris, rosa)
    assert doubles_at(game.match) == [rosa, boris]
    assert "There is no double of Zed." in words(ask(boris, rosa, member("Zed")))
    assert game.match.seats.count() == 4


def test_a_double_needs_ten_rounds_that_the_person_sorted_themselves(past, rosa):
    Hand.objects.filter(player=rosa, round__number=4).update(player=None)  # as for a stand-in
    assert "A double needs ten rounds" in words(ask(member("Ann"), rosa))
    assert Match.objects.count() == 1


@pytest.mark.parametrize("has_double", [True, False])
def test_practice_is_offered_only_where_it_works(past, rosa, has_double):
    if not has_double:
        Hand.objects.filter(player=rosa, round__number=4).update(player=None)
    past.client("red").post("/challenge/", {"rival": past.users["white"].pk})
    paths = ["/", "/players/Rosa/", past.url]
    paths += [f"/{page}/?rival={rosa.pk}" for page in ("history", "challenge")]
    offers = ["Practise" in words(past.client("white").get(path)) for path in paths]
    assert offers == [has_double] * len(paths)


def test_a_defeat_leads_to_practice_and_practice_to_a_challenge(past, rosa):
    assert "Learn to read Rosa" in past.page("white")
    assert "Practise" not in past.page("red")
    played = past.client("white").post("/practise/", {"rival": rosa.pk, "rounds": 1})
    game = Game(played.url.split("/")[2], {"white": past.users["white"]}).play_out()
    assert "Ready for the real Rosa? Challenge" in game.page("white")


def test_a_double_has_a_bots_face_and_a_mark_that_no_cut_removes(rosa):
    double = practise(member("Ann"), rosa).view("white").players[1]
    assert (double.name, double.face, double.ending) == ("Rosa’s double", "bolt", "bot")


def test_a_double_learns_nothing_from_a_match_until_the_viewer_has_seen_its_end(table):
    wanda, rosa = table.users["white"], table.users["red"]
    for _ in range(9):
        table.play_round()
    assert "A double needs ten rounds" in words(ask(wanda, rosa))
    table.lock(white=SHIFTED[::-1], blue=SHIFTED[::-1], red=SHIFTED)
    assert "A double needs ten rounds" in words(ask(wanda, rosa))
    table.reveal("white")
    assert "Rosa’s double" in words(ask(wanda, rosa))


def test_a_forbidden_double_is_only_for_its_own_person(rosa):
    ann = member("Ann")
    client_of(rosa).post("/accounts/double/")
    assert "Practise" not in words(client_of(ann).get("/players/Rosa/"))
    assert "Rosa has forbidden their double." in words(ask(ann, rosa))
    assert "Rosa’s double" in words(ask(rosa, rosa))
    client_of(rosa).post("/accounts/double/", {"on": ""})
    assert "Rosa’s double" in words(ask(ann, rosa))


def test_a_deleted_account_leaves_a_plain_bot_at_the_table(rosa):
    game = practise(member("Ann"), rosa)
    personal_data.delete(rosa)
    game.play_round()
    assert "Rosa" not in game.page("white")
    assert not Script.objects.exists()


@pytest.mark.parametrize("rival", ["", "x", "999999", "9" * 30])
def test_practice_needs_someone_who_exists(db, client, rival):
    assert "Pick one to five" in words(client.post("/practise/", {"rival": rival}, follow=True))
