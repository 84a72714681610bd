"""Reactions, table talk, and tricks that are turned over together."""

from playwright.sync_api import expect

from accounts.models import User
from games.table.actions import lobby
from tests.accounts.signing_in import PASSWORD
from tests.browser.person import TV
from tests.game import SHIFTED, UP


def bubbles(person):
    return person.page.locator(".bubble")


def count_heard(person, kind):
    return sum(f'"{kind}"' in frame for frame in person.heard)


def say(person, text):
    person.fill("Your line", text)
    person.press("Send")
    expect(person.page.get_by_role("log")).to_contain_text(text)


def test_a_reaction_shows_at_its_senders_face_in_my_language_once_i_am_as_far(
    new_table, seated, visitor
):
    game = new_table(pace=0)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    wanda, boris = seated(game, "white"), seated(game, "blue", locale="de-DE")
    tv = visitor(size=TV).open(game.url + "tv/").is_connected()
    wanda.tap(1)
    wanda.press("Ouch!")
    expect(bubbles(tv)).to_have_text("Ouch!")
    boris.until(lambda: count_heard(boris, "reacted"))
    assert bubbles(boris).count() == 0

    boris.page.locator("#stack button").click()
    expect(bubbles(boris)).to_have_text("Autsch!")
    bubble = bubbles(boris).bounding_box()
    face = boris.page.locator("#table .face.white:visible").first.bounding_box()
    assert -bubble["width"] < bubble["x"] - face["x"] < face["width"]
    assert abs(bubble["y"] - face["y"]) < bubble["height"]


def test_a_line_waits_for_its_trick_and_leaves_what_i_am_typing_alone(new_table, seated):
    game = new_table(pace=0)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    wanda, boris = seated(game, "white"), seated(game, "blue")
    wanda.tap(2)
    wanda.press("Table talk")
    say(wanda, "<b>Not again</b>")
    boris.tap(1)
    boris.press("Table talk")
    boris.sees("Nobody has said anything yet.")
    boris.page.keyboard.press("Escape")
    boris.tap(1)
    expect(bubbles(boris)).to_have_text("<b>Not again</b>")

    boris.page.locator("#talk").click()
    boris.fill("Your line", "Half a")
    say(wanda, "Well?")
    seated(game, "red").press("Reveal all")
    expect(boris.page.get_by_role("log")).to_contain_text("Well?")
    boris.page.keyboard.type(" thought")
    expect(boris.page.get_by_label("Your line")).to_have_value("Half a thought")

    boris.press("Mute Wanda")
    expect(boris.button("Hear Wanda again")).to_be_visible()
    boris.sees("You don’t see what muted people write.")
    expect(boris.page.get_by_label("Your line")).to_have_value("Half a thought")
    boris.page.keyboard.press("Escape")
    expect(bubbles(boris)).to_have_count(0)
    wanda.page.get_by_role("dialog").get_by_role("button", name="Ha!").click()
    boris.until(lambda: count_heard(boris, "reacted"))
    assert bubbles(boris).count() == 0

    wanda.press("Menu")
    wanda.press("Switch talk off")
    expect(boris.page.locator("#talk, .reactions")).to_have_count(0)


def test_someone_who_began_alone_with_bots_hears_a_friend_on_the_bench(new_table, seated, visitor):
    game = new_table(people=1, bots=5)
    wanda, kim = seated(game, "white"), visitor().open(game.url)
    kim.fill("Your name", "Kim")
    kim.press("I’m next")
    kim.press("Table talk")
    say(kim, "Hello")
    expect(wanda.page.locator("#talk .badge")).to_have_text("1")
    kim.page.get_by_role("dialog").get_by_role("button", name="Nice!").click()
    wanda.sees("Kim: Nice!")


def test_two_taps_at_once_turn_one_trick_on_every_screen(new_table, seated, visitor):
    game = new_table(start=False)
    game.do(lobby.change_settings, "white", 10, 0, True)
    game.do(lobby.start, "white")
    people = [seated(game, colour) for colour in game.users]
    tv = visitor(size=TV).open(game.url + "tv/").is_connected()
    for person, order in zip(people, (UP, UP, SHIFTED), strict=True):
        person.lock(order)
    for person in people:
        expect(person.button("Reveal next")).to_be_visible()
    for person in people[:2]:
        # Each taps the moment that the other's tap arrives, which is the latest "at once" can be.
        person.page.evaluate(
            """document.addEventListener("socket:you-turned", () => {
                window.before ??= document.querySelector("#trick").dataset.number;
                document.querySelector("#stack button").click();
                window.after ??= document.querySelector("#trick").dataset.number;
            }, { once: true })"""
        )
    people[0].tap(1)
    for person in people[:2]:
        person.until(lambda page=person.page: page.evaluate("window.after"))
        assert person.page.evaluate("after") == person.page.evaluate("before")
    for person in (people[2], tv):
        expect(person.page.locator("#subtitle")).to_contain_text("of 10")
        expect(person.page.locator("#trick")).not_to_have_attribute("data-number", "0")


def test_a_line_keeps_clear_of_the_clock(new_table, seated):
    game = new_table(people=6)
    wanda, boris = seated(game, "white"), seated(game, "blue")
    wanda.press("Table talk")
    say(wanda, "Who else is playing the ten on the last trick? Not me, surely")
    bubble, clock = bubbles(boris).bounding_box(), boris.page.locator("#clock").bounding_box()
    assert bubble["y"] > clock["y"] + clock["height"]


def test_a_line_is_reported_in_two_taps_and_the_owners_decisions_reach_open_pages(
    new_table, seated, visitor
):
    game = new_table(pace=0)
    wanda, boris, rosa = (seated(game, colour) for colour in game.users)
    for person in (wanda, boris, rosa):
        person.press("Table talk")
    say(rosa, "Oafs")
    boris.page.once("dialog", lambda question: question.accept())
    boris.press("Report this line by Rosa")
    boris.sees("Rosa is reported and muted")
    expect(boris.button("Hear Rosa again")).to_be_visible()
    expect(wanda.page.get_by_role("log")).to_contain_text("Oafs")

    olga = visitor(User.objects.create_superuser("Olga", password=PASSWORD)).open("/desk/")
    olga.fill("Password", PASSWORD)
    olga.press("Continue")
    olga.page.get_by_text("see the lines").click()
    olga.press("Remove the line")
    expect(wanda.page.get_by_role("log")).not_to_contain_text("Oafs")
    olga.press("A week")
    expect(rosa.page.locator("#notice")).to_contain_text("has silenced you until")
    olga.press("Reset the name")
    expect(wanda.page.locator("#table")).to_contain_text("Player ")
    olga.fill("The reason, which they are shown", "Insults")
    olga.press("Suspend")
    rosa.sees("Insults")
