"""Each screen says what is true, and only what is useful."""

import json
import re

from accounts import personal_data
from accounts.faces import NOBODY, Face
from accounts.models import User
from games.models import Seat
from games.table.actions import leaving, lobby
from games.table.actions.revenge import take_revenge
from games.table.projections.players import BOT_NAMES
from tests.game import SHIFTED, UP, WORKED_ROUND, Game, client_of, text_of, without_spoilers, words
from tests.server import ROOT

HTMX = {"HX-Request": "true"}


def test_every_face_is_drawn_and_each_bot_has_its_own():
    drawn = re.findall(r'id="(\w+)"', (ROOT / "games/static/games/img/faces.svg").read_text())
    assert sorted(drawn) == sorted([*Face.values, *map(str.lower, BOT_NAMES.values()), NOBODY])


def test_a_new_guest_is_dealt_a_face_that_nobody_at_the_table_has(new_table):
    game = new_table(people=1, start=False)
    for number in range(5):
        client_of(None).post(game.url + "join/", {"name": f"Guest {number}"})
    assert len(game.stored.faces) == 6


def test_face_and_colour_are_in_the_download_and_go_with_the_account(new_table):
    game = new_table(people=1, start=False)
    game.client("white").post("/accounts/face/", {"face": "whale"})
    game.do(lobby.choose_colour, "white", "red")
    account = json.loads(text_of(game.client("white").get("/accounts/data.json")))["account"]
    assert (account["face"], account["favourite_colour"]) == ("whale", "red")
    personal_data.delete(User.objects.get())
    assert User.objects.values_list("face", "favourite_colour").get() == (NOBODY, "")


def test_a_big_pot_a_low_card_and_a_showdown_each_get_their_moment(table):
    table.lock(**WORKED_ROUND)
    table.pick(white=1, blue=1, red=4)
    pages = [table.get("white", f"rounds/1/?trick={trick}").text for trick in (2, 6, 10, 11)]
    moments = [re.findall(r'class="moment">([^<]*)', page) for page in pages]
    assert moments == [["Low card wins!"], [], ["Showdown!"], ["Big pot!"]]


def test_a_growing_pot_and_a_change_of_lead_get_theirs(table):
    table.play_round("blue")
    table.lock(white=UP, blue=UP, red=[1, 2, 4, 5, 6, 7, 8, 9, 10, 3])
    table.move_on()
    table.lock(white=UP, blue=UP, red=[1, 2, 4, 5, 6, 7, 8, 9, 10, 3])
    tricks = re.findall(r"(?s)<template data-trick.*?</template>", table.get("white").text)
    moments = ["".join(re.findall(r'class="moment">([^<]*)', trick)) for trick in tricks]
    assert moments[:4] == ["", "The pot grows!", "New leader!", ""]


def test_my_own_seat_is_at_the_bottom_and_the_others_follow_clockwise(new_table):
    game = new_table(people=4)
    game.lock(**dict.fromkeys(game.users, UP))
    page = without_spoilers(game.get("blue").text)
    assert re.findall(r'class="place (\w+)"\s+data-seat="(\w+)"', page) == [
        ("left", "red"),
        ("top", "yellow"),
        ("right", "white"),
        ("bottom", "blue"),
    ]


def test_the_last_rounds_tricks_come_with_the_same_words_about_time_either_way(new_table):
    for orders in (WORKED_ROUND, {"white": UP, "blue": UP, "red": SHIFTED}):
        game = new_table(rounds=1)
        game.lock(**orders)
        game.reveal("blue")
        page = without_spoilers(game.get("white").text)
        assert ("If a showdown follows" in page, "next move" in page) == (True, False)
        assert 'role="timer"' not in page
        assert "until" not in words(game.client("white").get("/")).split()


def test_a_table_at_which_nobody_moved_says_that_the_clock_waits(new_table, clock):
    game = new_table(rounds=1)
    clock.run_out(game)
    assert "the clock waits until someone does" in game.page("white")


def test_watchers_see_who_is_done_and_an_invited_player_is_not_shown_sorting(new_table):
    old = new_table(rounds=1).play_out()
    game = Game(old.do(take_revenge, "white").table.match.code, old.users)
    game.lock(white=UP)
    page = game.get(None, "tv/").text
    states = re.findall(r'class="place [a-z ]* rival ?(done|away|)"[^>]*data-colour="(\w+)"', page)
    assert states == [("away", "blue"), ("away", "red"), ("done", "white")]
    assert ("Everyone is sorting" in page, game.page(None).count("invited")) == (False, 2)


def test_the_tv_is_redrawn_when_a_seat_changes_and_my_table_when_my_face_does(table):
    def stages():
        return [table.headers_of(colour)["X-Viewer"] for colour in (None, "white", "blue")]

    before = stages()
    table.do(lobby.choose_face, "white", next(f for f in Face if f not in table.stored.faces))
    assert [now != then for now, then in zip(stages(), before, strict=True)] == [True, True, False]


def test_a_player_who_is_a_round_behind_at_the_end_is_promised_no_next_move(new_table, clock):
    game = new_table(rounds=3)
    game.play_round()
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.move_on("blue", "red")
    game.lock(blue=UP, red=SHIFTED)
    clock.run_out(game)
    assert "next move" not in game.get("white").text


def test_nobody_is_shown_as_away_to_themselves(table):
    Seat.objects.update(seen_at=None)
    assert [player.is_away for player in table.view("white").players] == [False, True, True]


def test_a_match_of_one_round_has_no_chart_and_no_strip(new_table):
    page = new_table(rounds=1).play_out().get("white").text
    assert ('class="chart"' in page, 'class="strip"' in page) == (False, False)


def test_confetti_falls_on_a_win_as_it_happens_and_never_on_a_defeat(new_table):
    game = new_table(rounds=1).play_out(winner="red")
    pages = [game.get("red", headers=HTMX), game.get("red"), game.get("white", headers=HTMX)]
    assert ["confetti" in page.text for page in pages] == [True, False, False]


def test_the_podium_has_the_winner_in_the_middle(new_table):
    game = new_table(rounds=1)
    game.lock(**WORKED_ROUND)
    game.pick(white=1, blue=1, red=4)
    podium = game.get("white").context["screen"].podium
    assert [(row.player.name, row.rank) for row in podium] == [
        ("Boris", 2),
        ("Rosa", 1),
        ("Wanda", 3),
    ]


def test_a_table_that_the_owner_ends_says_so_even_to_someone_turning_tricks_over(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.move_on("blue")
    leaving.end(table.code)
    for colour in ("white", "blue", None):
        assert "The site’s owner has ended this match." in table.page(colour)


def test_names_and_codes_are_kept_from_page_translators(new_table):
    game = new_table(rounds=3).play_out()
    game = new_table(users=game.users, start=False)
    kept = r'(?s)<(\w+)[^>]*translate="no".*?</\1>'
    for path in ("{}", "{}menu/", "{}tv/", "/history/", "/", "/players/Rosa/"):
        body = game.client("white").get(path.format(game.url)).text.partition("<body")[2]
        rest = re.sub(r"<[^>]*>", " ", re.sub(kept, "", body))
        assert re.findall(f"Wanda|Boris|Rosa|{game.code[:3]}", rest) == [], path


def test_a_full_table_suggests_nobody_to_invite(new_table):
    earlier = new_table()
    game = new_table(users={"white": earlier.users["white"]}, bots=4, start=False)
    assert "Invite Boris" in game.get("white", "invitees/").text
    game.post("white", "add-bot")
    assert "Invite Boris" not in game.get("white", "invitees/").text
