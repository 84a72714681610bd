"""From one match to the next, and into one that is already running."""

from playwright.sync_api import expect

from accounts.models import User
from games.models import Match, Seat
from games.table.actions import lobby
from tests.browser.person import TV
from tests.browser.remote import Remote
from tests.game import DOWN, SHIFTED, UP, Game, member


def are_at(game, *people, tv=None):
    for person in people:
        expect(person.page.locator("#table")).to_have_attribute("data-fetch", game.url)
    if tv:
        expect(tv.page.locator("#table")).to_have_attribute("data-fetch", f"{game.url}tv/")


def test_pages_follow_a_revenge_that_is_called_off_and_the_lobby_of_the_next(
    new_table, seated, visitor, server
):
    def revenge(colour, **options):
        Remote(server, first).post(colour, "revenge", **options)
        return Game(Match.objects.latest("pk").code, first.users)

    first = new_table(rounds=1, pace=0)
    first.lock(white=UP, blue=UP, red=SHIFTED)
    rosa, sam = seated(first, "red"), visitor().open(first.url).is_connected()
    tv = visitor(size=TV).open(f"{first.url}tv/").is_connected()
    rosa.press("Reveal all")
    sam.sees("Rosa wins the match!")
    first.reveal("white", "blue")

    # Boris asks for another, and thinks better of it.
    sam.heard.clear()
    second = revenge("blue")
    rosa.sees("Boris wants revenge!")
    tv.sees("Boris wants revenge!")
    expect(tv.page.locator(".replies li", has_text="Rosa")).to_contain_text("invited")
    Remote(server, second).lock(blue=UP)
    are_at(second, sam, tv=tv)
    sam.is_connected()
    Remote(server, second).post("blue", "leave")
    sam.sees("The revenge is off.")
    are_at(first, rosa, sam, tv=tv)
    tv.sees("Rosa wins the match!")
    expect(rosa.page.get_by_text("Boris wants revenge!").locator("visible=true")).to_have_count(0)

    # Wanda wants to change the setup. Rosa leaves, and Sam joins.
    third = revenge("white", setup=1)
    rosa.sees("You are invited to this match.")
    are_at(third, rosa, sam, tv=tv)
    rosa.press("Decline")
    are_at(first, rosa)
    sam.fill("Your name", "Sam")
    sam.press("Join")
    tv.sees("Sam")


def test_a_revenge_arrives_on_the_home_page_and_is_accepted_by_playing(new_table, visitor, server):
    first = new_table(rounds=1).play_out()
    me = visitor(first.users["blue"]).open("/").is_connected()
    Remote(server, first).post("white", "revenge")
    me.page.get_by_role("link", name="Wanda wants revenge!").click()
    me.lock(DOWN)
    revenge = Game(first.match.revenges.get().code, first.users)
    Remote(server, revenge).lock(white=UP, red=UP)
    expect(me.button("Reveal next")).to_be_visible()
    assert revenge.cards("blue") == DOWN


def test_a_name_that_is_being_typed_survives_the_start_and_every_update(new_table, visitor, server):
    game = new_table(start=False, pace=0)
    others, sam = Remote(server, game), visitor().open(game.url).is_connected()
    sam.fill("Your name", "Sa")
    others.post("white", "start")
    expect(sam.button("Take a seat")).to_be_visible()
    sam.page.keyboard.type("m")
    others.lock(white=UP)
    expect(sam.rival("Wanda").get_by_text("done")).to_be_visible()
    expect(sam.page.get_by_label("Your name")).to_have_value("Sam")
    sam.press("Take a seat")
    expect(sam.cards).to_have_count(10)
    assert game.seat("yellow").user.name == "Sam"


def test_tapping_a_rival_shows_their_habits_and_the_record_in_any_round(new_table, seated):
    game = new_table(users=new_table().play_out().users, pace=0)  # a habit takes ten rounds
    wanda = seated(game, "white")
    wanda.sort(DOWN)
    wanda.rival("Rosa").click()
    sheet = wanda.page.get_by_role("dialog")
    expect(sheet).to_contain_text("You trail 0 to 1")
    expect(sheet).to_contain_text("How they opened their last matches")
    wanda.page.keyboard.press("Escape")
    wanda.has_order(DOWN)

    game.play_round()
    wanda.open(game.url).rival("Rosa").click()
    wanda.sees("Likes the")
    wanda.press("You trail 0 to 1")
    expect(sheet).to_contain_text("How they opened their last matches")


def test_a_guest_who_has_lost_their_browser_gets_their_seat_back_from_the_host(
    new_table, seated, visitor, server
):
    lost = User.objects.create_guest("Sam")
    game = new_table(users={"white": member("Wanda"), "blue": lost, "red": member("Rosa")}, pace=0)
    elsewhere = lobby.create(lost).table.match
    game.lock(blue=DOWN)
    Seat.objects.filter(user=lost).update(seen_at=None)
    host, sam = seated(game, "white"), visitor().open(game.url)
    sam.page.get_by_role("button", name="That’s me").click()
    sam.sees("You have asked the host for a seat.")
    host.sees("on another device")
    host.press("Let in")
    host.until(lambda: "The host agrees. Do you?" in game.page("red"))
    Remote(server, game).post("red", "answer", seat=game.seat("blue").pk, grant=1)
    sam.sees("Your cards are locked.")
    assert sam.cards.all_text_contents() != list(map(str, DOWN))  # they may not be the same Sam
    assert game.cards("blue") == DOWN
    assert (game.seat("blue").user != lost, elsewhere.seats.get().user) == (True, lost)


def test_a_new_colour_in_a_revenge_leaves_the_hand_as_it_was_sorted(new_table, seated):
    game = new_table(rounds=1).play_out().revenge()
    wanda, boris = seated(game, "white"), seated(game, "blue")
    boris.sort(DOWN)
    boris.press("Colour and face")
    boris.press("Green")
    expect(boris.page.locator(".hand")).to_contain_class("green")
    boris.page.keyboard.press("Escape")
    boris.has_order(DOWN)
    boris.confirm()
    expect(wanda.rival("Boris")).to_contain_class("done")
    expect(wanda.rival("Boris").locator(".face")).to_contain_class("green")


def test_the_host_invites_one_friend_after_another_from_the_setup(new_table, seated):
    host, _dana = seated(new_table(rounds=1).play_out().revenge(), "white"), member("Dana")
    host.press("Change setup")
    host.press("Invite someone")
    host.fill("Username", "Dana")
    host.page.keyboard.press("Enter")
    expect(host.page.locator("dialog .seats")).to_contain_text("Dana")
    expect(host.page.get_by_label("Username")).to_be_focused()


def test_a_sheet_stays_closed_though_its_reload_arrives_after_done(new_table, seated):
    game = new_table(rounds=1).play_out().revenge()
    host, held = seated(game, "white"), []
    host.press("Change setup")
    expect(host.page.locator("dialog select[name=pace]")).to_be_visible()
    host.page.route("**/setup/", lambda route: held.append(route))
    host.page.locator("dialog select[name=pace]").select_option("30")
    host.until(lambda: held)
    host.press("Done")
    host.page.evaluate("""() => document.addEventListener("htmx:afterOnLoad", ({ detail }) => {
        window.hasArrived ||= detail.xhr.responseURL.endsWith("/setup/");
    })""")
    held[0].continue_()
    host.until(lambda: host.page.evaluate("window.hasArrived"))
    assert host.page.locator("#sheet[open]").count() == 0
    assert game.match.pace == 30


def test_refusing_someone_for_good_asks_first_and_names_them(new_table, visitor):
    game = new_table(rounds=1).play_out().revenge("blue")
    rosa, asked = visitor(game.users["red"]).open("/"), []
    rosa.page.on("dialog", lambda dialog: asked.append(dialog.message))
    rosa.unfold("Other answers")
    rosa.press("Refuse for good")
    rosa.sees("They cannot invite you again.")
    assert asked == ["Refuse every invitation from Boris, from now on?"]
    assert list(game.users["red"].refuses.all()) == [game.users["blue"]]
