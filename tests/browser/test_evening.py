"""From one match to the next, and into one that is already running."""

from datetime import timedelta

from django.db.models import DateTimeField, F
from playwright.sync_api import expect

from accounts.models import User
from games.models import Invitation, Match, Seat
from games.table import sweeper
from games.table.actions import away, lobby
from tests.browser.person import TV
from tests.game import DOWN, SHIFTED, UP, Game, member


def newest_match():
    return Game(Match.objects.latest("pk").code, {})


def are_at(game, *people, tv=None):
    for person in people:
        expect(person.page.locator("#table")).to_have_attribute("data-fetch", game.url)
    if tv:
        expect(tv.page.locator("#table")).to_have_attribute("data-fetch", f"{game.url}tv/")


def play_round(winner, *others):
    winner.lock(SHIFTED)
    for person in others:
        person.lock(UP)
    for person in (winner, *others):
        person.press("Reveal all")


def a_day_passes():
    for model in (Match, Seat, Invitation):
        times = [field.name for field in model._meta.fields if isinstance(field, DateTimeField)]
        model.objects.update(**{name: F(name) - timedelta(days=1) for name in times})
    away.mark_away()
    sweeper.advance_due_matches()


def test_a_tv_follows_an_evening_of_revenges_into_the_next_day(new_table, seated, visitor):
    first = new_table(rounds=1, pace=0)
    wanda, boris, rosa = (seated(first, colour) for colour in first.users)
    tv, sam = visitor(size=TV).open(f"{first.url}tv/"), visitor().open(first.url)
    play_round(rosa, wanda, boris)
    tv.sees("Rosa wins the match!")
    sam.sees("Rosa wins the match!")

    # Rosa leaves, Sam joins, and it is three rounds now.
    wanda.press("Change setup")
    rosa.sees("You are invited to this match.")
    second = newest_match()
    are_at(second, wanda, boris, rosa, sam, tv=tv)
    rosa.press("Decline")
    are_at(first, rosa)
    rosa.open("about:blank")
    boris.press("Join")
    sam.fill("Your name", "Sam")
    sam.press("Join")
    tv.sees("Sam")
    wanda.page.get_by_label("Rounds").select_option("3")
    wanda.until(lambda: second.match.length == 3)
    wanda.press("Start")
    for number in (1, 2, 3):
        play_round(wanda, boris, sam)
        for person in (wanda, boris, sam) if number < 3 else ():
            person.press("Next round")
    tv.sees("Wanda wins the match!")
    boris.sees("Wanda leads 1 to 0")
    assert [(s.user.name, s.score) for s in second.stored.seats] == [
        ("Wanda", 165),
        ("Boris", 0),
        ("Sam", 0),
    ]

    # Boris asks for another, and thinks better of it.
    boris.press("Revenge")
    wanda.sees("Boris wants revenge!")
    tv.sees("Boris wants revenge!")
    are_at(newest_match(), boris)
    sam.open(newest_match().url).is_connected()
    boris.press("Menu")
    boris.press("Leave the match")
    sam.sees("The revenge is off.")
    are_at(second, wanda, boris, sam, tv=tv)
    tv.sees("Wanda wins the match!")
    expect(wanda.page.get_by_text("Boris wants revenge!").locator("visible=true")).to_have_count(0)
    for person in (boris, sam):
        person.open("about:blank")

    # Wanda goes back to the first match, adds a clock, locks, and goes to bed.
    wanda.open("/history/")
    wanda.page.get_by_role("link", name="Rosa won by 55").click()
    wanda.press("Final standings")
    are_at(first, wanda)
    wanda.press("Revenge")
    expect(wanda.cards).to_have_count(10)
    fourth = newest_match()
    wanda.press("Change setup")
    wanda.page.locator("dialog select[name=pace]").select_option("90")
    wanda.until(lambda: fourth.match.pace == 90)
    wanda.press("Done")
    wanda.lock(SHIFTED)
    are_at(fourth, wanda, tv=tv)
    wanda.open("about:blank")
    a_day_passes()
    for person in (boris, rosa):
        person.open("/").sees("has moved" if person is boris else "have moved")
        person.page.get_by_role("link", name="Wanda wants revenge!").click()
        person.lock(UP)
    rosa.press("Reveal all")
    tv.sees("Wanda wins the match!")
    rosa.sees("Wanda leads 2 to 1")
    assert (fourth.match.length, fourth.seat("white").score) == (1, 55)


def test_a_name_that_is_being_typed_survives_the_start_and_every_update(new_table, seated, visitor):
    game = new_table(start=False, pace=0)
    host, sam = seated(game, "white"), visitor().open(game.url).is_connected()
    sam.fill("Your name", "Sa")
    host.press("Start")
    expect(sam.button("Take a seat")).to_be_visible()
    sam.page.keyboard.type("m")
    host.lock(UP)
    expect(sam.rival("Wanda").get_by_text("done")).to_be_visible()
    expect(sam.page.get_by_label("Your name")).to_have_value("Sam")
    sam.press("Take a seat")
    expect(sam.cards).to_have_count(10)
    assert game.seat("yellow").user.name == "Sam"


def test_tapping_a_rival_shows_their_habits_and_the_record_in_any_round(new_table, seated):
    game = new_table(users=new_table().play_out().users, pace=0)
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
    new_table, seated, visitor
):
    lost = User.objects.create_guest("Sam")
    game = new_table(users={"white": member("Wanda"), "blue": lost, "red": member("Rosa")}, pace=0)
    elsewhere = lobby.create(lost).table.match
    game.lock(blue=DOWN)
    Seat.objects.filter(user=lost).update(seen_at=None)
    host, rosa, sam = seated(game, "white"), seated(game, "red"), visitor().open(game.url)
    sam.page.get_by_role("button", name="That’s me").click()
    sam.sees("You have asked the host for a seat.")
    host.sees("on another device")
    host.press("Let in")
    rosa.sees("The host agrees. Do you?")
    rosa.press("Let in")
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


def test_refusing_someone_for_good_asks_first_and_names_them(new_table, visitor):
    game = new_table(rounds=1).play_out().revenge("blue")
    rosa, asked = visitor(game.users["red"]).open("/"), []
    rosa.page.on("dialog", lambda dialog: asked.append(dialog.message))
    rosa.unfold("Other answers")
    rosa.press("Refuse for good")
    rosa.sees("They cannot invite you again.")
    assert asked == ["Refuse every invitation from Boris, from now on?"]
    assert list(game.users["red"].refuses.all()) == [game.users["blue"]]
