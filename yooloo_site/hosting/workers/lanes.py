"""Which threads a request waits for, and whom it goes ahead of."""

from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.urls import Resolver404, resolve

from yooloo_site.hosting.workers.queues import Gate, Lane, Priority

# Enough that some work while others wait for the database. More would only fight over the GIL.
MAIN = Lane("main", threads=3, most_waiting=200)
# For a day that was not made ahead, a request waits a second or two for its puzzle.
DAILY = Lane("daily", threads=1, most_waiting=200)
# For visitors who have had more than their share of those two: see shares.py.
BEHIND = Lane("behind", threads=1, most_waiting=60)
# A thread that has hashed with Argon2 keeps that memory.
PASSWORDS = Lane("passwords", threads=2, most_waiting=60)
EXPORTS = Lane("exports", threads=2, most_waiting=10)
HEALTH = Lane("health", threads=1, most_waiting=20)
STATIC = Lane("static", threads=1, most_waiting=2000)
# In front of the main lane. A whole table asks for reviews at once, and would take every thread.
REVIEWS = Gate(width=1, most_waiting=60)

GIVE_WAY = 0.2  # seconds that other work waits for the main lane at most

# By the routes' names. The first hash a password when they are posted to.
PASSWORD_FORMS = {
    "account",
    "admin:accounts_user_add",
    "admin:auth_user_password_change",
    "admin:login",
    "delete_account",
    "desk_door",
    "device_code",
    "login",
    "password_change",
    "password_reset_confirm",
    "recover",
    "recovery_code",
    "reset_link",
    "signup",
}
# Forms and fetches that are no move, and may hold up none.
UNHURRIED = {
    *("challenge", "lines", "practise", "react", "review_round", "review_trick", "say"),
    *("club_report", "report_line", "report_name", "report_player"),
}
ANALYSES = {"over_time", "review"}
PUZZLES = {"daily", "daily_day"}
DOWNLOADS = {"account_data", "history_csv", "history_json"}


def choose(environ: WSGIEnvironment) -> tuple[Gate, Priority]:
    path, is_post = environ["PATH_INFO"], environ["REQUEST_METHOD"] == "POST"
    if path.startswith(settings.STATIC_URL):
        return STATIC, Priority.PAGE
    try:
        route = resolve(path)
    except Resolver404:
        return MAIN, Priority.PAGE
    if route.view_name == "health":
        return HEALTH, Priority.PAGE
    if route.view_name in DOWNLOADS:
        return EXPORTS, Priority.PAGE
    if route.view_name in PUZZLES:
        return DAILY, Priority.PAGE
    if route.view_name in ANALYSES:
        return REVIEWS, Priority.PAGE
    if route.view_name in UNHURRIED:
        return MAIN, Priority.PAGE
    if is_post:
        return (PASSWORDS if route.view_name in PASSWORD_FORMS else MAIN), Priority.MOVE
    is_at_a_table = "code" in route.kwargs and "HTTP_HX_REQUEST" in environ
    return MAIN, Priority.FETCH if is_at_a_table else Priority.PAGE
