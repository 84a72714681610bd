from django.utils import timezone
from playwright.sync_api import expect

from games.models import Match
from tests.browser.remote import Remote
from tests.game import Game, member


def test_three_strangers_find_each_other_and_one_is_called_back_from_the_bots(visitor, server):
    first, third = visitor().open("/"), visitor().open("/tables/")
    third.sees("Nobody just now.")
    first.press("Find a table")
    first.fill("Your name", "Ann")
    first.press("Save")
    third.sees("Ann")
    first.press("Play bots meanwhile")
    first.slot(1).wait_for()

    game = Game(Match.objects.get(is_listed=True).code, {"second": member("Ben")})
    Remote(server, game).post("second", "/tables/find")
    first.sees("Someone has come to your open table.")
    first.press("Go there")
    first.sees("One more, and you can start")
    third.press("Join")
    expect(first.page.get_by_role("timer")).to_contain_text("0:")

    Match.objects.filter(is_listed=True).update(deadline=timezone.now(), due_at=timezone.now())
    for person in (first, third):
        expect(person.cards).to_have_count(10)
    assert len(game.stored.people) == 3
