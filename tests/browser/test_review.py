from tests.game import UP, WORKED_ROUND


def test_a_loser_tries_again_by_tap_key_and_drag_and_is_shown_the_best(new_table, visitor):
    game = new_table(rounds=1)
    game.lock(**WORKED_ROUND)
    game.pick(white=10, blue=10, red=4)
    game.move_on()
    wanda = visitor(game.users["white"]).open(game.url)
    wanda.press("Review")
    wanda.press("Replay")
    wanda.sees("takes 19 points.")
    wanda.press("Previous")
    wanda.sees("Trick 10 of 10")
    wanda.press("Try again")
    wanda.sees("Yours beat 0% of all orders.")
    wanda.page.wait_for_load_state()

    wanda.slot(6).click()
    wanda.slot(10).click()
    wanda.sees("Now 30")
    wanda.press("As played")
    wanda.sees("Can you do better?")
    wanda.has_order(UP)
    wanda.slot(2).press("0")  # the 10 takes 1 + 2, and the 2 takes 9 + 10
    wanda.sees("Now 22")
    wanda.slot(2).drag_to(wanda.slot(10))
    wanda.sees("Can you do better?")
    wanda.press("Show the best")
    wanda.sees("Now 55")
