"""deploy/nginx.conf in front of a site that has only YOOLOO_PUBLIC_URL set."""

import ssl
from functools import partial

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from accounts.limits import PASSWORDS_BY_ACCOUNT
from tests.hosting.player import PASSWORD, finish, sit_down
from tests.hosting.programs import Nginx
from tests.hosting.sites import site_in

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    return Nginx(tmp_path_factory.mktemp("nginx"))


@pytest.fixture(scope="module", autouse=True)
def site(nginx, tmp_path_factory):
    site = site_in(tmp_path_factory.mktemp("site"), YOOLOO_PUBLIC_URL=nginx.url)
    site.start()
    try:
        nginx.start(site.port)
        yield site
        nginx.stop()
    finally:
        site.stop()


@pytest.fixture
def visitor(nginx, new_player):
    return partial(new_player, nginx, trusting=ssl.create_default_context(cafile=nginx.certificate))


def test_forms_and_sockets_work_through_tls(visitor):
    ann, ben, cy = sit_down(visitor().sign_up("Ann"), visitor(), visitor())
    ann.listen()
    ben.lock()
    ann.hears_that_done_are(1)
    finish(ann, ben, cy)


def test_the_invitation_carries_the_public_address(visitor, nginx):
    host = visitor().host()
    assert f">{nginx.url}{host.table}<" in host.http.get(host.table).text


def test_cookies_travel_only_over_tls(visitor):
    host = visitor().host()
    assert {cookie.name.split("-")[0]: cookie.secure for cookie in host.http.cookies.jar} == {
        "csrftoken": True,
        "guest": True,
        "sessionid": True,
    }
    assert "max-age=31536000" in host.http.get("/").headers["Strict-Transport-Security"]


def test_plain_http_leads_to_tls(nginx):
    response = httpx.get(f"http://localhost:{nginx.plain_port}/rules/", trust_env=False)
    assert response.headers["Location"] == f"{nginx.url}/rules/"


def test_a_page_on_another_site_can_neither_post_nor_listen(visitor):
    host = visitor().host()
    host.origin = "https://elsewhere.example"
    assert host.tries("add-bot").status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        host.listen()


def test_rate_limits_see_the_real_client_whatever_it_claims(visitor):
    visitor().sign_up("Dora")
    guesser = visitor(address="127.0.0.2")
    # Twice the limit and more, since the guesses may fall into two of its windows.
    answers = (
        guesser.sign_in("Dora", "wrong", headers={"X-Forwarded-For": f"192.0.2.{n}"}).status_code
        for n in range(2 * PASSWORDS_BY_ACCOUNT.most + 1)
    )
    assert 429 in answers
    assert visitor(address="127.0.0.3").sign_in("Dora", PASSWORD).status_code == 302


def test_no_log_holds_the_token_of_a_link(visitor, nginx, site):
    assert visitor().http.get("/accounts/confirm/s3cret/").status_code < 500
    too_large = visitor().http.post("/accounts/reset/MQ/s3cret/", content=b"x" * 70_000)
    assert too_large.status_code == 413
    for log in (*nginx.folder.glob("*.log"), site.log):
        assert "s3cret" not in log.read_text()


def test_djangos_deployment_checks_find_nothing(site):
    done = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_host_name_other_than_the_public_one_is_told_which_setting_to_correct(site):
    response = httpx.get(site.url, headers={"Host": "new-name.example"}, trust_env=False)
    assert (response.status_code, "YOOLOO_PUBLIC_URL" in response.text) == (400, True)
    assert "'new-name.example' was refused" in site.log.read_text()


def test_a_proxy_that_passes_on_no_address_works_too(site, nginx, new_player):
    player = new_player(site, origin=nginx.url)
    player.http.cookies.set("csrftoken", "x" * 32)
    assert player.post("/new/", name="Ann", rounds=1, pace=0).status_code == 302


def test_health_can_be_asked_past_the_proxy(site):
    assert httpx.get(f"{site.url}/healthz", trust_env=False).text == "ok\n"
