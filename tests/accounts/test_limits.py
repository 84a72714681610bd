from dataclasses import replace

import pytest
from django.test import Client

from accounts import limits
from accounts.models import User
from tests.accounts.signing_in import sign_in, sign_up, with_password
from tests.game import member
from yooloo_site.hosting import proxies

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def test_a_party_of_thirty_on_one_address_meets_no_limit(new_table):
    statuses = set()
    for number in range(30):
        if number % 5 == 0:
            game = new_table(people=1, start=False)
        phone = Client()
        statuses |= {
            phone.get("/", {"code": "XXXXXX"}).status_code,
            phone.post(game.url + "join/", {"name": "Sam"}).status_code,
            phone.post("/play/").status_code,
            sign_up(phone, f"Sam {number}").status_code,
            sign_in(Client(), f"Sam {number}", "a slip").status_code,
        }
    assert statuses == {200, 302}
    assert User.objects.members().filter(username__startswith="Sam").count() == 30


def attempts(game):
    return {
        "PASSWORDS_BY_ADDRESS": lambda n: sign_in(Client(), f"Nobody {n}"),
        "PASSWORDS_BY_ACCOUNT": lambda n: sign_in(Client(), "Nobody"),
        "SIGN_UPS": lambda n: sign_up(Client(), f"Sam {n}"),
        "MAILS_BY_ADDRESS": lambda n: Client().post(
            "/accounts/reset/", {"email": f"{n}@example.org"}
        ),
        "INVITATIONS": lambda n: game.post("white", "invite", username="Nobody"),
        "GUESTS": lambda n: Client().post("/play/"),
        "MATCHES_BY_ADDRESS": lambda n: Client().post("/play/"),
        "MATCHES_BY_PLAYER": lambda n: game.client("white").post("/play/"),
        "WRONG_CODES": lambda n: Client().get(f"/m/XXXXX{n}/"),
    }


@pytest.mark.parametrize("name", attempts(None))
def test_past_a_limit_the_refusal_says_how_long_to_wait(
    new_table, clock, monkeypatch, settings, name
):
    settings.SENDS_MAIL = True
    monkeypatch.setattr(limits, name, replace(getattr(limits, name), most=2))
    attempt = attempts(new_table(start=False))[name]
    assert 429 not in [attempt(n).status_code for n in range(2)]
    refusal = attempt(2)
    assert refusal.status_code == 429
    assert f"Try again in {int(refusal['Retry-After']) // 60} minutes." in refusal.text
    clock.jump(seconds=int(refusal["Retry-After"]))
    assert attempt(3).status_code != 429


def test_guessing_a_password_locks_out_neither_other_networks_nor_the_owners_own_browser():
    with_password(member("Ann"))
    own = Client()
    sign_in(own, "Ann")
    own.post("/accounts/logout/")
    assert [sign_in(Client(), "ann", "guess").status_code for _ in range(11)] == [200] * 10 + [429]
    assert sign_in(own, "Ann").status_code == 302
    assert sign_in(Client(REMOTE_ADDR="192.0.2.9"), "Ann").status_code == 302


def test_whoever_had_a_name_before_cannot_lock_out_its_new_holder():
    before, after = Client(), Client(REMOTE_ADDR="192.0.2.9")
    sign_up(before, "Kim")
    before.post("/accounts/", {"username": "Kimberly"})
    sign_up(after, "Kim")
    after.post("/accounts/logout/")
    assert [sign_in(before, "Kim", "guess").status_code for _ in range(11)][-1] == 429
    assert sign_in(after, "Kim").status_code == 302


def test_guessing_codes_hides_the_right_one_but_never_from_its_own_players(table, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", replace(limits.WRONG_CODES, most=1))
    Client().get("/m/XXXXXX/")
    assert (table.get(None).status_code, table.get("white").status_code) == (429, 200)


def caller_behind(peer, forwarded):
    scope = {
        "type": "http",
        "client": (peer, 1),
        "headers": [(b"x-forwarded-for", forwarded.encode())],
    }
    return limits.caller(proxies.as_the_browser_sent_it(scope)["client"][0])


@pytest.mark.parametrize(
    ("public_url", "peer", "forwarded", "caller"),
    [
        ("", "127.0.0.1", "192.0.2.1", "127.0.0.1"),
        ("https://yooloo.example", "127.0.0.1", "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        ("https://yooloo.example", "127.0.0.1", "2001:db8::1:2", "2001:db8::/64"),
        ("https://yooloo.example", "1.2.3.4", "192.0.2.1", "1.2.3.4"),
    ],
)
def test_only_the_owners_proxy_is_believed_about_the_caller(
    settings, public_url, peer, forwarded, caller
):
    settings.PUBLIC_URL = public_url
    assert caller_behind(peer, forwarded) == caller


@pytest.mark.parametrize(
    ("forwarded", "caller"),
    [
        ("192.0.2.1:4711", "192.0.2.1"),
        ("192.0.2.1:4711, 192.0.2.2:80", "192.0.2.2"),
        ("[2001:db8::1:2]:4711", "2001:db8::/64"),
        ("192.0.2.1, [2001:db8::1:2]", "2001:db8::/64"),
        ("[::ffff:192.0.2.1]:4711", "192.0.2.1"),
        ("nobody:4711", "unknown"),
        ("[", "unknown"),
    ],
)
def test_a_port_that_the_proxy_adds_is_no_part_of_the_caller(settings, forwarded, caller):
    settings.PUBLIC_URL = "https://yooloo.example"
    assert caller_behind("127.0.0.1", forwarded) == caller
