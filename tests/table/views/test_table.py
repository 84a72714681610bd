import re

import pytest

from accounts.models import User
from games.table.actions import hosting
from games.table.urls import at_a_table
from tests.game import DOWN, SHIFTED, UP, WORKED_ROUND, everything_stored, queries, words

HTMX = {"HX-Request": "true"}


def test_a_malformed_hand_is_refused_with_the_cause_and_the_draft_is_kept(table):
    table.post("white", "draft", round=1, cards=",".join(map(str, DOWN)), time=1)
    before = everything_stored()
    for cards, cause in {
        "1,2,3,4,5,6,7,8,9,9": "Card 9 is in the hand more than once.",
        "1,2,3,4,5,6,7,8,9": "A hand has 10 cards, but this one has 9.",
        "1,2,3,4,5,6,7,8,9,11": "“11” is not a card.",
        "one,two": "“one” is not a card.",
        "1,2,3,4,5,6,7,8,9,²": "“²” is not a card.",
        "": "this one has 0",
    }.items():
        response = table.post("white", "lock", round=1, cards=cards)
        assert (response.status_code, everything_stored()) == (422, before), cards
        assert cause in words(response)
        assert "Slot 1: card 10" in response.text


def test_a_showdown_without_a_pick_is_refused_with_the_cause(table):
    table.lock(**WORKED_ROUND)
    table.reveal()
    assert "Pick one card" in words(table.post("white", "lock", round=1, showdown=1, cards=""))


def test_a_move_works_without_scripts(table):
    response = table.client("white").post(
        table.url + "lock/", {"round": 1, "cards": " ".join(map(str, UP))}, follow=True
    )
    assert "Your cards are locked. Waiting for Boris Rosa" in words(response)


def test_every_address_of_a_table_opens_as_a_whole_page(table):
    table.play_round()
    for route in (each for each in at_a_table if each.name != "lines"):  # no link leads there
        path = str(route.pattern).replace("<int:number>", "1")
        response = table.get("white", path, follow=True)
        assert (response.status_code, response.text.lstrip()[:15]) == (200, "<!DOCTYPE html>"), path
        assert response["Cache-Control"] == "no-store"


def test_a_refresh_leaves_the_hand_alone_and_swaps_only_live_regions(table):
    headers = table.headers_of("white")
    assert "Slot" not in table.get("white", headers=headers).text
    table.do(hosting.pause, "white")
    response = table.get("white", headers=headers)
    assert response["HX-Reswap"] == "none"
    assert 'id="clock" hx-swap-oob' in response.text
    assert "Paused" in words(response)


@pytest.mark.parametrize(
    ("cards", "sentence"),
    [
        ((4, 9, 6), "Boris takes 1 point. The 9 is the highest card."),
        ((10, 10, 1), "Rosa takes 1 point. The 10s cancel; the 1 is the only card left."),
        (
            (7, 10, 10, 3, 3, 2),
            "You take 1 point. The 10s and the 3s cancel; the 7 is the highest left.",
        ),
        (
            (8, 8, 5, 5, 1, 1),
            "Nobody wins. The 8s, the 5s and the 1s cancel; the score card goes into the pot.",
        ),
    ],
)
def test_one_sentence_says_why(new_table, cards, sentence):
    game = new_table(people=len(cards))
    game.lock(
        **{
            c: [card, *(n for n in UP if n != card)]
            for c, card in zip(game.users, cards, strict=True)
        }
    )
    assert sentence in words(game.post("white", "reveal", round=1, up_to=1))


def test_the_results_show_every_card_and_score_with_the_sums(table):
    table.lock(**WORKED_ROUND)
    table.pick(white=10, blue=10, red=10)
    table.pick(white=10, blue=10, red=4)
    page = table.page("white")
    assert "S2 Showdown 2 10 10 4 +19" in page
    assert "5 5 5 5 6 6 6 7 +11 7 7 8 +7 6" in page
    assert "Round 0 22 33 Total 0 22 33" in page


def test_while_sorting_each_slot_shows_what_one_rival_played_there(table):
    table.play_round(winner="red")
    slots = table.get("white").context["screen"].slots
    assert [slot.scouted for slot in slots] == SHIFTED  # the leader's
    assert "Rosa, last round." in table.page("white")
    assert table.page("white", "seats/").count("Every order in this match") == 3
    assert (
        "Every order in this match Round 1 2 3 4 5 6 7 8 9 10 R1 2 3 4 5 6 7 8 9 10 1 "
        in table.page("white", "seats/red/")
    )


def test_one_swap_away_is_said_only_when_a_swap_helps(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.reveal()
    # The 10 in slot 8 wins 8. The 8 in slot 10 leaves blue's 10 standing.
    # The 10 in slot 9 would cancel red's there, and give it to blue.
    assert "Swapping slots 8 and 10 would have won you 8 more points." in table.page("white")
    assert "Swapping slots" not in table.page("red")


def test_a_finished_round_replays_trick_by_trick(table):
    table.lock(**WORKED_ROUND)
    table.pick(white=1, blue=1, red=4)
    assert "Rosa takes 11 points." in table.page("white", "rounds/1/?trick=6")
    assert "Rosa takes 19 points." in table.page("white", "rounds/1/?trick=11")
    assert "Round 1 results" in table.page("white", "rounds/1/?trick=12")


def test_the_story_of_a_worked_match(new_table):
    game = new_table(rounds=3)
    game.lock(**WORKED_ROUND)
    game.pick(white=1, blue=1, red=4)
    game.move_on()
    game.play_out(winner="white")
    story = game.get("white").context["screen"].story
    assert story.chart.rows == [(0, 22, 33), (55, 22, 33), (110, 22, 33)]
    # Up to 150 points in a height of 120, and three rounds in a width of 240.
    assert story.chart.lines[0].points == "36,132 116,132 196,88 276,44"
    assert [(title.name, title.player.name, title.earned_by) for title in story.titles] == [
        ("Biggest pot", "Rosa", "19 points in one go"),
        # In rounds 2 and 3, white's 1 was the only card left in trick 10.
        ("Lowest winning card", "Wanda", "10 points with the 1"),
        # Six tricks and the showdown of the worked round, and all twenty after it. Red lost 26.
        ("Most cancelled", "Boris", "27 cards knocked out"),
    ]


def test_hints_appear_once(table):
    assert "Each gold number" in table.page("white")
    table.post("white", "lock", round=1, cards=",".join(map(str, UP)))
    table.lock(**WORKED_ROUND)
    tricks = re.findall(r"(?s)<template data-trick.*?</template>", table.get("white").text)
    assert [n + 1 for n, text in enumerate(tricks) if "That starts a pot" in text] == [1, 5, 9]
    table.post("white", "cursor", round=1, up_to=1, hints="pot")
    assert 'data-hints="pot slots"' in table.get("white").text  # so the page leaves those out
    table.reveal("white")
    assert "Any card will do" in table.page("white")
    table.post("white", "lock", round=1, showdown=1, cards="5")
    table.pick(blue=5, red=5)
    assert "Any card will do" not in table.page("white")
    table.pick(white=1, blue=2, red=3)
    table.move_on()
    assert "Each gold number" not in table.page("white")


def test_the_tv_follows_the_table_into_its_revenge(new_table):
    game = new_table(rounds=1).play_out()
    assert "Final standings" in game.page(None, "tv/")
    revenge = game.revenge("red")
    assert "Rosa wants revenge! Press “Revenge”. Wanda invited Boris invited Rosa is in" in (
        game.page(None, "tv/")
    )
    revenge.lock(red=UP)
    assert game.get(None, "tv/")["Location"] == f"{revenge.url}tv/"


def test_the_tv_calls_the_places_from_last_to_first_and_shared_ones_together(new_table):
    screen = new_table(rounds=1).play_out().get(None, "tv/").context["screen"]
    assert [(row.rank, call) for row, call in screen.calls] == [(1, 1), (2, 0), (2, 0)]


# Each counts the session and its user, and the savepoints that stand in for a transaction here.
MOST_QUERIES = {"page": 6, "draft": 6, "lock": 14, "tricks": 6, "cursor": 11, "next": 13}
MOST_QUERIES |= {"standings": 11, "sheet": 6}


@pytest.mark.parametrize(("people", "rounds_played"), [(3, 1), (6, 8)])
def test_a_tables_queries_have_a_ceiling_whatever_the_seats_and_rounds(
    new_table, people, rounds_played
):
    game, cards = new_table(people=people), ",".join(map(str, UP))
    for _ in range(rounds_played):
        game.play_round()
    User.objects.update(hints_seen=["slots"])
    me, number = game.client("white"), rounds_played + 1

    def post(action, **data):
        told = game.headers_of("white")
        data |= {"round": number}
        return queries(lambda: me.post(f"{game.url}{action}/", data, headers=told))

    found = {"page": queries(lambda: game.get("white"))}
    found["draft"] = post("draft", cards=cards, time=1)
    found["lock"] = post("lock", cards=cards)
    game.lock(**{colour: SHIFTED if colour == "red" else UP for colour in game.users})
    found["tricks"] = queries(lambda: game.get("white", headers=HTMX))
    found["cursor"] = post("cursor", up_to=10)
    found["next"] = post("next")
    game.move_on(*list(game.users)[1:])
    game.play_out()
    found["standings"] = queries(lambda: game.get("white"))
    found["sheet"] = queries(lambda: game.get("white", "rounds/1/"))
    assert {name: count for name, count in found.items() if count > MOST_QUERIES[name]} == {}


def test_a_page_of_another_release_has_its_move_made_and_is_then_reloaded(table):
    page = table.get("white").text
    release = re.search(r'name="release" content="(\w+)"', page)[1]
    assert "HX-Refresh" not in table.get("white", headers=HTMX | {"X-Release": release})
    move, older = {"round": 1, "cards": ",".join(map(str, UP))}, HTMX | {"X-Release": "older"}
    response = table.client("white").post(table.url + "lock/", move, headers=older)
    assert (response["HX-Refresh"], table.cards("white")) == ("true", UP)


def test_the_results_explain_a_pot_and_the_standings_say_where_i_came(new_table):
    game = new_table(rounds=1)
    game.lock(**WORKED_ROUND)
    game.pick(white=1, blue=1, red=4)
    assert game.get("blue").text.count("unclaimed") == 4  # tricks 1, 5, 9 and 10
    assert "You came second, with 22 points." in game.page("blue")
    assert "You came" not in game.page("red")
