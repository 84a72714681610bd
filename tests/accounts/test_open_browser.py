"""Someone else sits at a browser that was left signed in."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import limits
from accounts.models import Code, FormerGuest, User
from games.table import sweeper
from tests.accounts.post_office import subscriber
from tests.accounts.signing_in import PASSWORD, in_the_admin, sign_in, sign_up, who, with_password
from tests.accounts.test_devices import EDGE, NEW_PASSWORD, device_code, enter
from tests.game import client_of, member, words

pytestmark = pytest.mark.usefixtures("db", "clock")

NEW_DEVICE = "A new device has signed in as you"
MOVED = "your matches as a guest have moved to Samira."
USERS = "/admin/accounts/user/"


@pytest.fixture
def ann():
    return with_password(subscriber("ann"))


@pytest.fixture
def olga():
    return User.objects.create_superuser("Olga", password=PASSWORD)


def edge():
    return Client(headers={"User-Agent": EDGE})


def credentials():
    fields = ("username", "password", "email", "pending_email", "is_active")
    return [*User.objects.values_list(*fields), *Code.objects.values_list("digest")]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/devices/new/", {}),
        ("/accounts/recovery-code/", {}),
        ("/accounts/password/", NEW_PASSWORD),
        ("/accounts/delete/", {}),
        ("/accounts/", {"username": "Eve"}),
        ("/accounts/", {"username": "ANN"}),
        ("/accounts/", {"username": "ann", "email": "eve@example.org"}),
        ("/accounts/", {"username": "ann", "email": ""}),
    ],
)
def test_how_a_member_signs_in_changes_only_with_their_password(ann, settings, path, fields):
    settings.SENDS_MAIL = True
    browser, before = client_of(ann), credentials()
    for guess in (None, "", "a guess", PASSWORD):
        assert credentials() == before
        typed = {} if guess is None else {"password": guess, "old_password": guess}
        browser.post(path, fields | typed)
    assert credentials() != before


def test_a_site_without_mail_asks_for_the_password_to_rename_and_for_nothing_else(ann):
    browser = client_of(ann)
    refused = browser.post("/accounts/", {"username": "Eve"})
    assert "Enter your password to change your username." in words(refused)
    assert browser.post("/accounts/", {"username": "ann"}).status_code == 302
    browser.post("/accounts/", {"username": "Anna", "password": PASSWORD})
    assert who(browser).name == "Anna"


def test_the_admin_asks_for_the_password_and_then_stays_open_for_fifteen_minutes(olga, clock):
    sign_in(browser := Client(), "Olga")
    door = browser.get(USERS).url
    assert "That is not your password." in words(browser.post(door, {"password": "a guess"}))
    assert browser.post(door, {"password": PASSWORD}).url == USERS
    clock.jump(minutes=14)
    assert browser.get(USERS).status_code == 200
    assert client_of(olga).get(USERS).status_code == 302
    clock.jump(minutes=1)
    ann = member("Ann")
    browser.post(USERS, {"action": "make_reset_link", "_selected_action": ann.pk})
    assert not ann.codes.exists()


def test_an_owner_who_signs_in_on_the_way_to_the_admin_is_asked_once(olga, client):
    sign_in(client, "Olga", next=USERS)
    assert client.get(USERS).status_code == 200


def test_the_admins_door_limits_guesses_and_leads_nowhere_else(olga):
    browser = client_of(olga)
    for _ in range(limits.PASSWORDS_BY_ACCOUNT.most):
        browser.post("/admin/login/", {"password": "a guess"})
    assert browser.post("/admin/login/", {"password": PASSWORD}).status_code == 429
    owner = in_the_admin(client_of(olga))
    assert owner.get("/admin/login/?next=https://example.org/").url == "/admin/"


@pytest.mark.parametrize("by_code", [True, False])
def test_a_member_is_told_of_a_new_device_by_mail_and_on_each_device(ann, post, table, by_code):
    laptop, phone, new = client_of(ann), client_of(ann), edge()
    enter(device_code(laptop), new) if by_code else sign_in(new, "ann")
    [mail] = post.collect()
    assert "signed in to your account: Edge · Windows." in mail.get_content()
    assert NEW_DEVICE not in words(new.get("/"))
    for page in ("/", table.url):
        assert f"{NEW_DEVICE}: Edge · Windows." in words(laptop.get(page))
    assert NEW_DEVICE not in words(laptop.get(table.url + "tv/"))
    assert laptop.post("/accounts/notices/dismiss/", {"next": "/rules/"}).url == "/rules/"
    assert NEW_DEVICE not in words(laptop.get("/"))
    assert NEW_DEVICE in words(phone.get("/"))


def test_a_browser_that_has_signed_in_before_is_no_news(ann, post):
    sign_in(laptop := Client(), "ann")
    laptop.post("/accounts/logout/")
    post.collect()
    phone = client_of(ann)
    sign_in(laptop, "ann")
    assert (post.collect(), NEW_DEVICE in words(phone.get("/"))) == ([], False)


def test_a_guest_adds_a_device_with_no_password_and_is_told_of_it(guest_game):
    phone = guest_game.client("red")
    code = phone.post("/accounts/devices/new/").context["code"]
    assert who(enter(code)).name == "Sam"
    assert NEW_DEVICE in words(phone.get("/"))


@pytest.fixture
def sam(guest_game):
    """A guest with a seat, on a phone and on a laptop that someone borrows."""
    guest_game.phone = guest_game.client("red")
    guest_game.laptop = enter(device_code(guest_game.phone))
    guest_game.phone.post("/accounts/notices/dismiss/")
    return guest_game


def test_a_guests_other_device_is_told_of_a_sign_up_and_keeps_the_seat(sam):
    code = device_code(sam.phone)
    sign_up(sam.laptop, "Samira")
    assert "Your other devices stay signed in." in words(sam.laptop.get("/"))
    page = sam.phone.get(sam.url)
    assert "On another device, you have signed up as Samira." in words(page)
    assert page.context["you"].colour == "red"
    assert not who(enter(code)).is_authenticated


@pytest.mark.parametrize("by_sign_up", [True, False])
def test_a_guests_device_that_is_left_outside_is_told_where_the_matches_are(sam, by_sign_up):
    if by_sign_up:
        Session.objects.filter(pk=sam.phone.session.session_key).delete()
        sign_up(sam.laptop, "Samira")
    else:
        with_password(member("Samira"))
        sign_in(sam.laptop, "Samira")
    assert sam.phone.get(sam.url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert words(sam.phone.get(sam.url)).count(MOVED) == 1
    sam.phone.post("/accounts/notices/dismiss/")
    assert MOVED not in words(sam.phone.get("/"))
    sign_in(sam.phone, "Samira")
    assert sam.phone.get(sam.url).context["you"].colour == "red"
    sam.laptop.post("/accounts/logout/")
    assert MOVED not in words(sam.laptop.get("/"))


def test_where_a_guest_went_is_forgotten_with_the_account_or_the_cookie(sam, clock):
    sign_up(sam.laptop, "Samira")
    assert len(sam.laptop.get("/accounts/data.json").getvalue().split(b'"former_guests": [{')) == 2
    sweeper.clean_up()
    former = FormerGuest.objects.get()
    sam.laptop.post("/accounts/delete/", {"password": PASSWORD})
    assert "Samira" not in words(sam.phone.get("/"))
    former.save()
    clock.jump(days=401)
    sweeper.clean_up()
    assert not FormerGuest.objects.exists()


@pytest.mark.parametrize("enter_as", [sign_up, sign_in])
def test_someone_who_borrows_a_guests_browser_can_leave_the_guest_alone(sam, enter_as):
    if enter_as is sign_in:
        with_password(member("Kim"))
    for page in ("/accounts/signup/", "/accounts/login/"):
        assert "The guest on this device is someone else" in words(sam.laptop.get(page))
        assert "someone else" not in words(Client().get(page))
    enter_as(sam.laptop, "Kim", leave_guest="on")
    assert (who(sam.laptop).name, who(sam.laptop).seats.count()) == ("Kim", 0)
    sam.laptop.post("/accounts/logout/")
    assert who(sam.laptop) == who(sam.phone) == sam.seat("red").user
    assert who(sam.phone).is_guest


@pytest.mark.parametrize(
    "path", ["/accounts/password/", "/accounts/delete/", "/accounts/recovery-code/", "/admin/"]
)
def test_a_form_for_a_password_names_the_account_for_password_managers(olga, path):
    page = client_of(olga).get(path, follow=True).text
    assert re.search(r'value="Olga"\s+autocomplete="username"', page)
