"""A club's evening, from its link to its standings."""

from collections import Counter
from urllib.parse import urlsplit

import pytest
from django.db.models import F
from django.test import Client
from playwright.sync_api import expect

from games.clubs.models import Club, ClubMatch
from games.clubs.tv.featuring import PODIUM_ON_TV
from games.models import Pace
from tests.browser.person import TV
from tests.game import UP, words

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")
# Four hands that take 28, 10, 9 and 8 points from each other, and what the club gives for that.
HANDS = [UP[turn:] + UP[:turn] for turn in (3, 0, 1, 2)]
POINTS = (100, 67, 33, 0)
A_SECOND_PASSES = """() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 1000;
}"""


def tables_of(people):
    """Who sits with whom, by their pages' addresses."""
    tables = {}
    for name, person in people.items():
        expect(person.cards).to_have_count(10)
        tables.setdefault(person.page.url, []).append(name)
    assert [len(table) for table in tables.values()] == [4, 4]
    return list(tables.values())


def lock(people, table):
    for name, hand in zip(table, HANDS, strict=True):
        people[name].lock(hand)
    return Counter(dict(zip(table, POINTS, strict=True)))


def turned(person):
    """Ten, once the stack is gone."""
    return person.page.evaluate(
        "document.querySelector('#stack') ? +document.querySelector('#trick').dataset.number : 10"
    )


def tap_up_to(person, trick):
    """A tap just after another's means the same trick, so a second passes before each."""

    def tap():
        person.page.evaluate(A_SECOND_PASSES)
        person.page.evaluate(
            f"document.querySelector('#trick')?.dataset.number < {trick}"
            " && document.querySelector('#stack button')?.click()"
        )
        return turned(person) >= trick

    person.until(tap)


def standings(person, caption):
    rows = person.table(caption).locator("tbody tr")
    expect(rows).to_have_count(8)
    names, points = (rows.locator(part).all_inner_texts() for part in ("bdi", ".total"))
    return dict(zip(names, map(float, points), strict=True))


def forms(points, matches):
    """After matches of one round."""
    exact = {name: (total + 2500) / (matches + 50) for name, total in points.items()}
    return pytest.approx(exact, abs=0.051)


def test_eight_guests_and_a_tv_play_at_two_tables_mix_and_are_back_a_week_later(
    visitor, server, request
):
    people = {name: visitor() for name in NAMES}
    ann = people["Ann"].open("/clubs/new/")
    ann.fill("Club name", "Thursdays")
    ann.fill("Your name", "Ann")
    ann.press("Create club")
    link = urlsplit(ann.shared_link).path
    Club.objects.update(pace=Pace.NO_CLOCK)  # nine browsers on one machine take their time
    tv = visitor(size=TV).open(link + "tv/")
    expect(tv.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    for name in NAMES[1:]:
        people[name].open(link).fill("Your name", name)
        people[name].press("Join")
        people[name].sees("Here now")
    tv.sees("Here now 8")

    ann.page.get_by_label("Rounds").select_option("1")
    ann.press("Deal 2 tables")
    first = tables_of(people)
    expect(tv.page.locator(".rival")).to_have_count(4)
    expected = Counter()
    for table in first:
        expected.update(lock(people, table))
    for person in people.values():
        person.press("Reveal all")
        expect(person.table("Final standings")).to_be_visible()

    ann.press("Back to the club")
    assert standings(ann, "Season standings") == forms(expected, 1)
    ann.page.get_by_label("Turn over together").check()
    ann.press("Deal 2 tables")
    second = tables_of(people)
    assert [len({*old} & {*new}) for old in first for new in second] == [2, 2, 2, 2]
    for table in second:
        expected.update(lock(people, table))
        for name in table:  # before that, `turned` would take the missing stack for the end
            expect(people[name].button("Reveal next")).to_be_visible()
        if table is second[0]:
            tap_up_to(people[table[0]], 2)
            server.kill()
            try:
                people[table[1]].sees("Reconnecting…")
            finally:
                server.start()
        for trick in range(3, 11):
            tap_up_to(people[table[trick % 2]], trick)
        for name in table:  # two of whom have never tapped
            expect(people[name].table("Final standings")).to_be_visible()

    ann.press("Back to the club")
    assert standings(ann, "Season standings") == forms(expected, 2)
    assert expected.total() == 4 * 200
    ClubMatch.objects.update(ended_at=F("ended_at") - PODIUM_ON_TV)
    expect(tv.table("Tonight’s standings")).to_contain_text("of 2", timeout=60_000)
    assert standings(tv, "Tonight’s standings") == forms(expected, 2)

    cookies = {name: person.page.context.cookies() for name, person in people.items()}
    request.getfixturevalue("clock").jump(weeks=1)
    for name, kept in cookies.items():
        client = Client()
        client.cookies.load({cookie["name"]: cookie["value"] for cookie in kept})
        response = client.get(link, {"scores": "all"})
        assert response.context["user"].name == name
        rows = response.context["regions"]["leaders"].rows
        assert {row.user.name: float(row.score) for row in rows} == forms(expected, 2)
        assert "No results yet." in words(client.get(link, {"scores": "tonight"}))
