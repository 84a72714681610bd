import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.limits import PASSWORDS_BY_ACCOUNT
from accounts.models import User
from games.models import Match, Seat
from tests.accounts.signing_in import in_the_admin
from tests.game import DOWN, SHIFTED, UP, client_of, member, words
from tests.hosting.player import PASSWORD

USERS = "/admin/accounts/user/"
MATCHES = "/admin/games/match/"


@pytest.fixture
def olga(db):
    return User.objects.create_superuser("Olga", password=PASSWORD)


@pytest.fixture
def owner(clock, olga):
    return in_the_admin(client_of(olga), PASSWORD)


def act(client, page, action, row):
    return words(client.post(page, {"action": action, "_selected_action": row.pk}, follow=True))


def set_password(client, user):
    fields = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    return client.post(f"{USERS}{user.pk}/password/", fields)


def test_the_owner_signs_in_on_the_sites_own_page_and_comes_back(olga, client):
    page, _status = client.get(MATCHES, follow=True).redirect_chain[-1]
    assert page.startswith("/accounts/login/")
    assert client.post(page, {"username": "olga", "password": PASSWORD}).url == MATCHES


def test_the_admin_is_no_way_round_the_limit_on_passwords(clock, owner, client):
    for _ in range(PASSWORDS_BY_ACCOUNT.most):
        client.post("/accounts/login/", {"username": "Olga", "password": "wrong"})
    client.post("/admin/login/", {"username": "Olga", "password": PASSWORD})
    assert "_auth_user_id" not in client.session
    assert owner.get("/admin/password_change/").url == "/accounts/password/"


@pytest.mark.parametrize("is_staff", [False, True])
def test_nobody_else_gets_in(db, is_staff):
    user = User.objects.create_user("Ann", is_staff=is_staff)
    assert client_of(user).get(USERS, follow=True).status_code == 403


def test_a_deactivated_player_is_signed_out_and_holds_no_table_up(owner, table):
    rosa = table.users["red"]
    table.lock(white=UP, blue=SHIFTED)
    table.get("red")
    assert "Rosa is signed out" in act(owner, USERS, "deactivate", rosa)
    assert table.seat("red").status == Seat.Status.LEFT
    assert table.stage("white") == "reveal"
    assert table.client("red").get("/accounts/").url.startswith("/accounts/login/")

    act(owner, USERS, "reactivate", rosa)
    assert User.objects.member_named("Rosa") == rosa


def test_the_owner_cannot_shut_themselves_out(owner, olga):
    assert "You cannot deactivate yourself" in act(owner, USERS, "deactivate", olga)


def test_a_deleted_account_stays_deleted(owner):
    (ann := member("Ann")).anonymise()
    act(owner, USERS, "reactivate", ann)
    assert not User.objects.get(pk=ann.pk).is_active


def test_the_owner_ends_a_match(owner, table):
    act(owner, MATCHES, "end", table.match)
    assert table.match.state == "abandoned"


def test_the_owner_sets_a_members_password_but_not_a_guests(owner):
    ann = member("Ann")
    assert f"{USERS}{ann.pk}/password/" in owner.get(f"{USERS}{ann.pk}/change/").text
    set_password(owner, ann)
    assert Client().login(username="Ann", password=PASSWORD)
    assert set_password(owner, User.objects.create_guest()).status_code == 404


def test_the_owner_takes_a_player_off_the_leaderboard(owner):
    ann = member("Ann")
    assert owner.post(f"{USERS}{ann.pk}/change/", {}).status_code == 302
    assert not User.objects.get(pk=ann.pk).on_leaderboard


@pytest.mark.parametrize(("name", "cause"), [("ZOË", "is taken"), ("guest:1", "cannot hold")])
def test_a_new_members_name_follows_the_rules_of_signing_up(owner, name, cause):
    member("Zoë")
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert cause in words(owner.post(f"{USERS}add/", fields))


def test_nothing_can_be_deleted_and_no_match_edited(owner, table):
    for page in (
        f"{USERS}{table.users['red'].pk}/delete/",
        f"{MATCHES}{table.match.pk}/delete/",
        f"{MATCHES}{table.match.pk}/change/",
        f"{MATCHES}add/",
    ):
        assert owner.post(page, {"post": "yes"}).status_code == 403


def test_the_admin_looks_the_same_whatever_has_been_played(owner, table):
    pages = ["/admin/", USERS, f"{USERS}{table.users['red'].pk}/change/"]
    pages += [MATCHES, f"{MATCHES}{table.match.pk}/change/"]

    def everything_shown():
        return [re.sub(r'"\w{64}"', "token", owner.get(page).text) for page in pages]

    table.play_round()  # until then it is "forming", which everyone can see
    before = everything_shown()
    table.play_round()
    table.lock(red=DOWN)
    assert everything_shown() == before
    assert set(admin.site._registry) == {User, Match}


@pytest.mark.parametrize(
    "page",
    [f"{MATCHES}?round_number=2", f"{MATCHES}?seats__score=55", f"{USERS}?hands__cards__value=7"],
)
def test_no_filter_in_the_address_can_ask_about_cards(owner, page):
    assert owner.get(page).status_code == 400


def reset_link(owner, user):
    return re.search(r"/accounts/recover/\S+", act(owner, USERS, "make_reset_link", user))


def test_the_owners_reset_link_sets_a_password_once_and_is_kept_nowhere(owner, client, clock):
    ann = member("Ann")
    stolen, link = client_of(ann), reset_link(owner, ann)[0]
    assert link.split("/")[-2] not in str([*LogEntry.objects.values(), *ann.codes.values()])
    assert "Your username is Ann." in words(Client().get(link))
    passwords = dict.fromkeys(["new_password1", "new_password2"], PASSWORD)
    fields = {"code": link.split("/")[-2], **passwords}
    assert "you are signed in" in words(client.post("/accounts/recover/", fields, follow=True))
    assert User.objects.get(pk=ann.pk).check_password(PASSWORD)
    assert stolen.get("/accounts/").status_code == 302
    assert "wrong, used or too old" in words(Client().get(link))


def test_a_reset_link_lasts_three_days(owner, client, clock):
    link = reset_link(owner, member("Ann"))[0]
    clock.jump(hours=71)
    assert "Your username is Ann." in words(client.get(link))
    clock.jump(hours=1)
    assert "wrong, used or too old" in words(client.get(link))


def test_no_reset_link_is_made_for_an_owner_or_a_guest(owner, olga):
    assert not reset_link(owner, olga)
    assert not reset_link(owner, User.objects.create_guest("Sam"))


def test_a_member_who_is_let_back_in_has_to_sign_in_again(owner, client):
    ann = User.objects.create_user("Ann", password=PASSWORD)
    old_browser, fields = client_of(ann), {"username": "Ann", "password": PASSWORD}
    act(owner, USERS, "deactivate", ann)
    assert "has deactivated this account" in words(client.post("/accounts/login/", fields))
    act(owner, USERS, "reactivate", ann)
    assert old_browser.get("/accounts/").status_code == 302
    assert client.post("/accounts/login/", fields).status_code == 302


def test_a_deleted_members_name_is_gone_from_the_log(owner):
    ann = User.objects.create_user("Annabel", password=PASSWORD)
    reset_link(owner, ann)
    assert "Annabel" in words(owner.get("/admin/"))
    client_of(ann).post("/accounts/delete/", {"password": PASSWORD})
    assert "Annabel" not in str(list(LogEntry.objects.values()))
