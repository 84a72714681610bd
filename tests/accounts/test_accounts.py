import json

import pytest
from django.test import Client

from accounts.models import User
from games.models import Rating
from tests.accounts.signing_in import PASSWORD, sign_in, sign_up, who, with_password
from tests.game import UP, client_of, member, text_of, words
from yooloo_site.settings import PASSWORD_HASHERS

pytestmark = pytest.mark.django_db


def test_sign_up_sign_out_change_password_and_sign_in(client, settings):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    sign_up(client, "Ann")
    assert who(client).password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    client.post(
        "/accounts/password/",
        {
            "old_password": PASSWORD,
            "new_password1": "battery staple",
            "new_password2": "battery staple",
        },
    )
    assert who(client).name == "Ann"
    client.post("/accounts/logout/")
    assert "don’t match" in sign_in(client, "Ann").text
    assert not who(client).is_authenticated
    sign_in(client, "Ann", "battery staple")
    assert who(client).name == "Ann"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("ann", "Ann "),
        ("Zoë", " ZOE\u0308"),
        ("李明", "李明"),
        ("🦊", "🦊"),
        ("❤️", "❤"),
        ("👩‍🚀 Kim", "👩‍🚀  kim"),
        ("Weiß", "WEISS"),
        ("O'Neil", "O’Neil"),
    ],
)
def test_a_username_is_the_same_however_a_phone_types_it(client, name, typed):
    sign_up(Client(), name)
    assert "That username is taken." in sign_up(client, typed).text
    sign_in(client, typed)
    assert who(client).name == name
    assert client.get(f"/players/{typed}/").status_code == 200


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Ann\nBcc: x", "line breaks"),
        ("\u202eevil", "invisible control"),
        ("\u3164", "invisible control"),
        ("..", "at least one letter"),
        ("a/b", "cannot hold “/”"),
        ("<script>", "cannot hold “<”"),
        ("x" * 31, "at most 30 characters"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused_with_the_cause(client, name, cause):
    assert cause in words(sign_up(client, name))
    assert not User.objects.exists()


def test_a_weak_password_is_refused_with_the_cause(client):
    assert "too common" in sign_up(client, "Ann", password="password").text


@pytest.mark.parametrize("enter", [sign_up, sign_in])
@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/history/", "/history/"), ("https://elsewhere.example/", "/"), ("//elsewhere.example", "/")],
)
def test_afterwards_you_are_back_where_you_were_going_but_never_on_another_site(
    client, enter, wanted, reached
):
    if enter is sign_in:
        with_password(member("Ann"))
    assert enter(client, "Ann", next=wanted)["Location"] == reached


def test_an_expired_session_leads_to_a_whole_sign_in_page_and_back(table):
    response = table.post(None, "lock", round=1, cards=",".join(map(str, UP)))
    assert (response["HX-Redirect"], response.text) == (f"/accounts/login/?next={table.url}", "")


def test_a_player_can_rename(guest_game):
    with_password(guest_game.users["white"])
    wanda = client_of(guest_game.users["white"])
    wanda.post("/accounts/", {"username": "Wilma", "password": PASSWORD})
    guest_game.client("red").post("/accounts/", {"nickname": "Sammy"})
    assert "taken" in guest_game.client("blue").post("/accounts/", {"username": "wilma"}).text
    assert [player.name for player in guest_game.view().players] == ["Wilma", "Boris", "Sammy"]


def test_a_player_can_download_their_data(guest_game):
    data = json.loads(text_of(guest_game.client("white").get("/accounts/data.json")))
    assert (data["account"]["name"], data["matches"][0]["rounds"][0]["orders"][0]) == ("Wanda", UP)
    assert "password" not in data["account"]


def test_deleting_an_account_forgets_the_person_and_keeps_the_others_history_whole(new_table):
    played = new_table(rounds=1).play_out(winner="red")
    running, rosa = new_table(users=played.users), with_password(played.users["red"])
    client = client_of(rosa)
    assert "not your password" in client.post("/accounts/delete/", {"password": "guess"}).text
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert "Former player wins the match!" in played.page("white")
    assert (running.seat("red").status, Rating.objects.filter(user=rosa).exists()) == (
        "left",
        False,
    )
    assert sign_in(client, "Rosa").status_code == 200
    assert sign_up(client, "Rosa").status_code == 302
