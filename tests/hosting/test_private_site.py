import pytest

from tests.hosting.player import PASSWORD

pytestmark = pytest.mark.servers


def test_on_a_private_site_only_members_host_and_only_the_owner_makes_members(new_site, new_player):
    site = new_site(YOOLOO_SIGN_UP="off", YOOLOO_GUEST_HOSTING="off").start()
    stranger = new_player(site)
    assert stranger.post("/accounts/signup/", username="Eve", password=PASSWORD).status_code == 403
    for path in ("/new/", "/play/"):
        answer = stranger.post(path, name="Eve", rounds=1, pace=0)
        assert answer.headers["Location"].startswith("/accounts/login/")

    command = ["createsuperuser", "--no-input", "--username", "Olga", "--email", "o@example.org"]
    assert site.run(*command, DJANGO_SUPERUSER_PASSWORD=PASSWORD).returncode == 0
    owner, friend = new_player(site), new_player(site)
    owner.sign_in("Olga", next="/admin/")
    owner.post("/admin/accounts/user/add/", username="Ann", password1=PASSWORD, password2=PASSWORD)
    assert friend.sign_in("ann").status_code == 302

    stranger.table = friend.host().table
    stranger.does("join", name="Eve")
    assert "Eve" in friend.sees()
