from urllib.parse import urlsplit

from playwright.sync_api import expect

from games.table.actions import lobby
from tests.browser.person import TV
from tests.browser.remote import Remote
from tests.game import DOWN, SHIFTED, UP, Game, member


def test_five_guests_and_a_tv_play_through_every_mishap(visitor, server):
    host = visitor().open("/new/")
    host.fill("Your name", "Sam")
    host.page.get_by_label("Rounds").select_option("3")
    host.press("Create match")
    path = urlsplit(host.shared_link).path
    tv = visitor(size=TV).open(path + "tv/")
    expect(tv.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    offline, reloader, leaver, steady = (
        visitor().join(path, name) for name in ("Sam", "Zoë", "李明", "🦊")
    )
    tv.sees("Sam (2)")
    host.press("Start")
    game, locked = Game(path.split("/")[2], {}), {}
    colours = dict(
        zip(
            [host, offline, reloader, leaver, steady],
            ["white", "blue", "yellow", "purple", "red"],
            strict=True,
        )
    )

    def lock(number, *people):
        for person in people:
            # Five different cards in every trick, whatever the round.
            turn = number + list(colours).index(person)
            locked[number, colours[person]] = order = UP[turn:] + UP[:turn]
            person.lock(order)

    def move_on(*people):
        for person in people:
            person.press("Reveal all")
            person.press("Next round")

    offline.sort(DOWN)
    offline.page.context.set_offline(True)
    offline.press("OK")
    lock(1, host, reloader, leaver, steady)
    expect(tv.rival("Zoë").get_by_text("done")).to_be_visible()
    expect(tv.rival("Sam (2)").get_by_text("sorting")).to_be_visible()
    offline.page.context.set_offline(False)
    locked[1, "blue"] = DOWN
    steady.press("Reveal next")
    tv.sees("Trick 1 of 10")
    steady.press("Reveal all")
    expect(tv.table("Round 1 results")).to_be_visible()
    steady.press("Next round")
    move_on(host, offline, reloader, leaver)
    tv.sees("Round 2")

    reloader.sort(SHIFTED)
    reloader.page.reload()
    reloader.has_order(SHIFTED)
    lock(2, host, leaver)
    leaver.press("Menu")
    leaver.press("Leave the match")
    expect(leaver.button("Play against bots")).to_be_visible()
    host.sees("李明 is out. A bot plays on.")
    server.kill()
    try:
        tv.sees("Reconnecting…")
    finally:
        server.start()
    lock(2, offline, reloader, steady)
    stayers = host, offline, reloader, steady
    move_on(*stayers)

    lock(3, *stayers)
    for person in stayers:
        person.press("Reveal all")
    for person in (*stayers, tv):
        expect(person.table("Final standings")).to_be_visible()
    assert {(number, colour): game.cards(colour, number) for number, colour in locked} == locked
    assert len(locked) == 14

    steady.press("Revenge")
    expect(tv.page.locator(".replies li", has_text="Zoë")).to_contain_text("invited")


def test_the_lobby_is_live_and_leaves_what_i_typed_and_chose_alone(new_table, seated, visitor):
    game = new_table(people=1, start=False)
    host, me = seated(game, "white"), visitor().open(game.url)
    me.fill("Your name", "Kim")
    me.page.get_by_label("Red").check()
    host.unfold("Length and clock")
    visitor().join(game.url, "Sam")
    host.press("Add bot")
    host.page.get_by_label("Level of Gizmo").select_option("Hard")
    me.sees("Hard")
    expect(me.page.get_by_label("Blue")).to_be_disabled()
    me.press("Join")
    host.sees("Kim")
    assert game.seat("red").user.name == "Kim"
    expect(host.page.get_by_label("Rounds")).to_be_visible()
    me.press("Colour and face")
    me.press("Purple")
    expect(host.page.locator(".seat .purple")).to_be_visible()
    host.press("Remove Kim")
    me.sees("The host has removed you")


def test_whoever_loses_the_race_for_red_is_told_and_chooses_again(new_table, visitor):
    game = new_table(people=1, start=False)
    me = visitor().open(game.url)
    me.fill("Your name", "Kim")
    me.page.get_by_label("Red").check()
    me.page.route(
        "**/join/",
        lambda route: (lobby.join(game.code, member("Sam"), "red"), route.continue_()),
        times=1,
    )
    me.press("Join")
    me.sees("Red was just taken. Pick another colour.")
    me.press("Join")
    me.sees("You’re in.")


def test_a_latecomer_watches_asks_for_a_bots_seat_and_plays(new_table, seated, visitor):
    game = new_table(people=2, bots=1)
    game.play_round()
    host, late = seated(game, "white"), visitor().open(game.url)
    late.fill("Your name", "Lea")
    late.press("Ask for a bot’s seat")
    late.sees("You have asked the host for a seat.")
    host.press("Let in")
    late.lock(DOWN)
    expect(host.rival("Lea")).to_contain_class("done")


def test_share_uses_the_phones_sheet_or_copies_or_else_shows_the_link(new_table, seated, server):
    game = new_table(start=False)
    me, link = seated(game, "white"), server.url + game.url
    me.page.evaluate("() => { navigator.share = async (data) => shared = data }")
    me.press("Share")
    assert me.page.evaluate("shared.url") == link

    # What a phone has when the page is not a secure context.
    me.page.evaluate("navigator.share = undefined; delete Navigator.prototype.clipboard")
    me.press("Share")
    me.sees("Link copied.")
    expect(me.page.get_by_text(link).locator("visible=true")).to_have_count(0)
    me.press("Invite someone")
    me.page.get_by_label("Username").evaluate("field => field.removeAttribute('maxlength')")
    me.page.get_by_label("Username").press("ControlOrMeta+v")
    expect(me.page.get_by_label("Username")).to_have_value(link)

    me.press("Done")
    me.page.evaluate("() => { document.execCommand = () => false }")
    me.press("Share")
    me.sees(link)


def test_without_scripts_the_lobby_shows_its_link_and_changes_a_colour(new_table, visitor):
    game = new_table(start=False)
    me = visitor(game.users["white"], in_a_hurry=False, java_script_enabled=False).open(game.url)
    expect(me.page.locator("noscript .address")).to_be_visible()
    expect(me.button("Share")).to_be_hidden()
    me.press("Colour and face")
    me.press("Green")
    expect(me.page.locator(".seat .green")).to_be_visible()


def test_an_invitation_arrives_live_and_is_accepted_in_the_lobby(new_table, seated, visitor):
    host, dana = (
        seated(new_table(people=1, start=False), "white"),
        visitor(member("Dana")).open("/"),
    )
    host.press("Invite someone")
    host.fill("Username", "dana")
    host.press("Invite")
    expect(dana.page).to_have_title("(1) YooLoo")
    dana.page.get_by_role("link", name="Lobby").click()
    dana.press("Join")
    dana.sees("You’re in.")
    expect(host.page.get_by_label("Username")).to_have_value("")


def test_the_tabs_title_learns_of_a_move_at_another_table(new_table, seated, server):
    here = new_table(pace=86400)
    there = new_table(users=here.users, pace=86400)
    here.lock(white=UP)
    there.lock(white=UP, blue=UP)
    me = seated(here, "white")
    Remote(server, there).lock(red=UP)
    expect(me.page).to_have_title("(1) Round 1 · YooLoo")


def test_a_watchers_name_survives_the_tricks_that_are_turned_over_meanwhile(
    new_table, visitor, server
):
    game = new_table(people=2, bots=1)
    game.lock(white=UP, blue=DOWN)
    late = visitor().open(game.url)
    late.fill("Your name", "Le")
    Remote(server, game).reveal("white", up_to=1)
    late.sees("Trick 1 of 10")
    late.page.keyboard.type("a")
    expect(late.page.get_by_label("Your name")).to_have_value("Lea")


def test_a_refusal_is_told_even_if_its_button_has_since_been_replaced(new_table, seated, server):
    game = new_table(start=False)
    host, held = seated(game, "white"), []
    host.page.route("**/start/", lambda route: held.append(route))
    host.page.evaluate("htmx.config.timeout = 0")  # however long the other takes to leave
    host.press("Start")
    Remote(server, game).post("red", "leave")
    host.sees("You need one more player.")
    held[0].continue_()
    host.sees("A match needs three seats.")
