from types import SimpleNamespace

import pytest
import segno
from django.test import Client

from accounts import addresses
from accounts.models import User
from games import codes
from games.models import Match, Pace, Seat
from tests.game import UP, words

pytestmark = pytest.mark.django_db


def join(game, name, **data):
    client = Client()
    return client, client.post(game.url + "join/", {"name": name, **data}, follow=True)


def test_play_against_bots_deals_a_stranger_a_hand_and_remembers_the_level(client):
    response = client.post("/play/", {"level": "hard"}, follow=True)
    assert response.text.count('aria-label="Slot ') == 10
    assert [seat.level for seat in Seat.objects.order_by("pk")] == ["", "hard", "hard", "hard"]
    assert User.objects.get().is_guest
    assert 'value="hard" checked' in " ".join(client.get("/").text.split())


def test_a_guest_hosts_a_match_of_the_chosen_length_and_pace(client):
    response = client.post("/new/", {"name": "Sam", "rounds": 3, "pace": 60}, follow=True)
    assert "3 rounds · 60 seconds" in words(response)
    assert "Sam you host" in words(response)


def test_a_new_match_defaults_to_ten_rounds_of_90_seconds(client):
    page = client.get("/new/").text
    assert '<option value="10" selected>' in page
    assert '<option value="90" selected>' in page


def test_two_guests_called_sam_can_be_told_apart_and_from_a_member(new_table):
    game = new_table(people=1, start=False)
    for name in ("Sam", "sam", game.users["white"].name):
        _, response = join(game, name)
    assert "Wanda host Sam guest sam (2) guest Wanda (2) you" in words(response)
    assert "Wanda (2) guest" in game.page("white")


def test_a_taken_colour_is_explained_but_a_mere_suggestion_gives_way(new_table):
    game = new_table(people=2, start=False)
    _, refused = join(game, "Sam", colour="blue", suggested="yellow")
    assert "Blue was just taken. Pick another colour." in words(refused)
    assert 'value="Sam"' in refused.text
    join(game, "Kim", colour="blue", suggested="blue")
    assert game.seat("yellow").user.name == "Kim"


def test_a_link_preview_gets_a_title_and_a_picture_and_makes_no_guest(new_table):
    game = new_table(people=1, start=False)
    page = Client().get(game.url, headers={"User-Agent": "WhatsApp/2"}).text
    assert '<meta property="og:title" content="Join my match of YooLoo">' in " ".join(page.split())
    assert (
        '<meta property="og:image" content="http://testserver/static/games/img/preview.png">'
        in " ".join(page.split())
    )
    assert (User.objects.count(), Seat.objects.count()) == (1, 1)


@pytest.fixture
def laptop(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("wlan0", ("fe80::1", 0, 3), "169.254.3.3", "192.0.2.7"),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_listener", addresses._Listener())
    return addresses.listening_on


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "0.0.0.0:8000", "[::1]:8000"])
def test_on_a_laptop_the_link_and_qr_code_carry_the_address_that_phones_reach(
    new_table, laptop, host
):
    laptop("0.0.0.0", 8000)
    game = new_table(start=False)
    link = f"http://192.0.2.7:8000{game.url}"
    for page in (
        game.get("white", headers={"Host": host}),
        game.get(None, "tv/", headers={"Host": host}),
    ):
        assert link in page.text
        assert segno.make(link).svg_inline(omitsize=True, border=3, light="#fff") in page.text


def test_a_link_that_phones_cannot_reach_says_how_to_change_that(new_table, laptop):
    laptop("127.0.0.1", 8000)
    assert (
        "--host 0.0.0.0" in new_table(start=False).get("white", headers={"Host": "localhost"}).text
    )


@pytest.mark.parametrize(
    "typed",
    [
        "km47tx",
        " KM4 7TX ",
        "km4-7tx",
        "KM4\u20137TX",
        "KM4\u00a07TX.",
        "ＫＭ４７ＴＸ",
        "Join me! http://yooloo.example/m/KM47TX/?from=chat",
        "yooloo.example/m/km47tx/tv/",
    ],
)
def test_a_code_works_however_it_is_typed(new_table, client, typed):
    Match.objects.filter(code=new_table().code).update(code="KM47TX")
    assert client.get("/", {"code": typed})["Location"] == "/m/KM47TX/"


@pytest.mark.parametrize(
    ("path", "meant"),
    [("/m/km4-7tx", "/m/KM47TX/"), ("/m/KM47TX", "/m/KM47TX/"), ("/m/km47tx/tv", "/m/KM47TX/tv/")],
)
def test_an_address_works_however_it_is_typed(client, path, meant):
    assert client.get(path)["Location"] == meant


def test_codes_have_no_look_alike_characters():
    assert not set("".join(codes.new() for _ in range(200))) & set("0OQ1IL2Z5S6G8BU")


@pytest.mark.parametrize(
    ("typed", "cause"), [("KM47TX", "No match has that code."), ("hello", "six letters and digits")]
)
def test_a_wrong_code_is_explained_and_kept(client, typed, cause):
    page = client.get("/", {"code": typed}).text
    assert cause in page
    assert f'value="{typed}"' in page


def test_inviting_by_username_ignores_case_and_explains_a_stranger(new_table):
    other, game = new_table(), new_table(people=1, start=False)
    assert "Nobody has the username “Bob”." in words(game.post("white", "invite", username="Bob"))
    assert "Boris invited" in words(game.post("white", "invite", username=" bORIS"))
    assert f"{game.users['white'].name} invites you" in words(other.client("blue").get("/"))


def test_open_matches_are_listed_with_the_soonest_deadline_first(clock, new_table):
    later = new_table(pace=Pace.THREE_DAYS)
    sooner, waiting, never = (
        new_table(users=later.users, pace=pace)
        for pace in (Pace.ONE_DAY, Pace.ONE_DAY, Pace.NO_CLOCK)
    )
    waiting.lock(white=UP)
    inbox = later.client("white").get("/matches/").context["inbox"]
    codes = [[e.match.code for e in each.entries] for each in (inbox.your_move, inbox.waiting)]
    assert codes == [[sooner.code, later.code, never.code], [waiting.code]]


def test_the_count_is_on_every_page_and_one_tap_leads_to_the_next_match(new_table):
    first = new_table(pace=Pace.ONE_DAY)
    second = new_table(users=first.users, pace=Pace.ONE_DAY)
    for path in ("/", "/rules/", "/history/", "/accounts/", "/players/Rosa/", first.url):
        page = first.client("white").get(path).text
        assert "<title>(2) " in page, path
        assert 'class="badge"' in page, path
    after = first.post("white", "lock", round=1, cards=",".join(map(str, UP))).text
    assert "<title>(1) " in after
    assert f'href="{second.url}">Next match that needs you' in after


def test_the_rules_page_draws_the_examples_and_lets_a_trick_be_changed(client):
    assert (
        "Trick 3 of 10 Pig takes 3 points. The 10s and the 3s cancel; the 7 is the only card left."
        in words(client.get("/rules/"))
    )
    tried = client.get("/rules/", {"card": [9, 9, 4, 2]}, headers={"HX-Request": "true"})
    assert words(tried).endswith("Frog takes 7 points. The 9s cancel; the 4 is the highest left.")


def test_error_pages_are_friendly_and_lead_home(client, settings, monkeypatch):
    settings.OPEN_SIGN_UP = False
    client.raise_request_exception = False
    monkeypatch.setattr("games.table.projections.examples.example", lambda cards: 1 / 0)
    for path, status in (("/accounts/signup/", 403), ("/m/KM47TX/", 404), ("/rules/", 500)):
        response = client.get(path)
        assert response.status_code == status
        assert "Go to the home page" in words(response)
