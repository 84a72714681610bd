"""Finding a player, and taking them on."""

import unicodedata

import pytest
from django.db import connection

from accounts.models import User
from games.history import finding
from games.models import Match, Pace, Seat
from games.table.actions import leaving
from tests.game import UP, Game, client_of, member, sqlite_steps, text_of, words


def found(typed, viewer=None):
    answer = client_of(viewer).get("/players/", {"q": typed})
    return [each.name for each in answer.context["found"].people]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë Müller", "zoe mul"),
        ("Zoë Müller", "MÜLL"),
        ("Zoë Müller", "mueller"),
        ("Zoë Müller", unicodedata.normalize("NFD", "Zoë")),
        ("Zoë Müller", "\ufeff zoë\xa0\t müller\u200b\r\n"),
        ("Zoë Müller", "@ｚｏｅ"),
        ("Muller", "müller"),
        ("Strauß", "STRAUSS"),
        ("Łukasz Søren", "lukasz soren"),
        ("Işık", "ISIK"),
        ("O’Neil", "o'ne"),
        ("Σοφία", "ΣΟΦΙΑ"),
        ("a_b", "_"),
    ],
)
def test_a_part_of_a_name_finds_it_however_it_is_typed(db, name, typed):
    member(name), member("Other")
    assert found(typed) == [name]


def test_someone_off_the_leaderboard_is_found_by_the_whole_name_or_by_those_they_played(new_table):
    game = new_table(rounds=1).play_out()
    User.objects.update(on_leaderboard=False)
    eve = member("Eve")
    client_of(eve).post("/challenge/", {"rival": game.users["red"].pk})  # which is not playing
    assert found("ros") == found("ros", eve) == []
    assert found("RÓSA") == found("ros", game.users["white"]) == ["Rosa"]


def test_a_guest_is_found_only_by_those_they_played_and_a_closed_account_by_nobody(new_table):
    users = {
        "white": member("Ann"),
        "blue": User.objects.create_guest("Sam"),
        "red": member("Sami"),
    }
    new_table(users=users, rounds=1).play_out()
    User.objects.filter(username="Sami").update(is_active=False)
    assert (found("sam"), found("sam", users["white"])) == ([], ["Sam"])


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")
@pytest.mark.parametrize("is_signed_in", [False, True])
def test_a_search_costs_no_more_when_those_it_finds_have_played_more(new_table, is_signed_in):
    users, eve = new_table(rounds=1).play_out().users, member("Eve")
    new_table(users={"white": eve}, bots=2, rounds=1).play_out()

    def cost():
        return sqlite_steps(lambda: finding.find("r", eve if is_signed_in else None))

    before = cost()
    matches = Match.objects.bulk_create(Match(code=f"{number:06}") for number in range(200))
    Seat.objects.bulk_create(Seat(match=m, user=users["red"], colour="red") for m in matches)
    assert cost() <= before + 2


def test_the_whole_name_comes_first_and_a_long_list_asks_for_more_letters(db, client, monkeypatch):
    monkeypatch.setattr(finding, "MOST", 2)
    for name in ("Ruben", "Benno", "Ben"):
        member(name)
    assert found("ben") == ["Ben", "Benno"]
    assert "Type more of the name." in words(client.get("/players/", {"q": "ben"}))


@pytest.fixture
def played(clock, new_table):
    return new_table(rounds=1).play_out()


def send(game, *colours, **terms):
    rivals = [game.users[colour].pk for colour in colours]
    return game.client("white").post("/challenge/", {"rival": rivals, **terms}, follow=True)


def newest(game):
    return Game(Match.objects.latest("pk").code, game.users)


def test_the_sheet_sets_the_terms_and_remembers_them(played):
    send(played, "red", "blue", rounds=3, pace=Pace.NO_CLOCK, colour="green")
    new = newest(played)
    assert (new.match.length, new.match.pace, new.seat("green").user.name) == (3, 0, "Wanda")
    sheet = played.client("white").get("/challenge/", {"rival": played.users["red"].pk}).context
    assert (sheet["form"].initial, sheet["colour"]) == ({"rounds": 3, "pace": 0}, "green")
    assert sheet["friends"] == [(played.users["blue"], True)]


def test_a_challenge_is_what_was_asked_for_whatever_older_one_is_open(played):
    played.revenge()
    send(played, "red")
    send(played, "red", "blue")
    assert [user.name for user in newest(played).stored.company] == ["Wanda", "Rosa", "Boris"]
    send(played, "red", "blue", rounds=5)
    assert Match.objects.count() == 5
    assert "You have sent this very challenge already." in words(send(played, "red", "blue"))
    assert Match.objects.count() == 5


def test_a_refused_challenge_says_why_and_keeps_the_choices(played):
    played.users["blue"].refuses.add(played.users["white"])
    answer = send(played, "red", "blue", rounds=5)
    assert "Boris takes no invitations from you." in words(answer)
    assert answer.context["friends"] == [(played.users["blue"], True)]
    assert '<option value="5" selected>' in text_of(answer)


def test_nobody_who_was_ticked_is_dropped_in_silence(played):
    played.users |= {name: member(name) for name in "ABCD"}
    assert "The table is full" in words(send(played, "red", "blue", *"ABCD"))
    User.objects.filter(username="A").update(is_active=False)
    assert "can no longer be played" in words(send(played, "red", "A"))
    assert Match.objects.count() == 1


def test_the_challenger_is_told_of_a_decline_at_the_table_and_at_home(played):
    send(played, "red")
    new = newest(played)
    new.lock(white=UP)
    new.do(leaving.decline, "red")
    assert "Rosa declined. Another player or a bot is needed." in new.page("white")
    assert "Rosa declined." in words(new.client("white").get("/"))


def test_a_challenge_that_nobody_answered_says_so(played, clock):
    send(played, "red")
    clock.wait(days=14)
    assert "No answer came from Rosa in time." in newest(played).page("white")


def test_someone_off_the_leaderboard_is_challenged_by_their_whole_name_and_not_by_an_id(db):
    quiet, client = member("Quiet"), client_of(member("Curious"))
    User.objects.filter(pk=quiet.pk).update(on_leaderboard=False)
    for address in ("/challenge/", "/history/"):
        assert "Quiet" not in client.get(address, {"rival": quiet.pk}, follow=True).text
    assert 'value="@Quiet"' in client.get("/players/", {"q": "quiet"}).text
    assert 'value="@Quiet"' in client.get("/challenge/", {"rival": "@Quiet"}).text
    client.post("/challenge/", {"rival": "@Quiet"})
    assert quiet.seats.get().is_invited
