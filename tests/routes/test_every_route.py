"""Every route, as five kinds of visitor. A new route fails here until it says who may use it."""

from copy import deepcopy
from datetime import timedelta
from functools import cache
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from games.clubs.actions import members
from games.clubs.league import actions as league
from games.clubs.models import Club
from games.daily.making import day_of
from games.table.actions import leaving
from tests.game import UP, client_of, everything_stored, member
from tests.routes.twice import require_twice_is_once
from tests.routes.writes import capture_writes

# The one who is seated is a member of the club, and the one who is removed is out of both.
VISITORS = ("stranger", "watcher", "other table", "removed", "seated")
IN = "sign in"
OPEN, PRIVATE = (200,) * 5, (IN, 200, 200, 200, 200)
OWNER_ONLY = (IN, 403, 403, 403, 403)
WATCHABLE = (200, 200, 200, 403, 200)


def insiders_only(status):
    return (IN, 403, 403, 403, status)


def each(names, expected):
    return dict.fromkeys(names.split(), expected)


# The match is in round 2. The seated visitor is neither its host nor the club's organiser.
READS = {
    **each("home new rules manifest leaderboard player health check_address", OPEN),
    **each("login password_reset password_reset_confirm service_worker", OPEN),
    **each("device_sign_in device_link recover reset_link", OPEN),
    **each("clubs new_club daily daily_day", OPEN),
    "open_tables": OPEN,
    **each("desk desk_door desk_needs desk_people desk_person", OWNER_ONLY),
    **each("history history_csv history_json account account_data", PRIVATE),
    **each("delete_account password_change own_profile open_matches", PRIVATE),
    **each("match tv menu round orders all_orders habit lines awaited club club_tv", WATCHABLE),
    **each("mistyped club_mistyped confirm_email daily_score", (302,) * 5),
    **each("review review_round review_trick", (302, 302, 302, 403, 302)),
    "over_time": PRIVATE,
    **each("desk_reports desk_case", OWNER_ONLY),
    "club_seat": (200, 200, 200, 403, 302),
    "talk": (403, 403, 403, 403, 200),
    "look": (302, 302, 302, 403, 200),
    **each("setup invitees", (302, 302, 302, 403, 302)),
    **each("club_members club_results", (302, 302, 302, 403, 200)),
    **each("club_league club_matchday", (302, 302, 302, 403, 200)),
    "club_new_league": (302, 302, 302, 403, 403),
    "calendar": (404,) * 5,
    **each("imprint privacy conduct", (404,) * 5),  # until they are written
    **each("desk_words desk_text", OWNER_ONLY),
    "signup": (200, 302, 302, 302, 302),
    "unsubscribe": (404,) * 5,
    "push_renewal": (204,) * 5,
}
WRITES = {
    **each("desk_test_mail desk_test_push desk_back_up desk_dismiss", OWNER_ONLY),
    **each("desk_reset_link desk_give_back", OWNER_ONLY),
    **each("add_bot duel level settings start remove hand_to_bot pause resume", insiders_only(403)),
    **each("answer send_away switch_talk", insiders_only(403)),
    **each("club_remove club_let_back_in club_hand_over club_replace_link", insiders_only(403)),
    **each("club_end_season club_delete club_appoint club_dismiss", insiders_only(403)),
    **each("club_league_another club_league_deal club_league_enter", insiders_only(403)),
    **each("club_league_call_off club_strike club_make_one", insiders_only(403)),
    **each("colour invite revenge reveal cursor next_round decline go_on", insiders_only(409)),
    **each("name want_bot", insiders_only(302)),
    "refuse": (IN, 403, 403, 302, 302),
    "list_lobby": insiders_only(403),
    "read_strangers": (IN, 302, 302, 403, 302),
    "find_table": (302,) * 5,
    "nudge": insiders_only(409),
    **each("lock catch_up leave face say react play_live", insiders_only(302)),
    **each("club_start club_deal club_call club_leave", insiders_only(302)),
    **each("play_against_bots practise logout set_language dismiss_notices", (302,) * 5),
    **each("account_face allow_double resend_confirmation keep_address", (IN, 302, 302, 302, 302)),
    **each("sign_out_devices sign_out_device accept_invitations", (IN, 302, 302, 302, 302)),
    "challenge": (IN, 302, 302, 302, 302),
    "device_code": (IN, 302, 302, 302, 302),
    "recovery_code": PRIVATE,
    "push_subscribe": (IN, 422, 422, 422, 422),
    "push_unsubscribe": (IN, 204, 204, 204, 204),
    **each("ask bench", (302, 302, 302, 403, 403)),
    "draft": insiders_only(204),
    "mute": (IN, 302, 302, 403, 302),
    "report_line": insiders_only(409),
    "report_name": (IN, 302, 302, 403, 302),
    "report_player": (IN, 302, 302, 302, 302),
    "club_report": insiders_only(302),
    **each("desk_dismiss_reports desk_dismiss_filed desk_remove_line", OWNER_ONLY),
    **each("desk_reset_name desk_silence desk_suspend desk_undo", OWNER_ONLY),
    "pick_address": (403,) * 5,
    "join": (409, 409, 409, 403, 302),
    "claim": (409, 409, 409, 403, 409),
}
ARGUMENTS = {
    "number": 1,
    "trick": 1,
    "which": "imprint",
    "language": "en",
    "colour": "red",
    "name": "Rosa",
    "token": "x",
    "uidb64": "x",
    "typed": "km47tx",
    "pk": 0,
}


@cache
def arguments_by_route():
    return dict(routes())


def routes(resolver=None, above=()):
    """Each route's name, and the names of its arguments."""
    for entry in (resolver or get_resolver()).url_patterns:
        arguments = (*above, *entry.pattern.regex.groupindex)
        if not isinstance(entry, URLResolver):
            yield entry.name, arguments
        elif entry.namespace != "admin":
            yield from routes(entry, arguments)


def address(name, game, /, **arguments):
    values = ARGUMENTS | {"code": game.code, "when": timezone.localdate()}
    if name.startswith("club"):
        values["code"] = values["typed"] = Club.objects.values_list("code", flat=True).first()
        values["typed"] = values["typed"].lower()
    values |= arguments
    wanted = arguments_by_route()[name]
    return reverse(name, kwargs={key: values[key] for key in wanted if key in values})


def club_of(game):
    """Today's puzzle is made too, or each request that is rolled back would make it again."""
    day_of(timezone.localdate())
    organiser, *others = game.users.values()
    club = members.create(organiser, "Thursdays")
    for user in others:
        members.join(club, user)
    return club


def league_of(game):
    """Its first matchday is next week."""
    day = timezone.localdate() + timedelta(days=7)
    settings = {"name": "Cup", "length": 2, "rounds": 1, "table_size": 3, "every": 7, "hour": 0}
    people = [user.pk for user in game.users.values()]
    league.start(Club.objects.get(), game.users["white"], people, next_on=day, **settings)


@pytest.fixture
def game(new_table):
    game = new_table(people=4)
    members.remove(club_of(game), game.users["white"], game.users["yellow"].pk)
    league_of(game)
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


def fields_for_any_form(game):
    return {
        "round": 2,
        "cards": ",".join(map(str, UP)),
        "time": 1,
        "face": "owl",
        "up_to": 1,
        "level": "easy",
        "colour": "green",
        "name": "Sam",
        "username": "Eve",
        "rounds": 3,
        "pace": 30,
        "season": 1,
        "match": game.code,
        "text": "Hello",
        "reaction": "ha",
        "line": 1,
        **dict.fromkeys(["person", "mute", "rival", "guest"], game.users["red"].pk),
    }


def test_every_route_states_an_expectation():
    assert sorted(dict(routes())) == sorted(READS | WRITES)


def test_every_route_answers_every_visitor_as_stated(game, visitors):
    data = fields_for_any_form(game)
    found, before = dict.fromkeys(READS | WRITES, ()), everything_stored("seen_at")
    seat = {"seat": game.seat("red").pk}

    def is_unchanged():
        return not writes or everything_stored("seen_at") == before

    for user in visitors.values():
        client = client_of(user)
        cookies = client.cookies
        for name in found:
            client.cookies, path = deepcopy(cookies), address(name, game)
            with transaction.atomic(), capture_writes() as writes:
                response = client.get(path)
                assert is_unchanged(), f"a GET of {name} changed something"
                if name in WRITES:
                    response = client.post(path, data if name in ("lock", "draft") else data | seat)
                    if outcome(response) in (IN, 403, 409):
                        assert is_unchanged(), f"{name} was not refused"
                assert "default-src 'self';" in response["Content-Security-Policy"]
                found[name] += (outcome(response),)
                transaction.set_rollback(True)
    assert {name: got for name, got in found.items() if got != (READS | WRITES)[name]} == {}


def is_refused(name, kind):
    """As stated. The test above shows that a refusal changes nothing, even the first time."""
    statuses = dict(zip(VISITORS, WRITES.get(name, OPEN), strict=True))
    return statuses.get(kind) in (403, 409)


def test_every_form_can_be_sent_twice_by_every_visitor(game, visitors):
    data, seat = fields_for_any_form(game), {"seat": game.seat("red").pk}
    senders = {kind: visitors[kind] for kind in ("stranger", "watcher", "seated")}
    for kind, user in (senders | {"host": game.users["white"]}).items():
        cookies = client_of(user).cookies
        for name in [name for name in READS | WRITES if not is_refused(name, kind)]:
            with transaction.atomic():
                fields = data | {"club": "Fridays"} | ({} if name in ("lock", "draft") else seat)
                require_twice_is_once(name, cookies, address(name, game), fields)
                transaction.set_rollback(True)


def test_only_routes_that_exist_are_spared_the_guard_against_repeats(settings):
    assert WRITES.keys() >= settings.SAFE_TO_REPEAT


def test_every_route_of_the_admin_is_closed_to_every_visitor(game, visitors):
    values = {"app_label": "games", "content_type_id": 1}
    paths = [
        reverse(f"admin:{name}", kwargs={key: values.get(key, game.match.pk) for key in arguments})
        for name, arguments in routes(get_resolver().namespace_dict["admin"][1])
        if name
    ]
    assert len(paths) > 10
    door = reverse("admin:login")
    for user in visitors.values():
        client = client_of(user)
        answers = [client.get(path) for path in paths if path != door]
        assert {urlsplit(each.get("Location", "")).path for each in answers} <= {door, "/admin/"}
        for path in (door, "/admin/"):
            response = client.get(path, follow=True)
            last_stop = response.request["PATH_INFO"], response.status_code
            assert last_stop == (("/accounts/login/", 200) if user is None else (door, 403))


def test_every_write_needs_a_form_token(game):
    client = Client(enforce_csrf_checks=True)
    client.force_login(game.users["white"])
    statuses = {name: client.post(address(name, game)).status_code for name in READS | WRITES}
    # Unsubscribing is proved by the token in its address.
    assert {name for name, status in statuses.items() if status != 403} == {"unsubscribe"}
