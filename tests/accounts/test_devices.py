"""Signed-in devices, and the codes that let someone in."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from accounts import codes, devices, tokens
from accounts.models import Code, Device, User
from tests.accounts.signing_in import PASSWORD, sign_in, who, with_password
from tests.game import client_of, member, text_of, words

pytestmark = pytest.mark.usefixtures("db", "clock")

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"
EDGE = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/126.0 Safari/537.36 Edg/126.0"
WRONG, NO_ACCOUNT = "wrong, used or too old", "That code opens no account."
NEW_PASSWORD = dict.fromkeys(["new_password1", "new_password2"], "battery staple")


@pytest.fixture
def ann():
    return with_password(member("Ann"))


@pytest.fixture
def guest(new_table):
    """The browser of Sam, who has the red seat."""
    browser = Client()
    browser.game = new_table(people=2, start=False)
    browser.post(browser.game.url + "join/", {"name": "Sam", "colour": "red"})
    return browser


def code_in(response):
    return re.search(r'class="secret"[^>]*>([\w-]+)<', text_of(response))[1]


def device_code(browser):
    return code_in(browser.post("/accounts/devices/new/", {"password": PASSWORD}))


def recovery_code(browser):
    return code_in(browser.post("/accounts/recovery-code/", {"password": PASSWORD}))


def enter(code, browser=None):
    browser = browser or Client()
    browser.post("/accounts/code/", {"code": code})
    return browser


def sign_out(browser, other):
    device = Device.objects.get(session=other.session.session_key)
    browser.post(f"/accounts/devices/{device.pk}/sign-out/")


def are_in(*browsers):
    return [who(browser).is_authenticated for browser in browsers]


def test_devices_are_listed_and_signed_out_one_by_one_or_all_at_once(ann):
    phone, laptop, third = (Client(headers={"User-Agent": agent}) for agent in (IPHONE, EDGE, ""))
    for browser in (phone, laptop, third):
        sign_in(browser, "Ann")
    page = words(phone.get("/accounts/"))
    assert re.search("Safari · iPhone this device Edge · Windows .* Unknown browser", page)
    sign_out(phone, laptop)
    assert are_in(phone, laptop, third) == [True, False, True]
    phone.post("/accounts/devices/sign-out/")
    assert are_in(phone, third) == [True, False]


def test_nobody_signs_out_a_device_of_someone_else(ann):
    sign_out(client_of(member("Eve")), phone := client_of(ann))
    assert are_in(phone) == [True]


def test_one_device_too_many_signs_out_the_one_used_longest_ago(ann, clock, monkeypatch):
    monkeypatch.setattr(devices, "MOST", 2)
    browsers = []
    for _ in range(3):
        browsers.append(client_of(ann))
        clock.jump(minutes=1)
    assert are_in(*browsers) == [False, True, True]


def test_the_newest_of_devices_that_come_at_one_moment_stays_in(ann, clock, monkeypatch):
    monkeypatch.setattr(devices, "MOST", 2)
    assert are_in(*[client_of(ann) for _ in range(3)]) == [False, True, True]


def test_a_guest_who_signs_a_device_out_ends_its_cookie_and_keeps_their_other_devices(guest):
    lost, tablet = enter(device_code(guest)), enter(device_code(guest))
    assert [who(lost).name, who(tablet).name] == ["Sam", "Sam"]
    sign_out(guest, lost)
    assert are_in(guest, lost, tablet) == [True, False, True]
    Session.objects.all().delete()
    assert are_in(guest, lost, tablet) == [True, False, True]


def test_signing_a_device_out_ends_the_code_that_it_has_made(ann):
    code = device_code(lost := client_of(ann))
    sign_out(client_of(ann), lost)
    assert are_in(enter(code)) == [False]


def test_a_code_signs_in_one_device_and_is_not_stored(ann):
    code = device_code(client_of(ann))
    stored = str([*Code.objects.values(), *(s.get_decoded() for s in Session.objects.all())])
    assert code not in stored
    assert code.replace("-", "") not in stored
    assert who(enter(code)) == ann
    assert WRONG in words(Client().post("/accounts/code/", {"code": code}))


@pytest.mark.parametrize(("seconds", "works"), [(599, True), (600, False)])
def test_a_code_lasts_ten_minutes(ann, clock, seconds, works):
    code = device_code(client_of(ann))
    clock.jump(seconds=seconds)
    assert are_in(enter(code)) == [works]


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: f" {code.replace('-', ' – ')}. ",
        lambda code: "".join(chr(ord(char) + 0xFEE0) for char in code),  # a Japanese keyboard's
        "http://testserver/accounts/code/{}/".format,
        "http://testserver/accounts/code/{}/.".format,
        "(http://testserver/accounts/code/{}/?utm_source=chat).".format,
        "Open http://testserver/accounts/code/{}.Thanks".format,
    ],
)
def test_a_code_works_however_it_is_typed(ann, typed):
    assert who(enter(typed(device_code(client_of(ann))))) == ann


def test_the_scanned_link_asks_first_so_that_a_preview_uses_nothing_up(ann, client):
    link = client_of(ann).post("/accounts/devices/new/", {"password": PASSWORD}).context["link"]
    Client().head(link)
    assert "Ann Go on only if this is you" in words(client.get(link))
    assert are_in(client) == [False]
    client.post(link)
    assert who(client) == ann


def test_a_guests_seat_comes_along_to_the_account_or_guest_whose_code_they_enter(ann, guest):
    for owner in (User.objects.create_guest("Sammy"), ann):
        enter(device_code(client_of(owner)), guest)
        assert who(guest) == guest.game.seat("red").user == owner


def test_after_thirty_wrong_codes_even_the_right_one_has_to_wait(ann, client, clock):
    code = recovery_code(client_of(ann))
    for path in ["/accounts/code/", "/accounts/recover/"] * 15:
        assert "but this has 4" in words(client.post(path, {"code": "CCCC"}))
    for path in (f"/accounts/code/{code}/", f"/accounts/recover/{code}/"):
        assert client.get(path).status_code == 429
    clock.jump(minutes=10)
    assert "Your username is Ann." in words(client.get(f"/accounts/recover/{code}/"))


def test_thirty_codes_can_be_made_in_an_hour():
    browser = client_of(User.objects.create_guest("Sam"))
    statuses = [browser.post("/accounts/devices/new/").status_code for _ in range(31)]
    assert statuses == [200] * 30 + [429]


def test_a_recovery_code_sets_a_password_once_even_years_later(ann, client, clock):
    code = recovery_code(client_of(ann))
    clock.jump(days=1000)
    thief = client_of(ann)
    too_short = {"code": code, "new_password1": "a", "new_password2": "a"}
    assert "too short" in words(client.post("/accounts/recover/", too_short))
    done = client.post("/accounts/recover/", {"code": code, **NEW_PASSWORD}, follow=True)
    assert "Your password is changed" in words(done)
    assert are_in(client, thief) == [True, False]
    assert sign_in(Client(), "Ann", "battery staple").status_code == 302
    assert NO_ACCOUNT in words(Client().post("/accounts/recover/", {"code": code}))


def test_an_open_browser_is_not_enough_to_set_a_password_by_a_code(ann, client):
    found = client_of(ann)
    refused = found.post("/accounts/recovery-code/", {"password": "a guess"})
    assert "That is not your password." in words(refused)
    fields = {"code": device_code(found), **NEW_PASSWORD}
    assert "has 24 characters" in words(client.post("/accounts/recover/", fields))


def test_a_new_code_or_a_new_password_ends_the_old_code(ann, client):
    browser = client_of(ann)
    first, second = recovery_code(browser), recovery_code(browser)
    assert NO_ACCOUNT in words(client.post("/accounts/recover/", {"code": first}))
    browser.post("/accounts/password/", {"old_password": PASSWORD, **NEW_PASSWORD})
    assert NO_ACCOUNT in words(client.post("/accounts/recover/", {"code": second}))
    assert "this device" in words(browser.get("/accounts/"))


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda code: code[:-1], "The code has 24 characters, but this has 23."),
        (lambda code: f"O{code[1:]}", "No code has the character “O”."),
        (lambda code: "CD"[code[0] == "C"] + code[1:], "Check each character."),
    ],
)
def test_a_mistyped_recovery_code_is_told_what_to_check_and_stays_in_the_field(ann, slip, advice):
    typed = slip(recovery_code(client_of(ann)))
    page = Client().post("/accounts/recover/", {"code": typed})
    assert advice in words(page)
    assert f'value="{typed}"' in page.text


def test_a_recovery_code_in_the_field_for_a_device_is_shown_the_way(ann, client):
    page = client.post("/accounts/code/", {"code": recovery_code(client_of(ann))})
    assert "as long as a recovery code" in words(page)


def test_both_forms_for_a_forgotten_password_name_the_account_for_password_managers(ann, client):
    ann.email, ann.email_confirmed = "ann@example.org", True
    ann.save()
    uid, token = urlsafe_base64_encode(b"%d" % ann.pk), tokens.resetting.make_token(ann)
    code = codes.issue(ann, Code.Kind.RECOVERY)
    for path in (f"/accounts/reset/{uid}/{token}/", f"/accounts/recover/{code}/"):
        page = client.get(path, follow=True).text
        assert re.search(r'value="Ann"\s+autocomplete="username"', page)


@pytest.mark.parametrize("stuck", ["{}.", "{}/.", "{}/).", "{}/.Thanks"])
def test_a_link_opens_whatever_a_sentence_has_stuck_to_it(ann, client, stuck):
    link = "/accounts/code/" + stuck.format(device_code(client_of(ann)))
    client.post(client.get(link, follow=True).request["PATH_INFO"])
    assert who(client) == ann


@pytest.mark.parametrize("page", ["code/", "code/CCCC/", "recover/", "devices/new/", "delete/"])
def test_signing_in_does_not_lead_back_to_a_page_for_codes_or_deleting(guest, page):
    assert 'href="/accounts/login/?next=/"' in guest.get(f"/accounts/{page}").text


def test_a_code_leads_on_to_where_signing_in_would_have(ann, client):
    page = client.get("/accounts/login/?next=/history/").text
    form = client.get(re.search(r'href="(/accounts/code/[^"]*)"', page)[1])
    assert 'name="next" value="/history/"' in form.text
    fields = {"code": device_code(client_of(ann)), "next": "/history/"}
    assert client.post("/accounts/code/", fields).url == "/history/"
