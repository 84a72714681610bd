"""What needs the owner, and how they hear of it."""

import socket
import ssl
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from threading import Thread

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import OutgoingMessage, User
from accounts.notifications import account_mail, outbox
from tests.accounts.post_office import subscriber
from tests.game import client_of, member, words
from yooloo_site.desk.needs.watch import Watch
from yooloo_site.hosting import disks, faults
from yooloo_site.hosting.backups import status
from yooloo_site.hosting.patches import channel_layers
from yooloo_site.hosting.workers import refusals

CALM, CARD = "Nothing needs you", "Your site needs you"


def desk(owner):
    return words(owner.get("/desk/"))


def home(owner):
    return words(owner.get("/"))


@pytest.fixture(autouse=True)
def _backups(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path


@pytest.fixture
def watch(clock, db):
    """Lets a process look as often as it would in that time."""
    process = Watch()

    def keep(minutes=0):
        process.look()
        for _ in range(4 * minutes):
            clock.jump(seconds=15)
            process.look()

    return keep


@pytest.fixture
def with_address(olga):
    User.objects.filter(pk=olga.pk).update(email="olga@example.org", email_confirmed=True)


def titles(service):
    return [push.message["title"] for push in service.collect()]


def test_a_laptop_with_no_mail_no_https_and_no_redis_needs_nothing(owner, watch):
    watch(minutes=2)
    assert CALM in (page := desk(owner))
    assert "Redis" not in page
    assert CARD not in home(owner)
    with CaptureQueriesContext(connection) as queries:
        watch()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_dead_mail_server_is_found_with_no_mail_waiting_and_told_by_push_and_at_home(
    owner, with_address, post, service, watch, settings
):
    service.subscribe(owner)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = closed.getsockname()[1]
        watch(minutes=3)
    assert titles(service) == ["Your site needs you: The mail server cannot be reached"]
    assert "The mail server cannot be reached" in home(owner)
    assert CARD not in home(client_of(member("Eve")))
    assert "Check the host and the port in EMAIL_URL" in (page := desk(owner))
    assert "Connection refused" in page
    assert "Err" not in page  # neither Python's name for it, nor its number
    settings.EMAIL_PORT = post.port
    watch(minutes=4)
    assert CALM in desk(owner)
    assert CARD not in home(owner)
    assert post.collect() == []


def test_refused_mail_shows_the_reason_and_who_waits_until_a_message_gets_through(
    owner, with_address, post, watch
):
    post.refusals["MAIL"] = "553 5.7.1 Sender address rejected"
    for name in ("Ann", "Ben"):
        account_mail.offer_reset(subscriber(name))
    post.collect()
    watch()  # the server lets us in, which proves nothing
    page = desk(owner)
    for told in ("One thing needs you", "Mail is being refused", "553 5.7.1", "2 are waiting"):
        assert told in page
    post.refusals.clear()
    assert "Sending a test…" in words(owner.post("/desk/needs/mail/", follow=True))
    assert [mail["To"] for mail in post.collect()] == ["olga@example.org"]
    assert CALM in desk(owner)
    assert "The test was sent." in words(owner.get("/desk/needs/"))


@pytest.mark.parametrize("reply", ["550 5.1.1 No such user", "451 Try later"])
def test_a_test_that_fails_says_why_and_is_not_tried_again(owner, with_address, post, clock, reply):
    post.refusals["RCPT"] = reply
    owner.post("/desk/needs/mail/")
    clock.jump(seconds=1)
    post.collect()
    assert "The test was not sent." in (page := desk(owner))
    assert reply in page
    assert not OutgoingMessage.objects.filter(due_at__isnull=False)


def test_a_test_that_failed_is_forgotten_once_mail_goes_out(owner, with_address, post, clock):
    post.refusals["MAIL"] = "553 5.7.1 Sender address rejected"
    owner.post("/desk/needs/mail/")
    post.collect()
    assert "The test was not sent." in desk(owner)
    post.refusals.clear()
    clock.jump(seconds=1)
    account_mail.offer_reset(subscriber("Ann"))
    post.collect()
    assert "The test was not sent." not in desk(owner)


def test_a_test_with_nowhere_to_go_leads_to_the_account(owner, post):
    assert "needs your address" in words(owner.post("/desk/needs/mail/", follow=True))
    assert "needs your notifications" in words(owner.post("/desk/needs/push/", follow=True))
    assert not OutgoingMessage.objects.exists()


def test_one_wrong_or_full_mailbox_is_not_the_sites_trouble(owner, post, clock):
    for name, reply in {"Ann": "550 5.1.1 No such user", "Ben": "452 4.2.2 Full"}.items():
        post.refusals["RCPT"] = reply
        account_mail.offer_reset(subscriber(name))
        post.collect()
        assert name == "Ben" or CALM in desk(owner)
    post.refusals.clear()
    account_mail.offer_reset(subscriber("Cat"))
    assert len(post.collect()) == 1
    post.refusals["RCPT"] = "452 4.2.2 Full"
    clock.jump(minutes=1)
    post.collect()
    assert CALM in desk(owner)


def test_failing_pushes_are_told_by_mail_in_the_owners_language_but_not_for_one_hiccup(
    owner, olga, with_address, post, service, watch
):
    User.objects.filter(pk=olga.pk).update(language="de")
    service.subscribe(client_of(ann := member("Ann")))
    service.status = 401
    outbox.notify(ann, "call", "mail/call.txt", {}, path="/")
    service.collect()
    watch(minutes=2)
    assert "Check the server’s clock" in desk(owner)
    assert post.collect() == []
    service.collect()
    watch()
    (mail,) = post.collect()
    assert mail["Subject"] == "Deine Seite braucht dich: Mitteilungen gehen nicht raus"
    assert "http://testserver/desk/" in mail.get_content()


def test_a_test_push_reaches_the_owners_device(owner, service):
    service.subscribe(owner).post("/desk/needs/push/")
    assert titles(service) == ["A test from your site"]
    assert "1 device" in desk(owner)


def test_the_owner_is_told_once_and_again_only_after_an_hour_of_calm(owner, service, watch, clock):
    def told_after_failing(minutes):
        status.record_failure("The disk is full.")
        watch(minutes)
        Watch().look()  # a second process
        status.record_success(kept=7)
        watch()
        return len(service.collect())

    service.subscribe(owner)
    assert told_after_failing(minutes=0) == 0
    assert told_after_failing(minutes=2) == 1
    for _ in range(2):
        clock.jump(minutes=59)
        watch()
        assert told_after_failing(minutes=1) == 0
    clock.jump(minutes=60)
    watch()
    assert told_after_failing(minutes=1) == 1


def test_the_card_can_be_hidden_without_the_password_and_the_desk_still_says_it(owner, olga, watch):
    status.record_failure("The disk is full.")
    watch(minutes=1)
    assert "The backup has failed" in home(owner)
    assert CARD not in words(
        client_of(olga).post("/desk/needs/dismiss/", {"check": "backup"}, follow=True)
    )
    assert "The disk is full." in desk(owner)


def test_back_up_now_asks_for_a_backup_and_the_panel_waits_for_it(owner):
    page = owner.post("/desk/needs/backup/", follow=True)
    assert status.current().is_under_way
    assert "Backing up…" in words(page)
    assert 'hx-get="/desk/needs/"' in page.text
    status.record_success(kept=7)
    panel = owner.get("/desk/needs/")
    assert "7 kept" in words(panel)
    assert "hx-get" not in panel.text


def test_a_panel_that_waits_past_the_password_reloads_its_page(olga):
    answer = client_of(olga).get("/desk/needs/", headers={"HX-Request": "true"})
    assert answer["HX-Refresh"] == "true"


@pytest.mark.parametrize(
    ("part", "name", "broken", "title"),
    [
        (disks, "LOW", 2**62, "The disk is nearly full"),
        (channel_layers, "is_cut_off", lambda: True, "Redis cannot be reached"),
    ],
)
def test_what_another_process_has_seen_shows_until_it_stops_seeing_it(
    owner, watch, clock, settings, monkeypatch, part, name, broken, title
):
    settings.REDIS_URL = "redis://localhost"
    monkeypatch.setattr(channel_layers, "is_cut_off", lambda: False)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(part, name, broken)
        watch()
    assert title in desk(owner)
    clock.jump(minutes=1)
    assert CALM in desk(owner)


def test_overload_is_several_refusals_at_once_and_is_news_for_a_day(owner, watch, clock):
    refusals.TALLY.count += 4
    watch()
    assert CALM in desk(owner)
    refusals.TALLY.count += 5
    watch(minutes=1)
    clock.jump(hours=23)
    assert "The server could not keep up" in home(owner)
    clock.jump(hours=1)
    assert CARD not in home(owner)


def test_a_database_that_saves_nothing_comes_first(owner):
    faults.cache.set(faults.KEY, faults.Fault.READ_ONLY)
    assert "One thing needs you Nothing can be saved The database is read-only" in desk(owner)


def test_plain_http_is_bad_only_on_the_internet(owner, settings):
    def is_bad(host):
        settings.PUBLIC_URL = f"http://{host}"
        return "The site has no HTTPS" in desk(owner)

    public = ["cards.example.org", "8.8.8.8:8000"]
    at_home = ["192.168.1.5", "[fd00::1]", "pi", "pi.local", "pi.fritz.box"]
    assert list(filter(is_bad, public + at_home)) == public


@contextmanager
def proxy_showing(path, days_left):
    """One handshake on loopback, with a certificate for ninety days."""
    key, end = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) + timedelta(days_left)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    certificate = x509.CertificateBuilder(
        name,
        name,
        key.public_key(),
        1,
        (end - timedelta(90)).replace(tzinfo=None),
        end.replace(tzinfo=None),
    ).add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
    pem = serialization.Encoding.PEM
    path.write_bytes(
        certificate.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)

    def shake_hands():
        with suppress(OSError), server.accept()[0] as caller:
            context.wrap_socket(caller, server_side=True).close()

    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(10)
        (thread := Thread(target=shake_hands)).start()
        yield f"https://localhost:{server.getsockname()[1]}"
        thread.join()


@pytest.mark.parametrize(
    ("days_left", "is_trusted", "told"),
    [
        (11.5, True, [CALM, "lasts 11 more days"]),
        (9.5, True, ["runs out soon", "certbot renew"]),
        (-1, True, ["has run out"]),
        (9.5, False, [CALM, "has not been able to look"]),
    ],
)
def test_the_certificate_of_the_public_address_is_looked_at(
    owner, settings, tmp_path, monkeypatch, days_left, is_trusted, told
):
    with proxy_showing(tmp_path / "site.pem", days_left) as settings.PUBLIC_URL:
        if is_trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "site.pem"))
        Watch().look()
    page = desk(owner)
    assert [each for each in told if each not in page] == []
