"""Sending a form again, as a browser does that has had no answer."""

from copy import deepcopy

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.middleware.csrf import CSRF_SECRET_LENGTH, CSRF_TOKEN_LENGTH
from django.test import Client

from tests.game import everything_stored

# The token of one page. Its first half is the mask, and a mask of "a" leaves the secret as it is.
SECRET = "s" * CSRF_SECRET_LENGTH
TOKEN = SECRET.rjust(CSRF_TOKEN_LENGTH, "a")


def all_about_accounts():
    with connection.cursor() as cursor:
        return [
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1").fetchall()
            for app in ("accounts", "sessions")
            for model in apps.get_app_config(app).get_models()
        ]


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
    is_guarded = name not in settings.SAFE_TO_REPEAT

    def stored():
        return everything_stored("seen_at"), is_guarded and all_about_accounts()

    before, second = stored(), send()
    assert stored() == before, f"{name} was carried out again"
    assert (second.status_code, second.get("Location")) == (
        first.status_code,
        first.get("Location"),
    )
    assert not is_guarded or as_seen(second) == as_seen(first), name
    return first.status_code
