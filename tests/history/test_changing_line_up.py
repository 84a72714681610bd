"""A series goes on while people come and go."""

from tests.game import SHIFTED, UP, member, words


def test_a_series_outlasts_a_changed_setup_and_goes_on_from_its_first_match(new_table, clock):
    first = new_table(rounds=1, pace=0).play_out("red")
    second = first.revenge(in_lobby=True)
    second.post("red", "decline")
    del second.users["red"]
    second.users["yellow"] = member("Sam")
    second.post("blue", "join")
    second.post("yellow", "join", colour="yellow")
    second.post("white", "settings", rounds=3, pace=0)
    second.post("white", "start")
    assert "Wanda leads 1 to 0" in second.play_out("white").page("blue")
    scores = [(seat.user.name, seat.score) for seat in second.stored.seats]
    assert scores == [("Wanda", 165), ("Boris", 0), ("Sam", 0)]

    assert f'href="{first.url}review/"' in first.client("white").get("/history/").text
    assert f'href="{first.url}">Final standings' in first.get("white", "review/").text
    third = first.revenge()
    third.post("white", "settings", rounds=third.match.length, pace=90)
    third.lock(white=SHIFTED)
    clock.wait(days=1)
    for colour, moved in (("blue", "has moved"), ("red", "have moved")):
        assert moved in words(third.client(colour).get("/"))
        third.lock(**{colour: UP})
    third.reveal("red")
    assert "Wanda leads 2 to 1" in third.page("red")
    assert (third.match.length, third.seat("white").score) == (1, 55)
