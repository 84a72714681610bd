"""Every route, as five kinds of visitor. A new route fails here until it says who may use it."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from games.actions import leaving
from tests.table import UP, client_of, everything_stored, member

VISITORS = ("stranger", "watcher", "other table", "removed", "seated")
IN = "sign in"
OPEN, PRIVATE = (200,) * 5, (IN, 200, 200, 200, 200)
WATCHABLE = (200, 200, 200, 403, 200)


def seated_only(status):
    return (IN, 403, 403, 403, status)


# The match is in round 2, and the seated visitor is not its host.
READS = {
    **dict.fromkeys(
        [
            "home",
            "new",
            "rules",
            "manifest",
            "leaderboard",
            "player",
            "login",
            "password_reset",
            "password_reset_confirm",
            "health",
            "check_address",
        ],
        OPEN,
    ),
    **dict.fromkeys(
        [
            "history",
            "history_csv",
            "history_json",
            "account",
            "account_data",
            "delete_account",
            "password_change",
        ],
        PRIVATE,
    ),
    **dict.fromkeys(["match", "tv", "menu", "round", "orders", "all_orders"], WATCHABLE),
    **dict.fromkeys(["mistyped", "confirm_email"], (302,) * 5),
    "signup": (200, 302, 302, 302, 302),
    "unsubscribe": (404,) * 5,
}
WRITES = {
    **dict.fromkeys(
        ["add_bot", "level", "start", "remove", "hand_to_bot", "pause", "resume", "answer"],
        seated_only(403),
    ),
    **dict.fromkeys(
        ["colour", "invite", "revenge", "reveal", "cursor", "next_round"], seated_only(409)
    ),
    **dict.fromkeys(["lock", "catch_up", "leave"], seated_only(302)),
    **dict.fromkeys(["play_against_bots", "logout", "set_language"], (302,) * 5),
    "draft": seated_only(204),
    "face": seated_only(302),
    "account_face": (IN, 302, 302, 302, 302),
    "pick_address": (403,) * 5,
    "join": (409, 409, 409, 403, 302),
    "ask": (302, 302, 302, 403, 403),
    **dict.fromkeys(["resend_confirmation", "keep_address"], (IN, 302, 302, 302, 302)),
}
ARGUMENTS = {
    "number": 1,
    "colour": "red",
    "name": "Rosa",
    "token": "x",
    "uidb64": "x",
    "typed": "km47tx",
}


def routes(resolver=None, above=()):
    """Each route's name, and the names of its arguments."""
    for entry in (resolver or get_resolver()).url_patterns:
        arguments = (*above, *entry.pattern.regex.groupindex)
        if not isinstance(entry, URLResolver):
            yield entry.name, arguments
        elif entry.namespace != "admin":
            yield from routes(entry, arguments)


def address(name, game, /, **arguments):
    values = ARGUMENTS | {"code": game.code} | arguments
    return reverse(name, kwargs={key: values[key] for key in dict(routes())[name] if key in values})


@pytest.fixture
def game(new_table):
    game = new_table(people=4)
    game.play_round()
    game.do(leaving.remove, "white", game.seat("yellow").pk)
    return game


@pytest.fixture
def visitors(game, new_table):
    users = (
        None,
        member("Eve"),
        new_table().users["white"],
        game.users["yellow"],
        game.users["blue"],
    )
    return dict(zip(VISITORS, users, strict=True))


def outcome(response):
    return (
        IN if response.get("Location", "").startswith("/accounts/login/") else response.status_code
    )


def test_every_route_states_an_expectation():
    assert sorted(dict(routes())) == sorted(READS | WRITES)


def test_every_route_answers_every_visitor_as_stated(game, visitors):
    data = {
        "round": 2,
        "cards": ",".join(map(str, UP)),
        "time": 1,
        "face": "owl",
        "up_to": 1,
        "level": "easy",
        "colour": "green",
        "name": "Sam",
        "username": "Eve",
    }
    found = {}
    for name in READS | WRITES:
        found[name] = ()
        for user in visitors.values():
            with transaction.atomic():
                client, before = client_of(user), everything_stored()
                response = client.get(address(name, game))
                assert everything_stored() == before, f"a GET of {name} changed a match"
                if name in WRITES:
                    seat = {} if name in ("lock", "draft") else {"seat": game.seat("red").pk}
                    response = client.post(address(name, game), data | seat)
                    if outcome(response) in (IN, 403, 409):
                        assert everything_stored() == before, f"a refused {name} changed a match"
                assert "default-src 'self';" in response["Content-Security-Policy"]
                found[name] += (outcome(response),)
                transaction.set_rollback(True)
    assert found == READS | WRITES


def test_every_route_of_the_admin_is_closed_to_every_visitor(game, visitors):
    values = {"app_label": "games", "content_type_id": 1}
    paths = [
        reverse(f"admin:{name}", kwargs={key: values.get(key, game.match.pk) for key in arguments})
        for name, arguments in routes(get_resolver().namespace_dict["admin"][1])
        if name
    ]
    assert len(paths) > 10
    for visitor, user in visitors.items():
        client = client_of(user)
        for path in paths:
            response = client.get(path, follow=True)
            last_stop = response.request["PATH_INFO"], response.status_code
            assert last_stop == (
                ("/accounts/login/", 200) if user is None else ("/admin/login/", 403)
            ), (visitor, path)


def test_every_write_needs_a_form_token(game):
    client = Client(enforce_csrf_checks=True)
    client.force_login(game.users["white"])
    statuses = {name: client.post(address(name, game)).status_code for name in READS | WRITES}
    # Unsubscribing is proved by the token in its address.
    assert {name for name, status in statuses.items() if status != 403} == {"unsubscribe"}
