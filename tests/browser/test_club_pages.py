"""What needs a browser on a club's evening: pushed regions, and pages that follow a deal."""

from playwright.sync_api import expect

from games.clubs.models import Club
from games.models import Pace
from tests.clubs.group import Group


def test_a_pushed_deal_button_works_and_takes_along_a_lobby_and_its_watcher(visitor, server):
    club = Group("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")
    Club.objects.update(pace=Pace.NO_CLOCK)
    ann, ben = (visitor(club.users[name]).open(club.url).is_connected() for name in ("Ann", "Ben"))
    ben.press("Start a match")
    expect(ann.button("Take a seat")).to_be_visible()
    cy = visitor(club.users["Cy"]).open(club.tables[0].url)
    ann.sees("Here now 3")

    fetches = []
    ann.page.on("request", lambda request: club.url in request.url and fetches.append(request))

    def arrive(name):
        session = club.client(name).cookies["sessionid"].value
        ben.page.context.request.get(club.url, headers={"Cookie": f"sessionid={session}"})

    for name in ("Dee", "Eli", "Fay", "Gus"):
        arrive(name)
    ann.page.get_by_label("Rounds").select_option("3")
    arrive("Hal")
    ann.sees("Here now 8")
    expect(ann.button("Call the others")).to_have_count(0)
    assert fetches == []

    ann.press("Deal 2 tables")
    for name, person in {"Ann": ann, "Ben": ben, "Cy": cy}.items():
        expect(person.cards).to_have_count(10)
        assert person.page.url.endswith(club.table_of(name).url)
    assert [game.match.length for game in club.tables] == [3, 3]
