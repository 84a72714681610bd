"""Someone who finds a member's browser open cannot make the account theirs."""

import json

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import guests
from accounts.models import OutgoingMessage, User
from games.models import Pace
from tests.accounts.post_office import link_in, subscriber
from tests.accounts.signing_in import PASSWORD, in_the_admin, sign_in, with_password
from tests.accounts.test_confirming import opens
from tests.game import client_of, member, text_of, words

OLD, NEW = "ann@example.org", "new@example.org"
NEW_PASSWORD = "battery staple"
TWICE = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


@pytest.fixture
def ann(post):
    return with_password(subscriber("ann"))


@pytest.fixture
def browser(ann):
    return client_of(ann)


def set_address(browser, address, password=PASSWORD):
    fields = {"username": "ann", "email": address, "password": password, "wants_mail": "on"}
    return browser.post("/accounts/", fields)


def change_password(browser, old=PASSWORD):
    return browser.post("/accounts/password/", {"old_password": old, **TWICE})


def set_in_admin(owner, user):
    fields = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD, "usable_password": "true"}
    return owner.post(f"/admin/accounts/user/{user.pk}/password/", fields, follow=True)


def addresses():
    user = User.objects.member_named("ann")
    return user.email, user.email_confirmed, user.pending_email


def envelopes(mails):
    return sorted((mail["To"], mail["Subject"]) for mail in mails)


def link_to(address, post):
    (mail,) = [mail for mail in post.collect() if mail["To"] == address]
    return link_in(mail)


def move_to(address, browser, post):
    set_address(browser, address)
    browser.post(link_to(address, post))
    post.collect()


def ask_for_reset(address):
    Client().post("/accounts/reset/", {"email": address})


@pytest.mark.parametrize("address", [NEW, ""])
@pytest.mark.parametrize(
    ("password", "cause"), [("", "Enter your password"), ("guess", "That is not your password.")]
)
def test_changing_or_removing_the_address_needs_the_password(
    browser, post, address, password, cause
):
    assert cause in words(set_address(browser, address, password))
    assert (addresses(), post.collect()) == ((OLD, True, ""), [])


def test_a_first_address_needs_the_password_too(post):
    browser = client_of(with_password(member("ann")))
    assert "Enter your password" in words(set_address(browser, NEW, ""))
    assert addresses() == ("", False, "")


@pytest.mark.parametrize("address", [{"email": OLD}, {}])
def test_other_settings_are_saved_without_the_password(browser, address):
    assert browser.post("/accounts/", {"username": "ann", **address}).status_code == 302
    assert (User.objects.get().wants_mail, addresses()) == (False, (OLD, True, ""))


def test_the_old_address_stays_in_force_until_the_new_one_is_confirmed(browser, post):
    set_address(browser, NEW)
    link = link_to(NEW, post)
    assert f"Your new address {NEW} is not confirmed yet." in words(browser.get("/accounts/"))
    for in_force in (OLD, NEW):
        ask_for_reset(OLD)
        ask_for_reset(NEW)
        assert [mail["To"] for mail in post.collect()] == [in_force]
        browser.post(link)
        post.collect()
    assert addresses() == (NEW, True, "")


def test_the_old_address_is_told_when_a_change_is_asked_for_and_when_it_is_made(browser, post):
    browser.post("/accounts/", {"username": "ann", "email": NEW, "password": PASSWORD})
    mails = post.collect()
    assert envelopes(mails) == [
        (OLD, "Your address for YooLoo is about to change"),
        (NEW, "Confirm your address for YooLoo"),
    ]
    browser.post(next(link_in(mail) for mail in mails if mail["To"] == NEW))
    assert envelopes(post.collect()) == [(OLD, "Your address for YooLoo has changed")]


def test_a_removed_address_is_told_and_takes_a_pending_one_with_it(browser, post):
    set_address(browser, NEW)
    post.collect()
    set_address(browser, "")
    assert envelopes(post.collect()) == [(OLD, "Your address for YooLoo was removed")]
    assert addresses() == ("", False, "")


@pytest.mark.parametrize(
    "think_again",
    [
        lambda browser: browser.post("/accounts/keep-address/"),
        lambda browser: set_address(browser, "third@example.org"),
        change_password,
    ],
    ids=["keeping the old one", "proposing a third", "a new password"],
)
def test_the_link_of_a_pending_address_is_ended_by(browser, post, think_again):
    set_address(browser, NEW)
    link = link_to(NEW, post)
    think_again(browser)
    assert "That link has expired." in words(browser.post(link, follow=True))
    assert addresses()[:2] == (OLD, True)


def test_past_the_limit_on_mail_the_address_stays_as_it_was(browser):
    statuses = [set_address(browser, f"{n}@example.org").status_code for n in range(6)]
    assert (statuses, addresses()) == ([302] * 5 + [429], (OLD, True, "4@example.org"))


@pytest.mark.parametrize("meanwhile", [NEW, ""])
def test_a_reset_link_dies_with_its_address_and_stays_dead_if_that_comes_back(
    browser, post, meanwhile
):
    ask_for_reset(OLD)
    link = link_to(OLD, post)
    assert opens(link)
    if meanwhile:
        move_to(meanwhile, browser, post)
    else:
        set_address(browser, "")
        post.collect()
    assert not opens(link)
    move_to(OLD, browser, post)
    assert (addresses(), opens(link)) == ((OLD, True, ""), False)


def test_a_reset_form_that_was_already_open_dies_with_its_address(browser, post, client):
    ask_for_reset(OLD)
    form = client.get(link_to(OLD, post)).url
    move_to(NEW, browser, post)
    assert "has expired" in words(client.post(form, TWICE))


def test_unsent_mail_about_matches_follows_the_member_and_an_unsent_reset_is_dropped(
    ann, browser, post, new_table, clock
):
    new_table(users={"white": ann, "red": member("Ben")}, bots=1, pace=Pace.ONE_DAY)
    set_address(browser, NEW)
    link = link_to(NEW, post)
    ask_for_reset(OLD)
    browser.post(link)
    clock.jump(hours=1)
    assert [(to, subject[:9]) for to, subject in envelopes(post.collect())] == [
        (OLD, "Your addr"),
        (NEW, "Your move"),
    ]


@pytest.mark.parametrize("way", ["changed", "reset", "admin", "command"])
def test_the_member_is_told_of_a_new_password_even_with_mail_switched_off(
    ann, browser, post, client, monkeypatch, way
):
    User.objects.update(wants_mail=False)
    if way == "changed":
        change_password(browser)
    elif way == "reset":
        ask_for_reset(OLD)
        client.post(client.get(link_to(OLD, post)).url, TWICE)
    elif way == "admin":
        set_in_admin(
            in_the_admin(client_of(User.objects.create_superuser("Olga", password=PASSWORD))), ann
        )
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
        call_command("changepassword", "ann")
    assert envelopes(post.collect()) == [(OLD, "Your password for YooLoo has changed")]
    assert sign_in(Client(), "ann", NEW_PASSWORD).status_code == 302


def test_a_site_that_sends_no_mail_queues_none(browser, settings):
    settings.SENDS_MAIL = False
    assert change_password(browser).status_code == 302
    assert not OutgoingMessage.objects.exists()


def test_the_member_is_told_the_new_name_to_sign_in_by(browser, post):
    browser.post("/accounts/", {"username": "Mallory", "email": OLD, "password": PASSWORD})
    (mail,) = post.collect()
    assert (mail["To"], "you sign in as Mallory" in mail.get_content()) == (OLD, True)
    assert sign_in(Client(), "mallory").status_code == 302


def test_guesses_at_an_open_browser_share_one_limit_which_spares_the_members_other_browser(
    ann, browser
):
    for _ in range(5):
        assert set_address(browser, NEW, "guess").status_code == 200
        assert change_password(browser, "guess").status_code == 200
    assert (set_address(browser, NEW).status_code, change_password(browser).status_code) == (
        429,
        429,
    )
    assert change_password(client_of(ann)).status_code == 302
    assert browser.get("/accounts/").url.startswith("/accounts/login/")


def test_settings_saved_while_the_password_changes_do_not_bring_the_old_one_back(
    ann, browser, monkeypatch
):
    def signed_in_just_before_the_change(request):
        assert request.user.is_member
        ann.set_password(NEW_PASSWORD)
        ann.save()
        return request.user

    monkeypatch.setattr(guests, "signed_in", signed_in_just_before_the_change)
    browser.post("/accounts/", {"username": "ann", "email": OLD})
    assert User.objects.get().check_password(NEW_PASSWORD)


def test_the_admin_sets_no_owners_password_without_the_old_one(db):
    olga, otto = (
        User.objects.create_superuser(name, password=PASSWORD) for name in ("Olga", "Otto")
    )
    owner = in_the_admin(client_of(olga))
    assert set_in_admin(owner, olga).request["PATH_INFO"] == "/accounts/password/"
    assert "yooloo changepassword Otto" in words(set_in_admin(owner, otto))
    assert all(user.check_password(PASSWORD) for user in User.objects.all())


def test_the_owner_can_take_a_thiefs_address_off_an_account(ann):
    owner = in_the_admin(client_of(User.objects.create_superuser("Olga", password=PASSWORD)))
    owner.post("/admin/accounts/user/", {"action": "remove_address", "_selected_action": ann.pk})
    assert addresses() == ("", False, "")


def test_a_pending_address_is_in_the_download_and_goes_with_the_account(ann, browser, post):
    move_to("second@example.org", browser, post)
    set_address(browser, NEW)
    account = json.loads(text_of(browser.get("/accounts/data.json")))["account"]
    assert (account["pending_email"], bool(account["email_confirmed_at"])) == (NEW, True)
    browser.post("/accounts/delete/", {"password": PASSWORD})
    ann.refresh_from_db()
    assert (ann.email, ann.pending_email, ann.email_confirmed_at) == ("", "", None)
    assert not OutgoingMessage.objects.exists()
