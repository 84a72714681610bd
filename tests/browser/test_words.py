"""Names fit, what is typed stays, and nothing final takes one tap."""

from playwright.sync_api import expect

from tests.browser.person import DESKTOP, SMALL_PHONE, resize
from tests.game import SHIFTED, UP, member

# For each rival: the name, or if that does not fit, the ending that shows after its start.
SHOWN = """() => [...document.querySelectorAll(".rivals .name")].map((name) => {
    const cutForm = name.querySelector("i");
    if (cutForm?.offsetWidth) return `…${cutForm.dataset.ending}`;
    return name.scrollWidth > name.clientWidth ? "…" : name.textContent;
})"""


def test_names_are_cut_only_where_room_runs_out_and_still_differ(new_table, seated):
    names = ["Ann", "Alexander Lee", "Alexander Poe", "Bartholomew", "Ben", "Zoë"]
    colours = ["white", "blue", "yellow", "purple", "red", "green"]
    game = new_table(users=dict(zip(colours, map(member, names), strict=True)))
    page = seated(game, "white", size=DESKTOP).page
    assert page.evaluate(SHOWN) == names[1:]
    resize(page, *SMALL_PHONE)
    assert page.evaluate(SHOWN) == ["…Lee", "…Poe", "…", "Ben", "Zoë"]


def test_a_watcher_without_a_socket_follows_the_match_and_keeps_a_half_typed_name(
    new_table, visitor
):
    game, kim = new_table(rounds=1), visitor().block_sockets()
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.reveal("blue", up_to=8)
    kim.page.clock.install()
    kim.open(game.url).sees("Trick 8 of 10")
    kim.fill("Your name", "Ki")
    game.reveal("white", up_to=9)
    kim.hurry_until(kim.page.locator("#subtitle", has_text="Trick 9 of 10").is_visible)
    game.move_on()
    kim.hurry_until(kim.table("Final standings").is_visible)
    kim.page.keyboard.type("m")
    expect(kim.page.get_by_label("Your name")).to_have_value("Kim")
    kim.page.reload()
    expect(kim.page.get_by_label("Your name")).to_have_value("Kim")
    kim.press("I’m next")
    expect(kim.button("Let others go first")).to_be_visible()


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


def test_a_menu_opened_by_its_address_also_asks_before_removing(table, visitor):
    wanda = visitor(table.users["white"]).open(table.url + "menu/")
    wanda.page.evaluate("() => { window.confirm = (question) => !(window.asked = question) }")
    wanda.press("Remove Boris")
    assert wanda.page.evaluate("asked").startswith("Remove Boris from this match?")
    assert table.seat("blue").is_held
