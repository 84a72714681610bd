"""Web Push, against a stand-in on loopback. No real push service is ever called."""

import re
import socket
import time

import pytest
from django.test import Client
from django.utils.http import http_date

from accounts.models import Device, OutgoingMessage, User
from accounts.notifications import push
from games.clubs.actions import evenings, members
from games.models import Pace
from games.table.actions import challenges
from tests.accounts.post_office import subscriber
from tests.accounts.push_service import KEYS
from tests.game import DOWN, SHIFTED, UP, client_of, member, text_of


@pytest.fixture
def ben(service):
    ben = member("Ben")
    ben.phone = service.subscribe(client_of(ben))
    return ben


def challenge(rival, name="Ann"):
    return challenges.challenge(member(name), [rival])


def titles(pushes):
    return [re.sub(r"[A-Z0-9]{6}", "CODE", each.message["title"]) for each in pushes]


def test_a_challenge_reaches_a_phone_sealed_and_signed_with_no_mail_server(service, ben):
    match = challenge(ben)
    (sent,) = service.collect()
    assert sent.message["title"] == "Ann invites you to a match of YooLoo"
    assert re.fullmatch(r"A seat is waiting for you until [^\n/]+\n", sent.message["body"])
    assert b"Ann invites" not in sent.sealed
    assert ben.phone.get(sent.message["path"]).url == f"/m/{match.code}/"
    key = re.search(r'data-key="(.+?)"', text_of(ben.phone.get("/accounts/")))[1]
    claims = sent.claims_signed_by(key)
    assert (claims["aud"], claims["sub"]) == (service.url, "https://example.org")
    assert 0 < claims["exp"] - time.time() <= 24 * 60 * 60
    assert (sent.headers["ttl"], sent.headers["urgency"]) == ("259200", "high")


@pytest.mark.parametrize(
    ("public_url", "known_as", "contact"),
    [
        ("https://play.example.net:8443", "localhost", "https://play.example.net"),
        ("", "tunnel-7.example.net", "https://tunnel-7.example.net"),
        *[
            ("", private, "https://example.org")
            for private in ("127.0.0.1", "[::1]", "laptop", "laptop.local", "game.localhost")
        ],
    ],
)
def test_the_signature_names_a_public_domain_as_apple_demands(
    service, ben, settings, public_url, known_as, contact
):
    settings.PUBLIC_URL = public_url
    Device.objects.update(push_host=known_as)
    challenge(ben)
    (sent,) = service.collect()
    assert sent.claims_signed_by(push.public_key())["sub"] == contact


def test_pushes_about_one_table_replace_each_other_and_do_not_name_it(service, ben, clock):
    match = challenge(ben)
    (invitation,) = service.collect()
    challenge(ben, "Cat")
    (other,) = service.collect()
    clock.wait(days=1)
    reminder = next(each for each in service.collect() if match.code in each.message["path"])
    topic = invitation.headers["topic"]
    assert topic == reminder.headers["topic"] != other.headers["topic"]
    assert re.fullmatch(r"[\w-]{32}", topic)
    assert match.code not in topic


def test_a_clubs_call_is_urgent_and_is_not_tried_again_after_the_evening(service, ben, clock):
    ann = member("Ann")
    club = members.create(ann, "Tuesdays")
    members.join(club, ben)
    clock.wait(days=1)
    evenings.call(club, ann)
    service.status, service.retry_after = 429, str(4 * 60 * 60)
    (sent,) = service.collect()
    assert (sent.headers["urgency"], sent.headers["ttl"]) == ("high", str(3 * 60 * 60))
    clock.wait(hours=5)
    assert service.collect() == []


def test_an_unanswered_challenge_brings_one_reminder(service, ben, clock):
    challenge(ben)
    pushes = []
    for _day in range(16):
        pushes += service.collect()
        clock.wait(days=1)
    assert titles(pushes)[1:] == ["YooLoo match CODE is still waiting for you"]


def test_a_guest_is_told_of_their_move_and_reminded_once(service, new_table, clock):
    users = {"white": member("Ann"), "red": User.objects.create_guest("Sam")}
    service.subscribe(client_of(users["red"]))
    new_table(users=users, bots=1, pace=Pace.ONE_DAY)
    pushes = []
    for _hour in range(23):
        clock.wait(hours=1)
        pushes += service.collect()
    assert titles(pushes) == [
        "Your move in YooLoo match CODE",
        "Time is running out in YooLoo match CODE",
    ]
    # Neither outlasts the deadline, and only the reminder wakes the phone.
    assert [
        (each.headers["urgency"], round(int(each.headers["ttl"]) / 3600)) for each in pushes
    ] == [
        ("normal", 23),
        ("high", 6),
    ]


def test_a_push_is_the_same_for_a_showdown_as_for_a_new_round(service, ben, new_table, clock):
    def told_after(**orders):
        users = {"white": member("Ann"), "blue": member("Cat"), "red": ben}
        game = new_table(users=users, pace=Pace.ONE_DAY)
        game.lock(**orders)
        clock.wait(hours=1)
        (sent,) = service.collect()
        return str(sent.message).replace(game.code, "CODE")

    assert told_after(white=UP, blue=UP, red=UP) == told_after(white=UP, blue=UP, red=SHIFTED)


def test_whoever_moves_in_time_gets_no_push(service, ben, new_table, clock):
    new_table(users={"white": member("Ann"), "red": ben}, bots=1, pace=Pace.ONE_DAY).lock(red=DOWN)
    clock.wait(hours=23)
    assert service.collect() == []


def test_switching_on_during_ones_move_brings_the_push_that_was_missed(service):
    challenge(ben := member("Ben"))
    service.subscribe(client_of(ben))
    assert titles(service.collect()) == ["Ann invites you to a match of YooLoo"]


def test_each_device_and_the_mailbox_are_told_once(service, post):
    ben = subscriber("ben")
    for phone in ("phone", "tablet"):
        service.subscribe(client_of(ben), phone)
    challenge(ben)
    assert sorted(each.phone for each in service.collect()) == ["phone", "tablet"]
    assert (len(post.collect()), service.collect()) == (1, [])


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        (404, ""),
        (410, ""),
        (403, ""),
        (403, "the VAPID credentials in the authorization header do not correspond"),
        (400, '{"reason":"VapidPkHashMismatch"}'),
        (401, '{"errno":109,"message":"VAPID public key mismatch"}'),
    ],
)
def test_a_subscription_that_is_gone_or_for_another_key_is_forgotten(
    service, ben, clock, status, reason
):
    service.status, service.reason = status, reason
    challenge(ben)
    assert len(service.collect()) == 1
    challenge(ben, "Cat")
    clock.wait(days=2)
    assert service.collect() == []
    assert re.search(r'data-endpoint=""\s+data-is-refused', text_of(ben.phone.get("/accounts/")))


def test_a_refused_signature_ends_no_subscription_and_the_log_says_what_to_check(
    service, ben, clock, caplog
):
    service.status, service.reason = 403, '{"reason":"BadJwtToken"}'
    challenge(ben)
    service.collect()
    assert "Check this machine's clock" in caplog.text
    clock.wait(seconds=15)
    assert len(service.collect()) == 1


@pytest.mark.parametrize(("form", "seconds"), [("seconds", 600), ("date", 600), ("junk", 15)])
def test_a_service_is_left_alone_for_as_long_as_it_asks(service, ben, clock, form, seconds):
    header = {"seconds": "600", "date": http_date(time.time() + 600), "junk": "-1e999"}[form]
    service.status, service.retry_after = 429, header
    challenge(ben)
    service.collect()
    clock.wait(seconds=seconds - 2)
    assert service.collect() == []
    clock.wait(seconds=2)
    assert len(service.collect()) == 1


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_neither_followed_nor_tried_again(service, ben, clock, status):
    service.status = status
    challenge(ben)
    assert [each.phone for each in service.collect()] == ["phone"]
    clock.wait(hours=2)
    assert service.collect() == []


@pytest.mark.parametrize("status", [406, 429, 500, 503])
def test_a_service_in_trouble_is_tried_again_and_the_log_names_no_endpoint(
    service, ben, clock, caplog, status
):
    service.status = status
    challenge(ben)
    assert (len(service.collect()), service.collect()) == (1, [])
    assert f"answered {status}" in caplog.text
    assert service.url not in caplog.text
    service.status = 201
    clock.wait(seconds=15)
    assert titles(service.collect()) == ["Ann invites you to a match of YooLoo"]
    clock.wait(hours=2)
    assert service.collect() == []


def test_a_push_waits_for_a_service_that_does_not_answer(service, ben, clock, monkeypatch, caplog):
    challenge(ben)
    with socket.create_server(("127.0.0.1", 0)) as silent, monkeypatch.context() as patch:
        endpoint = f"http://127.0.0.1:{silent.getsockname()[1]}/phone"
        patch.setattr(push, "KNOWN_ENDPOINT", re.compile(re.escape(endpoint)))
        patch.setattr(push, "TIMEOUT", 0.05)
        Device.objects.update(push_endpoint=endpoint)
        service.collect()
    assert "kept for another try" in caplog.text
    assert "/phone" not in caplog.text
    service.subscribe(ben.phone)
    clock.wait(seconds=15)
    assert len(service.collect()) == 1


@pytest.mark.parametrize("path", ["/accounts/push/off/", "/accounts/logout/"])
def test_switching_off_or_signing_out_stops_even_what_was_queued(service, ben, path):
    challenge(ben)
    ben.phone.post(path)
    assert (service.collect(), OutgoingMessage.objects.count()) == ([], 0)


def test_a_browser_that_changes_hands_gets_no_more_pushes_for_the_first(service, ben):
    challenge(ben)
    service.subscribe(client_of(member("Cat")))
    assert service.collect() == []


@pytest.mark.parametrize(
    "fault", [{"endpoint": "nonsense"}, {"endpoint": ""}, {"p256dh": "AAAA"}, {"auth": "é"}]
)
def test_a_subscription_that_cannot_work_is_refused(service, fault):
    fields = {"endpoint": f"{service.url}/phone", **KEYS, **fault}
    assert client_of(member("Ben")).post("/accounts/push/on/", fields).status_code == 422
    assert Device.objects.get().push_endpoint == ""


@pytest.mark.parametrize(
    ("text", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2Bb", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.example.org/abc", False),
        ("https://fcm.googleapis.com@example.org/abc", False),
        ("https://example.org/fcm.googleapis.com/", False),
        ("https://example.org\\.push.apple.com/", False),
        ("https://example.org#.push.apple.com/", False),
        ("https://fcm.googleapis.com/abc\n", False),
        ("https://localhost/abc", False),
        ("https://192.0.2.1/abc", False),
    ],
)
def test_only_the_browsers_own_push_services_are_known(text, is_known):
    assert push.is_known(text) == is_known


def test_the_service_worker_shows_pushes_and_handles_no_request():
    response = Client().get("/service-worker.js")
    events = re.findall(r'addEventListener\("(\w+)"', text_of(response))
    assert (response["Content-Type"], events) == (
        "text/javascript",
        ["install", "activate", "push", "notificationclick", "pushsubscriptionchange"],
    )
