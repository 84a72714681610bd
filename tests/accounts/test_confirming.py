"""An address counts only once its member has confirmed it."""

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from accounts.models import User
from tests.accounts.post_office import link_in, subscriber
from tests.accounts.signing_in import PASSWORD, sign_in, sign_up, with_password
from tests.game import client_of, member, words


@pytest.fixture
def link(post, client):
    """Ann has signed up in `client`, and this has come by mail."""
    sign_up(client, "Ann", email="ann@example.org")
    (mail,) = post.collect()
    return link_in(mail)


def is_confirmed():
    return User.objects.member_named("Ann").email_confirmed


def reset_link_of_1_0_0(user):
    user.refresh_from_db()
    uid = urlsafe_base64_encode(b"%d" % user.pk)
    return f"/accounts/reset/{uid}/{default_token_generator.make_token(user)}/"


def opens(reset_link):
    return Client().get(reset_link, follow=True).context["validlink"]


def test_opening_the_link_shows_a_button_and_only_the_button_confirms(link, client):
    assert client.head(link).status_code == 200
    assert "your mail goes to ann@example.org" in words(client.get(link))
    assert not is_confirmed()
    assert "Your address is confirmed." in words(client.post(link, follow=True))
    assert is_confirmed()


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_link_that_has_done_its_work_says_so(link, client, post, method):
    client.post(link, follow=True)
    assert "Your address is confirmed." in words(getattr(client, method)(link, follow=True))
    assert post.collect() == []


@pytest.mark.parametrize("method", ["head", "get", "post"])
@pytest.mark.parametrize("is_guest", [False, True])
def test_whoever_has_only_the_mail_confirms_nothing(link, method, is_guest):
    reader = client_of(User.objects.create_guest() if is_guest else None)
    assert getattr(reader, method)(link).url.startswith("/accounts/login/")
    assert not is_confirmed()


def test_in_a_signed_out_browser_the_link_leads_through_sign_in_to_the_button(link):
    phone = Client()
    page = phone.get(link, follow=True)
    assert "Sign in to confirm your address." in words(page)
    back = sign_in(phone, "Ann", next=page.context["next"]).url
    assert (link.endswith(back), is_confirmed()) == (True, False)
    phone.post(back)
    assert is_confirmed()


@pytest.mark.parametrize("method", ["get", "post"])
def test_another_member_is_told_that_the_link_is_not_for_their_account(link, method):
    page = getattr(client_of(member("Ben")), method)(link)
    assert "You are signed in as Ben, but this link is for another account." in words(page)
    assert (page.status_code, User.objects.filter(email_confirmed=True).count()) == (403, 0)


def test_a_link_lasts_seven_days_and_can_be_sent_again(link, client, clock, post):
    clock.jump(days=7, seconds=1)
    assert "That link has expired." in words(client.post(link, follow=True))
    client.post("/accounts/confirm/")
    client.post(link_in(post.collect()[0]))
    assert is_confirmed()


def test_correcting_a_mistyped_address_ends_its_link_and_tells_it_nothing(link, client, post):
    client.post("/accounts/", {"username": "Ann", "email": "an@example.org", "password": PASSWORD})
    assert "That link has expired." in words(client.post(link, follow=True))
    (mail,) = post.collect()
    client.post(link_in(mail))
    assert (mail["To"], is_confirmed(), post.collect()) == ("an@example.org", True, [])


def test_an_unconfirmed_address_gets_no_reset_and_nobody_can_tell(link, post):
    known, unknown = (
        words(Client().post("/accounts/reset/", {"email": address}, follow=True))
        for address in ("ann@example.org", "nobody@example.org")
    )
    assert (known, post.collect()) == (unknown, [])


def test_a_confirming_link_of_1_0_0_still_works(post):
    ann = subscriber("Ann", email_confirmed=False)
    token = signing.dumps([ann.pk, "Ann@example.org"], salt="confirm")
    client_of(ann).post(f"/accounts/confirm/{token}/")
    assert is_confirmed()


def test_a_reset_link_that_1_0_0_sent_to_a_confirmed_address_still_works(post):
    assert opens(reset_link_of_1_0_0(with_password(subscriber("Ann"))))


def test_a_reset_link_that_1_0_0_sent_to_an_unconfirmed_address_never_works(link, client):
    reset_link = reset_link_of_1_0_0(User.objects.get())
    assert not opens(reset_link)
    client.post(link)
    assert not opens(reset_link)
