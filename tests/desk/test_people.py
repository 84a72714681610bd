import json
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from accounts import codes, credentials
from accounts.models import Code, FormerName, User
from accounts.notifications import account_mail, outbox
from games.table import sweeper
from tests.accounts.post_office import link_in
from tests.accounts.signing_in import PASSWORD, sign_in, who
from tests.game import client_of, member, queries, text_of, words
from tests.routes.twice import require_twice_is_once
from yooloo_site.desk.finding import find


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", password=PASSWORD)


def page_of(user):
    return f"/desk/people/{user.pk}/"


def rename(browser, name):
    assert browser.post("/accounts/", {"username": name, "password": PASSWORD}).status_code == 302


def follow(page):
    """Open the link that the owner was shown, and choose a password."""
    browser, code = Client(), re.search(r"/accounts/recover/([\w-]+)/", page.text)[1]
    passwords = dict.fromkeys(["new_password1", "new_password2"], "mine once more")
    browser.post("/accounts/recover/", {"code": code, **passwords})
    return who(browser)


def test_a_person_is_found_as_people_type_and_paste(db):
    zoe = User.objects.create_user("Zoë Müller", "Zoe.M@bücher.example", on_leaderboard=False)
    member("Ann")
    typed = [
        *(
            "zoe",
            "ZOË MÜLLER",
            "mueller",
            "muller",
            " Zoe\u0308\u00a0 Müller\n",
            "\u200bZoë",
            "Ｚｏë",
        ),
        *("@Zoë", "„Zoë Müller“", '"zoe müller".', "*Zoë*", "Zoë?", "Zоë Müller"),
        *("zoe.m@bücher.example", "mailto:ZOE.M@xn--bcher-kva.example", "zoe.m@"),
        *("Z. <zoe.m@bücher.example>,", "'zoe.m@bücher.example'"),
        "see https://cards.example.org/players/Zo%C3%AB%20M%C3%BCller/?page=2",
    ]
    assert [each for each in typed if list(find(each)) != [zoe]] == []


def test_whole_names_come_first_and_only_the_deleted_are_not_found(db):
    guest, whole = User.objects.create_guest("Ann"), member("Ann")
    closed = User.objects.create_user("Anna", is_active=False)
    other_guest = User.objects.create_guest("Hanna")
    member("Annie").anonymise()
    assert list(find("ann")) == [whole, guest, closed, other_guest]
    assert len(find(" ")) == 4


@pytest.mark.parametrize("junk", ["\0", "%", "...", "/players/%00/", "a@", "ü" * 5000])
def test_junk_finds_nobody(owner, junk):
    assert "Nobody is called that" in words(
        owner.get("/desk/people/", {"q": f"{junk}#x", "page": junk})
    )


def test_the_list_comes_in_pages_at_a_fixed_cost(owner):
    few = queries(lambda: owner.get("/desk/people/"))
    for _ in range(25):
        member("Sam")
    assert queries(lambda: owner.get("/desk/people/")) == few
    assert len(owner.get("/desk/people/?q=sam&page=2").context["page"]) == 5


def test_a_reset_link_changes_nothing_until_it_is_used(owner, ann):
    browser, page = client_of(ann), owner.post(page_of(ann) + "link/")
    assert who(browser) == ann
    assert follow(page) == ann
    assert LogEntry.objects.get().change_message == "Reset link made."


def test_owners_and_guests_get_no_link_and_their_pages_say_what_helps(owner, olga):
    for user, advice in {
        olga: "changepassword Olga",
        User.objects.create_guest(): "no password",
    }.items():
        assert advice in words(owner.get(page_of(user)))
        for action in ("link/", "give-back/"):
            assert owner.post(page_of(user) + action, {"username": "X"}).status_code == 404


def test_one_action_takes_a_stolen_account_from_the_thief(owner, ann, post, service):
    thief = service.subscribe(client_of(ann))
    for name in ("Loser", "Big Loser"):
        rename(thief, name)
    credentials.propose_address(ann, "thief@example.org")
    credentials.confirm_address(ann, "thief@example.org")
    loot = credentials.propose_address(ann, "second@example.org")
    post.collect()
    account_mail.offer_reset(loot), account_mail.ask_to_confirm(loot)
    confirm, reset = sorted(map(link_in, post.collect()))
    kept = {kind: codes.issue(loot, kind) for kind in Code.Kind}
    outbox.notify(loot, "call", "mail/call.txt", {}, path="/")

    assert "Big Loser Member was Ann" in words(owner.get("/desk/people/?q=ann"))
    form = owner.get(page_of(ann)).context["give_back_form"]
    page = owner.post(page_of(ann) + "give-back/", {field.name: field.value() for field in form})

    assert not who(thief).is_authenticated
    assert sign_in(thief, "Ann").status_code == 200
    assert [kind for kind, code in kept.items() if codes.holder(code, kind)] == []
    assert not thief.get(reset, follow=True).context["validlink"]
    assert "expired" in words(thief.get(confirm, follow=True))
    assert (post.collect(), service.collect(), list(ann.devices.all())) == ([], [], [])
    back = follow(page)
    assert (back, back.username, back.email, back.pending_email) == (ann, "Ann", "", "")
    assert post.collect() == []


def test_an_account_that_was_closed_to_stop_the_thief_opens_for_its_holder(owner, ann):
    owner.post("/admin/accounts/user/", {"action": "deactivate", "_selected_action": ann.pk})
    assert "would not open it" in words(owner.post(page_of(ann) + "link/", follow=True))
    assert follow(owner.post(page_of(ann) + "give-back/", {"username": "Ann"})) == ann


def test_a_name_that_is_taken_meanwhile_is_not_offered_and_changes_nothing(owner, ann):
    rename(thief := client_of(ann), "Loser")
    member("Ann")
    assert owner.get(page_of(ann)).context["give_back_form"]["username"].value() == "Loser"
    assert "is taken" in words(owner.post(page_of(ann) + "give-back/", {"username": "ann"}))
    assert who(thief) == ann


@pytest.mark.parametrize("action", ["link/", "give-back/"])
def test_a_reload_shows_the_same_link_and_one_much_later_does_nothing(owner, ann, action):
    path, fields = page_of(ann) + action, {"username": "Ann"}
    assert require_twice_is_once(action, owner.cookies, path, fields) == 200
    before = list(Code.objects.values())
    for shown_at in (timezone.now().timestamp() - 3600, "junk"):
        owner.post(path, fields | {"shown_at": shown_at})
        assert list(Code.objects.values()) == before


def test_the_first_ten_former_names_are_kept_for_ninety_days_and_are_the_members_data(ann, clock):
    browser = client_of(ann)
    for number in range(11):
        rename(browser, f"Name {number}")
    kept = json.loads(text_of(browser.get("/accounts/data.json")))["former_names"]
    assert [each["name"] for each in kept] == ["Ann", *(f"Name {n}" for n in range(9))]
    clock.jump(days=90, seconds=1)
    sweeper.clean_up()
    assert not FormerName.objects.exists()
    rename(browser, "Ann")
    browser.post("/accounts/delete/", {"password": PASSWORD})
    assert not FormerName.objects.exists()


@pytest.mark.parametrize(
    "junk", ["", "\0", "9" * 5000, "{{7}}", "NaN"], ids=lambda junk: repr(junk[:5])
)
def test_junk_from_the_owner_breaks_no_page_and_takes_no_account(owner, ann, junk):
    fields = dict.fromkeys(["username", "shown_at", "check"], junk)
    for path in (
        page_of(ann) + "give-back/",
        "/desk/needs/dismiss/",
        f"/desk/people/{'9' * 30}/link/",
    ):
        assert owner.post(path, fields).status_code < 500
    assert User.objects.get(pk=ann.pk).has_usable_password()
