"""Sending a form again, as a browser does that has had no answer."""

from copy import deepcopy

from django.conf import settings
from django.middleware.csrf import CSRF_SECRET_LENGTH, CSRF_TOKEN_LENGTH
from django.test import Client

from tests.game import everything_stored
from tests.routes.writes import capture_writes

# The token of one page. Its first half is the mask, and a mask of "a" leaves the secret as it is.
SECRET = "s" * CSRF_SECRET_LENGTH
TOKEN = SECRET.rjust(CSRF_TOKEN_LENGTH, "a")


def as_seen(answer):
    cookies = {name: cookie.value for name, cookie in answer.cookies.items()}
    return answer.status_code, dict(answer.headers), cookies, answer.content


def require_twice_is_once(name, cookies, path, fields):
    """Returns the status of the first answer."""

    def send():
        browser = Client(enforce_csrf_checks=True)
        browser.cookies = deepcopy(cookies)
        browser.cookies["csrftoken"] = SECRET
        return browser.post(path, fields | {"csrfmiddlewaretoken": TOKEN})

    first = send()
    if first.status_code >= 400:
        return first.status_code  # the matrix has shown that a refusal changes nothing
    if name in settings.SAFE_TO_REPEAT:
        before, second = everything_stored("seen_at"), send()
        assert everything_stored("seen_at") == before, f"{name} was carried out again"
        assert second.status_code == first.status_code, name
        assert second.get("Location") == first.get("Location"), name
    else:
        with capture_writes() as writes:
            assert as_seen(send()) == as_seen(first), name
        assert writes == [], f"{name} was carried out again"
    return first.status_code
