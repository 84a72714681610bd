"""What needs a browser on a club's evening: pushed regions, and pages that follow a deal."""

from playwright.sync_api import expect

from games.clubs.models import Club
from games.models import Pace
from games.table.actions import lobby
from tests.browser.person import TV
from tests.browser.remote import Remote
from tests.clubs.group import Group
from tests.game import SHIFTED, UP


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
    others = Remote(server, club)
    for name in ("Dee", "Eli", "Fay", "Gus"):
        others.open(name)
    ann.page.get_by_label("Rounds").select_option("3")
    ann.page.get_by_label("Turn over together").check()
    others.open("Hal")
    ann.sees("Here now 8")
    expect(ann.button("Call the others")).to_have_count(0)
    assert fetches == []

    ann.press("Deal 2 tables")
    for name, person in {"Ann": ann, "Ben": ben, "Cy": cy}.items():
        expect(person.cards).to_have_count(10)
        assert person.page.url.endswith(club.table_of(name).url)
    assert [(game.match.length, game.match.together) for game in club.tables] == [(3, True)] * 2


def test_a_clubs_tv_goes_to_the_table_that_turns_and_follows_it_with_no_request(visitor, server):
    club = Group("Ann", "Ben", "Cy", "Dee", "Eli", "Fay")
    _first, game = club.sit("Ann", "Ben", "Cy"), club.sit("Dee", "Eli", "Fay")
    game.do(lobby.change_settings, "white", 3, 0, False)
    game.lock(blue=UP, yellow=UP)
    players = Remote(server, game)
    tv, requests = visitor(size=TV).open(club.url + "tv/").is_connected(), []
    featured = tv.page.locator(".glance[aria-current]")
    expect(featured).to_contain_text("Ann")
    tv.page.on("request", lambda request: requests.append(request.url))

    players.lock(white=SHIFTED)
    expect(featured).to_contain_text("turning over", timeout=20_000)
    players.reveal("white", up_to=1)
    tv.sees("Dee takes 1 point.")
    expect(featured.locator(".leads")).to_have_text("Dee 1")
    players.reveal("white")
    expect(tv.table("Round 1 results")).to_be_visible()
    assert [url for url in requests if "/static/" not in url] == []
    for colour in game.users:
        players.reveal(colour)
        players.post(colour, "next", round=1)
    expect(tv.page.get_by_role("heading", name="Round 2")).to_be_visible()


def test_a_clubs_tv_shows_what_it_has_to_fetch_such_as_seats_and_the_start(visitor, server):
    club = Group("Ann")
    club.post("Ann", "start")
    (game,) = club.tables
    tv = visitor(size=TV).open(club.url + "tv/").is_connected()
    tv.sees("5 free seats")
    for _ in range(2):
        Remote(server, game).post("white", "add-bot")
    tv.sees("3 free seats")

    game.do(lobby.change_settings, "white", 1, 0, False)
    Remote(server, game).post("white", "start")
    tv.sees("Time to sort")


def test_removing_a_member_asks_first(visitor):
    club = Group("Ann", "Ben")
    ann, asked = visitor(club.users["Ann"]).open(club.url + "members/"), []
    ann.page.on("dialog", lambda dialog: asked.append(dialog.message))
    ann.press("Remove Ben")
    ann.sees("the club has a new link")
    assert ["Ben" in question and "new link" in question for question in asked] == [True]
