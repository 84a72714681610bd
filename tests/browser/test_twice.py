"""A slow or broken network, and someone who presses again."""

from playwright.sync_api import expect

from games.clubs.models import Club
from games.models import Match
from tests.game import member

# Nothing can be read from a page that is being left, so it reports by itself.
PRESS_TWICE = """(button) => {
  button.click();
  setTimeout(() => {
    sessionStorage.busy = button.getAttribute("aria-busy");
    button.form.requestSubmit(button);
  }, 100);
}"""


def lose_the_first_answer(person, path):
    def lose(route):
        route.fetch(max_redirects=0)
        route.abort()

    person.page.route(f"**{path}", lose, times=1)


def test_a_form_is_busy_and_makes_one_club_though_sent_again_and_with_a_changed_token(
    visitor, server
):
    me, held = visitor(member("Ann")).open("/clubs/new/"), []
    # As another site on this host would change it.
    me.page.context.add_cookies([{"name": "csrftoken", "value": "t" * 32, "url": server.url}])
    me.fill("Club name", "Fridays")

    def hold_the_first_answer(route):
        held.append(route.fetch(max_redirects=0))
        if len(held) == 2:
            route.fulfill(response=held[1])

    me.page.route("**/clubs/new/", hold_the_first_answer)
    me.button("Create club").evaluate(PRESS_TWICE)
    me.sees("Start a match")
    assert (me.page.evaluate("sessionStorage.busy"), len(held)) == ("true", 2)
    assert Club.objects.count() == 1


def test_a_press_after_a_lost_answer_adds_no_second_bot_but_the_next_one_does(new_table, seated):
    game, held = new_table(people=1, start=False), []
    me = seated(game, "white", sockets=False)
    lose_the_first_answer(me, "/add-bot/")
    me.press("Add bot")
    me.sees("That did not get through.")
    with me.page.expect_response("**/add-bot/"):
        me.press("Add bot")
    assert game.match.seats.count() == 2
    me.page.route("**/add-bot/", lambda route: held.append(route))
    me.press("Add bot")
    expect(me.button("Add bot")).to_have_attribute("aria-busy", "true")
    me.button("Add bot").click(force=True)
    me.until(lambda: held)
    held[0].continue_()
    expect(me.button("Add bot")).not_to_have_attribute("aria-busy", "true")
    assert (game.match.seats.count(), len(held)) == (3, 1)


def test_a_form_that_is_sent_again_by_itself_names_the_button_that_was_pressed(new_table, seated):
    game, sent = new_table(rounds=1).play_out(), []
    me = seated(game, "white")

    def fail_once(route):
        sent.append(route.request.post_data)
        if len(sent) > 1:
            return route.continue_()
        me.page.evaluate("document.activeElement.blur()")
        return route.abort()

    me.page.route("**/revenge/", fail_once)
    me.press("Change setup")
    me.sees("Add bot")
    assert sent[0] == sent[1]
    assert Match.objects.get(rematch_of=game.match).in_lobby
