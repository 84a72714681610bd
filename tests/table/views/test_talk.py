import html
import json
import re

import pytest

from accounts import personal_data
from games.models import ChatMessage, Match
from games.table.actions import bench, talk
from tests.game import SHIFTED, UP, everything_stored, member, text_of, words


def heard(game, colour, **query):
    markup = text_of(game.get(colour, "lines/", data=query))
    return [html.unescape(text) for text in re.findall(r'class="text">([^<]*)<', markup)]


def add_watcher(game, name, *, on_the_bench):
    game.users[name] = member(name)
    if on_the_bench:
        game.do(bench.sit_down, name, is_next=False)


def test_a_line_is_plain_text_on_one_line_and_is_kept_with_the_match(table, clock):
    table.post("white", "say", text=" <b>Hi</b>\n\u202ethere ")
    clock.jump(days=3)
    assert heard(table, "blue") == ["<b>Hi</b> there"]
    assert "&lt;b&gt;Hi" in text_of(table.get("blue", "talk/"))


@pytest.mark.parametrize(("text", "kept"), [("🦊" * 200, 1), ("x" * 201, 0), (" \u202e", 0)])
def test_a_line_has_between_one_and_two_hundred_characters(table, text, kept):
    table.post("white", "say", text=text)
    assert ChatMessage.objects.count() == kept


def test_a_line_shows_once_its_reader_has_reached_the_trick(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.post("white", "say", text="No!", at=3)
    assert (heard(table, "white"), heard(table, "blue", at=2)) == (["No!"], [])
    assert "No!" not in table.page("blue", "talk/")
    assert heard(table, "blue", at=3) == ["No!"]
    table.move_on("white")
    table.post("white", "say", text="Next", at=0)
    assert heard(table, "blue", at=9) == ["No!"]


def test_strangers_with_the_link_neither_read_nor_write(table):
    add_watcher(table, "Kim", on_the_bench=False)
    table.post("white", "say", text="Among friends")
    for stranger in ("Kim", None):
        for path in ("", "tv/", "lines/", "talk/", "menu/"):
            assert "Among friends" not in text_of(table.get(stranger, path))
        table.post(stranger, "say", text="Let me in")
        assert table.post(stranger, "react", reaction="ha").status_code != 204
    assert heard(table, "blue") == ["Among friends"]


def test_the_bench_talks_and_reads_what_was_said_since_it_sat_down(table, clock):
    table.post("white", "say", text="Before")
    clock.jump(seconds=1)
    add_watcher(table, "Kim", on_the_bench=True)
    table.post("Kim", "say", text="Hello")
    table.post("white", "say", text="After")
    assert heard(table, "Kim") == ["Hello", "After"]
    assert heard(table, "blue") == ["Before", "Hello", "After"]
    clock.jump(seconds=1)
    add_watcher(table, "Kimberly", on_the_bench=False)
    table.users["Kim"].kind = "guest"
    table.users["Kim"].save()
    personal_data.merge(table.users["Kim"], table.users["Kimberly"])
    assert heard(table, "Kimberly") == ["Hello", "After"]


def test_a_removed_player_reads_no_more(table):
    table.post("white", "remove", seat=table.seat("blue").pk)
    table.post("white", "say", text="At last")
    assert "At last" not in text_of(table.get("blue", "lines/"))


def test_muting_hides_someone_from_me_alone_until_i_change_my_mind(table):
    table.post("white", "say", text="Boo")
    table.post("blue", "mute", mute=table.users["white"].pk)
    assert (heard(table, "blue"), heard(table, "red")) == ([], ["Boo"])
    table.post("blue", "mute", unmute=table.users["white"].pk)
    assert heard(table, "blue") == ["Boo"]


def test_someone_who_spoke_and_went_can_be_muted_and_heard_again(table):
    add_watcher(table, "Kim", on_the_bench=True)
    table.post("Kim", "say", text="Boo")
    table.post("Kim", "leave")
    table.post("blue", "mute", mute=table.users["Kim"].pk)
    assert heard(table, "blue") == []
    assert "Hear Kim again" in table.page("blue", "talk/")


def test_only_the_host_switches_talk_off_and_on(table):
    table.post("blue", "switch-talk")
    table.post("red", "say", text="Still on")
    table.post("white", "switch-talk")
    assert "switched talk off" in words(table.post("red", "say", text="Off"))
    assert "switched talk off" in words(table.post("red", "react", reaction="ha"))
    assert heard(table, "blue") == []
    table.post("white", "switch-talk", on=1)
    assert heard(table, "blue") == ["Still on"]


def test_a_page_that_is_turning_tricks_over_learns_that_talk_is_off(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    headers = table.headers_of("blue")
    table.post("white", "switch-talk")
    update = table.get("blue", headers=headers)
    assert (update.status_code, "Table talk" in words(update)) == (200, False)


def test_lines_are_in_their_authors_download_and_go_with_their_account(table):
    table.post("blue", "say", text="Mine")
    table.post("red", "say", text="Hers")
    download = json.loads(text_of(table.client("blue").get("/accounts/data.json")))
    assert [(line["match"], line["text"]) for line in download["lines"]] == [(table.code, "Mine")]
    personal_data.delete(table.users["blue"])
    assert list(ChatMessage.objects.values_list("text", flat=True)) == ["Hers"]


def test_a_person_writes_twenty_lines_a_minute_and_a_match_holds_two_thousand(table, clock):
    for number in range(21):
        last = table.post("white", "say", text=str(number))
    assert ("writing very fast" in words(last), ChatMessage.objects.count()) == (True, 20)
    clock.jump(minutes=1)
    Match.objects.update(lines_said=talk.MOST_LINES - 1)
    assert table.post("white", "say", text="One more").status_code == 204
    assert "2000 lines" in words(table.post("blue", "say", text="And mine"))


def test_a_person_reacts_eight_times_in_ten_seconds_and_nothing_is_stored(table, clock):
    def react():
        return table.post("white", "react", reaction="ha").status_code == 204

    before = everything_stored()
    assert [react() for _ in range(9)] == [True] * 8 + [False]
    clock.jump(seconds=11)
    assert (react(), everything_stored()) == (True, before)
