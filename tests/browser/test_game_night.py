"""A club's evening, from its link to its standings."""

from django.db.models import F
from playwright.sync_api import expect

from games.clubs.models import Club, ClubMatch
from games.clubs.tv.featuring import PODIUM_ON_TV
from games.models import Pace
from tests.browser.person import TV
from tests.browser.remote import Remote
from tests.clubs.group import Group
from tests.game import SHIFTED, UP

# A win brings 100 points, and a tie for the other three places 33. Then come the starting matches.
FORMS = ["51.0"] * 2 + ["49.7"] * 6


def test_a_guest_and_a_tv_follow_an_evening_at_two_tables(visitor, server):
    club = Group("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus")
    Club.objects.update(pace=Pace.NO_CLOCK)
    tv = visitor(size=TV).open(club.url + "tv/")
    expect(tv.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    me = visitor().open(club.url)
    me.fill("Your name", "Hal")
    me.press("Join")
    me.sees("Here now")
    for name in club.users:
        Remote(server, club).open(name)
    tv.sees("Here now 8")

    me.sees("Here now 8")
    me.page.get_by_label("Rounds").select_option("1")
    me.press("Deal 2 tables")
    expect(tv.page.locator(".rival")).to_have_count(4)
    me.lock(SHIFTED)
    for game in club.tables:
        others = {colour: UP for colour, user in game.users.items() if user.name != "Hal"}
        if len(others) == 4:
            game.play_out("white")
        else:
            Remote(server, game).lock(**others)
    me.press("Reveal all")
    me.sees("You win the match!")

    ClubMatch.objects.update(ended_at=F("ended_at") - PODIUM_ON_TV)
    me.press("Back to the club")
    expect(me.table("Season standings").locator("tbody .total")).to_have_text(FORMS)
    tonight = tv.table("Tonight’s standings").locator("tbody .total")
    expect(tonight).to_have_text(FORMS, timeout=60_000)
