"""Reporting, deciding, and being told of it."""

from datetime import timedelta

from accounts.models import User
from games.reports import decisions, filing
from games.table.actions import talk
from tests.accounts.signing_in import PASSWORD
from tests.browser.screens import company
from tests.game import Game


def reports_screens(person, stranger, seats):
    game = Game.create(users=company(seats), pace=0)
    me, guest, *_others, rude = game.users.values()
    olga = User.objects.create_superuser("Olga", password=PASSWORD)
    for author, text in [(guest, "Good luck!"), (rude, "W" * 200), (me, "Steady on.")]:
        talk.say(game.stored, author, text, 0)
    yield "report-a-line", person.sign_in(me).open(game.url + "talk/")
    yield "report-a-name", person.open(game.url + "menu/").unfold_all()

    filing.file(me, "", rude, rude.lines.get())
    filing.file(guest, "", rude)
    filing.file(rude, "", me)
    decisions.reset_name(olga, guest, guest.name)
    silence = decisions.silence(olga, guest, timedelta(days=7), seen=0)
    yield "silenced", person.sign_in(guest).open("/rules/")
    decisions.undo(olga, silence)
    decisions.suspend(olga, guest, "Insults at three tables, after a warning.", seen=0)
    yield "suspended", person.sign_in(guest).open("/")

    owner = person.sign_in(olga).open("/desk/reports/")
    owner.page.fill("[name=password]", PASSWORD)
    owner.page.click("main .primary")
    owner.page.wait_for_selector(".cases")
    yield "desk-reports", owner
    yield "home-with-reports", owner.open("/")
    yield "desk-case", owner.open(f"/desk/reports/{rude.pk}/")
