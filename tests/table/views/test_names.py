"""Players can be told apart, and a name cannot upset the words around it."""

import html
import re

import pytest

from accounts.models import User
from games.table.actions import bench, latecomers, leaving, lobby, talk
from games.table.projections.labels import endings, numbered
from tests.game import SHIFTED, UP, member, words

FAMILY = "👩‍👩‍👧"
HEBREW = "שרה"


def guest(name):
    return User.objects.create_guest(name)


@pytest.fixture
def bens(new_table):
    return new_table(users={"white": member("Ann"), "blue": guest("Ben"), "red": guest("ben")})


def test_namesakes_are_numbered_even_if_one_has_taken_a_number():
    assert numbered(["Ben", "Ben (2)", "BEN"]) == ["Ben", "Ben (2)", "BEN (3)"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ann", "Bartholomew", "Cat"], ["", "", ""]),
        (["Demo Fox", "Demo Yak", "Sam"], ["Fox", "Yak", ""]),
        (["Alexander", "alexandra"], ["der", "dra"]),
        (["Benjamin", "Benjamin (2)"], ["min", "(2)"]),
        (["Cat", "WWW1WWW", "WWW2WWW"], ["", "#2", "#3"]),
        ([f"Sam {FAMILY * 4}", "Sam 🇩🇪🇫🇷🇮🇹🇪🇸"], [FAMILY * 3, "🇫🇷🇮🇹🇪🇸"]),
    ],
)
def test_names_that_start_alike_keep_endings_that_differ(names, expected):
    assert endings(names) == expected


def test_a_namesakes_number_does_not_read_as_their_points(bens):
    bens.lock(white=UP, blue=UP, red=SHIFTED)
    bens.reveal("white", up_to=2)
    assert "ben (2) 3 points" in bens.page("white")


def test_a_step_of_the_podium_says_which_number_is_the_points(new_table):
    game = new_table(rounds=1).play_out()
    assert "Rosa 1 55 points" in game.page("white")


def test_namesakes_in_a_seat_and_on_the_bench_differ_in_talk_and_in_the_menu(bens):
    bench.sit_down(bens.code, third := guest("Ben"), is_next=False)
    for person, line in ((bens.users["blue"], "one"), (bens.users["red"], "two"), (third, "three")):
        talk.say(bens.stored, person, line, 0)
    sheet = bens.page("white", "talk/")
    assert "Ben guest one ben (2) guest two Ben (3) guest three" in sheet
    assert "Mute Ben Mute ben (2) Mute Ben (3)" in sheet
    removals = re.findall(r'aria-label="Remove ([^"]*)"', bens.get("white", "menu/").text)
    assert removals == ["Ben", "ben (2)", "Ben (3)"]


def test_the_table_is_told_which_namesake_has_left_and_which_asks_for_the_seat(bens):
    bens.do(leaving.leave, "red")
    latecomers.ask_for_seat(bens.code, guest("Ben"))
    assert "ben (2) is out." in bens.page("white")
    assert "Ben (3) guest asks for" in bens.page("white")


def test_namesakes_differ_among_those_to_invite(bens, new_table):
    game = new_table(users={"white": bens.users["white"]}, start=False)
    assert re.findall(r'aria-label="Invite ([^"]*)"', game.get("white", "invitees/").text) == [
        "Ben",
        "ben (2)",
    ]


def test_a_right_to_left_name_is_isolated_in_a_question_a_toast_and_a_refusal(new_table):
    game = new_table(users={"white": member("Ann"), "blue": member(HEBREW)}, start=False)
    isolated = f"\u2068{HEBREW}\u2069"
    assert f'hx-confirm="Remove {isolated} from this match?"' in game.get("white").text
    game.remove("blue")
    refusal = game.post("white", "invite", username=HEBREW + "ל")
    assert f"Nobody has the username “\u2068{HEBREW}ל\u2069”." in words(refusal)

    game = new_table(users={"white": game.users["white"], "blue": game.users["blue"]}, bots=1)
    game.do(leaving.leave, "blue")
    assert f"{isolated} is out." in game.page("white")


def test_a_right_to_left_name_is_isolated_in_the_tabs_title(client, db):
    member(HEBREW)
    assert f"<title>\u2068{HEBREW}\u2069 · YooLoo</title>" in client.get(f"/players/{HEBREW}/").text


def test_a_name_with_markup_stays_text_in_a_question(new_table):
    name = '"><b>&'
    game = new_table(people=1, start=False)
    lobby.join(game.code, guest(name))
    (question,) = re.findall(r'hx-confirm="([^"]*)"', game.get("white").text)
    assert html.unescape(question) == f"Remove {name} from this match?"
