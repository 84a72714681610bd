from playwright.sync_api import expect

from tests.clubs.group import Group


def test_an_organiser_starts_a_league_and_a_live_deal_brings_an_open_page_to_its_table(visitor):
    club = Group("Ann", "Ben", "Cy")
    ann, ben = (visitor(club.users[name]).open(club.url) for name in ("Ann", "Ben"))
    ann.press("Start a league")
    ann.page.get_by_label("League name").fill("Winter league")
    ann.page.get_by_label("How often").select_option(label="At game nights")
    ann.press("Start the league")
    ben.press("Winter league")
    expect(ben.table("League table")).to_be_visible()
    ann.press("Deal it live")
    for person in (ann, ben):
        expect(person.page.get_by_role("list", name="Your cards")).to_be_visible()
