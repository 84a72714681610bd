from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from games.table.actions import lobby
from tests.browser.person import DESKTOP, SMALL_PHONE, TV
from tests.browser.remote import Remote
from tests.game import DOWN, SHIFTED, UP, Game, member


def test_newcomers_meet_by_a_link_and_play_a_match_in_front_of_a_tv(visitor, server):
    host = visitor(size=SMALL_PHONE).open("/new/")
    host.fill("Your name", "Sam")
    host.page.get_by_label("Rounds").select_option("1")
    host.press("Create match")
    path = urlsplit(host.shared_link).path
    game = Game(path.split("/")[2], {"blue": User.objects.create_guest("Sam")})
    namesake, tv = Remote(server, game), visitor(size=TV).open(path + "tv/")
    expect(tv.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    namesake.post("blue", "join")
    tv.sees("Sam (2)")
    zoe = visitor(size=DESKTOP).open(f"/accounts/signup/?next={path}")
    zoe.sign_up("Zoë")
    zoe.press("Join")
    host.sees("Zoë")
    host.press("Start")

    zoe.lock(SHIFTED)
    expect(host.rival("Zoë")).to_contain_class("done")
    expect(tv.rival("Zoë").get_by_text("done")).to_be_visible()
    expect(tv.rival("Sam (2)").get_by_text("sorting")).to_be_visible()
    namesake.lock(blue=UP)
    host.lock(UP)
    zoe.press("Reveal all")
    zoe.sees("You win the match!")
    host.press("Reveal all")
    for person in (host, tv):
        person.sees("Zoë wins the match!")
        expect(person.table("Final standings")).to_be_visible()
    assert [game.cards(colour) for colour in ("white", "blue", "yellow")] == [UP, UP, SHIFTED]


def test_tricks_that_are_turned_together_go_on_after_the_server_is_killed(
    new_table, seated, visitor, server
):
    def tap():
        """Again and again, since a tap just after a trick means that same trick."""
        me.page.evaluate("document.querySelector('#stack button').click()")
        return game.stored.latest.turned > place

    game = new_table(start=False)
    game.do(lobby.change_settings, "white", 1, 0, True)
    game.do(lobby.start, "white")
    me, tv = seated(game, "white"), visitor(size=TV).open(game.url + "tv/").is_connected()
    others = Remote(server, game)
    me.lock(SHIFTED)
    others.lock(blue=UP, red=UP)
    me.press("Reveal next")
    me.until(lambda: game.stored.latest.turned)
    server.kill()
    try:
        me.sees("Reconnecting…")
        tv.sees("Reconnecting…")
        place = game.stored.latest.turned
        Match.objects.update(turn_at=timezone.now() + timedelta(hours=1))  # so it takes a tap
    finally:
        server.start()
    me.until(tap)
    for trick in range(place + 2, 11):
        others.reveal("red" if trick % 2 else "blue", up_to=trick)
    me.sees("You win the match!")
    tv.sees("Wanda wins the match!")
    assert game.cards("white") == SHIFTED


def test_the_lobby_is_live_and_leaves_my_name_and_colour_alone(new_table, seated, visitor, server):
    game = new_table(people=1, start=False)
    host, me = seated(game, "white"), visitor().open(game.url)
    me.fill("Your name", "🦊")
    me.page.get_by_label("Red").check()
    host.unfold("Length and clock")
    game.users["blue"] = User.objects.create_guest("李明")
    Remote(server, game).post("blue", "join")
    host.sees("李明")
    host.press("Add bot")
    host.page.get_by_label("Level of Gizmo").select_option("Hard")
    me.sees("Hard")
    expect(me.page.get_by_label("Blue")).to_be_disabled()
    me.press("Join")
    host.sees("🦊")
    assert game.seat("red").user.name == "🦊"
    host.page.get_by_label("Rounds").select_option("3")  # it is still unfolded
    host.until(lambda: game.match.length == 3)
    me.press("Colour and face")
    me.press("Purple")
    expect(host.page.locator(".seat .purple")).to_be_visible()
    host.press("Remove 🦊")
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


def test_a_latecomer_watches_asks_for_a_bots_seat_plays_and_leaves(new_table, seated, visitor):
    game = new_table(people=2, bots=1)
    game.play_round()
    host, late = seated(game, "white"), visitor().open(game.url)
    late.fill("Your name", "Lea")
    late.press("Ask for a bot’s seat")
    late.sees("You have asked the host for a seat.")
    host.press("Let in")
    late.lock(DOWN)
    expect(host.rival("Lea")).to_contain_class("done")
    late.press("Menu")
    late.press("Leave the match")
    expect(late.button("Play against bots")).to_be_visible()
    host.sees("Lea is out. A bot plays on.")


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
    late = visitor().open(game.url).is_connected()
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
