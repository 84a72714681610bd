"""Names fit, what is typed stays, and what is said is shown whole."""

from playwright.sync_api import expect

from accounts.models import User
from games.table.actions import bench, hosting
from tests.browser.person import DESKTOP, SMALL_PHONE, resize
from tests.game import SHIFTED, UP, member

# For each rival: the name, or if that does not fit, the ending that shows after its start.
SHOWN = """() => [...document.querySelectorAll(".rivals .name")].map((name) => {
    const cutForm = name.querySelector("i");
    if (cutForm?.offsetWidth) return `…${cutForm.dataset.ending}`;
    return name.scrollWidth > name.clientWidth ? "…" : name.textContent;
})"""


def fetch_news(person):
    """What a test does directly is pushed to nobody."""
    person.page.evaluate("document.dispatchEvent(new CustomEvent('socket:fetch'))")


def test_names_are_cut_only_where_room_runs_out_and_still_differ(new_table, seated):
    names = ["Ann", "Alexander Lee", "Alexander Poe", "Bartholomew", "Ben", "Zoë"]
    colours = ["white", "blue", "yellow", "purple", "red", "green"]
    game = new_table(users=dict(zip(colours, map(member, names), strict=True)))
    page = seated(game, "white", size=DESKTOP).page
    assert page.evaluate(SHOWN) == names[1:]
    resize(page, *SMALL_PHONE)
    assert page.evaluate(SHOWN) == ["…Lee", "…Poe", "…", "Ben", "Zoë"]


def test_a_watchers_half_typed_name_outlives_each_screen_and_a_reload(new_table, visitor):
    game = new_table(rounds=1)
    kim = visitor().open(game.url).is_connected()
    kim.fill("Your name", "Ki")
    game.play_out()
    fetch_news(kim)
    expect(kim.table("Final standings")).to_be_visible()
    kim.page.keyboard.type("m")
    expect(kim.page.get_by_label("Your name")).to_have_value("Kim")
    kim.page.reload()
    expect(kim.page.get_by_label("Your name")).to_have_value("Kim")


def test_what_i_type_outlives_the_line_before_it_and_the_closing_of_the_sheet(table, seated):
    wanda, held = seated(table, "white"), []
    line = wanda.page.get_by_label("Your line")
    wanda.page.route("**/say/", lambda route: held.append(route))
    wanda.press("Table talk")
    line.fill("One")
    line.press("Enter")
    wanda.until(lambda: held)
    wanda.page.keyboard.type("Two")
    held[0].continue_()
    expect(wanda.page.get_by_role("log")).to_contain_text("One")
    expect(line).to_have_value("Two")
    wanda.page.get_by_role("dialog").get_by_role("button", name="Ha!").click()
    expect(line).to_have_count(0)
    wanda.press("Table talk")
    expect(line).to_have_value("Two")


def test_the_reactions_come_back_with_talk_while_i_turn_tricks_over(table, seated):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    boris = seated(table, "blue")
    for is_on in (False, True):
        table.do(hosting.switch_talk, "white", on=is_on)
        fetch_news(boris)
        expect(boris.button("Ouch!")).to_be_visible(visible=is_on)


def test_a_menu_opened_by_its_address_also_asks_before_removing(table, visitor):
    wanda = visitor(table.users["white"]).open(table.url + "menu/")
    wanda.page.evaluate("() => { window.confirm = (question) => !(window.asked = question) }")
    wanda.press("Remove Boris")
    assert wanda.page.evaluate("asked").startswith("Remove Boris from this match?")
    assert table.seat("blue").is_held


def test_a_line_is_cut_between_characters_and_isolated_from_its_authors_name(
    table, seated, visitor
):
    family, sarah = "👩‍👩‍👧", User.objects.create_guest("שרה")
    bench.sit_down(table.code, sarah, is_next=False)
    wanda, watcher = seated(table, "white"), visitor(sarah).open(table.url)
    expect(wanda.page.locator("#talk-lines ol")).to_be_attached()
    watcher.press("Table talk")
    watcher.fill("Your line", "1" * 47 + family * 2)
    watcher.press("Send")
    expect(wanda.page.locator("#notice")).to_have_text(f"\u2068שרה\u2069: {'1' * 47}{family}…")
