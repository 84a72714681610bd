"""The owner's desk."""

from playwright.sync_api import expect

from accounts import rescue
from accounts.models import User
from tests.accounts.signing_in import PASSWORD
from tests.browser.screens import company
from tests.game import Game
from yooloo_site.desk.models import Alarm, Sighting
from yooloo_site.desk.needs import machine


def desk_screens(person, stranger, seats):
    users = company(seats)
    Game.create(users=users).play_round()
    machine.note(Sighting.Trouble.OVERLOAD)
    Alarm.objects.update_or_create(check_name="overload", defaults={"is_told": True})
    owner = person.sign_in(User.objects.create_superuser("Olga", password=PASSWORD))
    yield "home-with-alarm", owner.open("/")
    yield "desk-door", owner.open("/desk/")
    owner.page.fill("[type=password]", PASSWORD)
    owner.page.click("main .primary")
    owner.page.click(".going summary")
    yield "desk", owner

    stolen = users["white"]
    rescue.note_former_name(stolen, "M" * 30)
    User.objects.filter(pk=stolen.pk).update(email=f"{'w' * 40}@example.org")
    yield "desk-people", owner.open("/desk/people/")
    owner.open(f"/desk/people/{stolen.pk}/").page.click(".fold:has(#back_username) summary")
    yield "desk-person", owner
    owner.page.click("form:has(#back_username) button")
    expect(owner.page.locator("[data-link]")).to_be_visible()
    yield "desk-given-back", owner
