import re

import pytest
from django.test import Client
from django.utils import timezone

from accounts import codes, personal_data, signing_in
from accounts.models import Code, OutgoingMessage, User
from games.clubs.actions import members
from games.clubs.models import Club, League
from games.reports import decisions, filing
from games.reports.models import Decision, Report
from tests.accounts.post_office import link_in, subscriber
from tests.accounts.signing_in import PASSWORD, sign_in, sign_up, who, with_password
from tests.clubs.group import Group
from tests.clubs.league.league import Season
from tests.controls import controls
from tests.game import client_of, everything_stored, member, words
from tests.reports.moves import case, decide, download, remove, report_line, report_name, say, undo
from tests.routes.test_every_route import READS, WRITES, address, club_of

SILENCED = "has silenced you for another"
NEW_PASSWORD = {"new_password1": "battery staple", "new_password2": "battery staple"}


@pytest.mark.parametrize(
    ("action", "data", "logged", "still_open"),
    [
        ("dismiss", {}, "Reports dismissed", []),
        ("reset-name", {"name": "Rosa"}, "Name reset", ["line"]),
        ("silence", {"days": 7}, "Silenced", ["name"]),
        ("suspend", {"reason": "Rude"}, "Suspended", []),
    ],
)
def test_a_decision_is_logged_and_undoing_it_opens_its_reports_again(
    table, owner, action, data, logged, still_open
):
    rosa = table.users["red"]
    report_line(table, "blue", say(table, "red", "Oaf"))
    report_name(table, "blue", "red")
    before = User.objects.values().get(pk=rosa.pk)
    page = decide(owner, rosa, action, **data)
    assert f"{logged}: {rosa.name}." in page
    assert [report.kind for report in Report.objects.open()] == still_open
    assert f"Undone: {logged} (Rosa)" in undo(owner)
    assert User.objects.values().get(pk=rosa.pk) == before
    assert Report.objects.open().count() == 2
    assert "undone already" in undo(owner)
    assert Decision.objects.get().undone_by.name == "Olga"


def test_a_report_that_came_after_the_page_was_opened_is_not_closed_unread(table, owner):
    report_name(table, "blue", "red")
    seen = Report.objects.get().pk
    report_name(table, "white", "red")
    decide(owner, table.users["red"], "dismiss", seen=seen)
    assert Report.objects.open().get().reporter == table.users["white"]


def test_an_owner_cannot_be_locked_out(owner, olga):
    for person in (olga, User.objects.create_superuser("Otto")):
        for action in ("suspend", "silence", "reset-name"):
            page = decide(owner, person, action, reason="Oops", days=1, name=person.name)
            assert "An owner cannot be" in page
        assert person.is_owner
    assert not Decision.objects.exists()


def test_a_removed_line_is_gone_for_all_until_that_is_undone(table, owner):
    line = say(table, "red", "Oaf")
    assert "That line is gone" in remove(owner, line)  # nobody has reported it
    report_line(table, "blue", line)
    assert "No report is waiting" in remove(owner, line)
    assert not any("Oaf" in table.page(colour, "lines/") for colour in table.users)
    assert "has removed a line that you wrote" in table.page("red")
    undo(owner)
    assert "Oaf" in table.page("white", "lines/")
    assert "has removed a line" not in table.page("red")


def test_someone_silenced_is_told_until_when_and_plays_on(table, owner, clock):
    rosa = table.users["red"]
    decide(owner, rosa, "silence", days=7)
    told = f"has silenced you until {rosa.silenced_until:%a} {rosa.silenced_until.day}"
    assert told in words(table.client("red").get("/"))
    table.client("red").post("/accounts/notices/dismiss/")
    assert told not in words(table.client("red").get("/"))
    assert told in table.page("red", "talk/")
    assert not {"Your line", "Ha!"} & set(controls(table.get("red", "talk/")))
    assert SILENCED in words(table.post("red", "say", text="Oaf"))
    assert SILENCED in words(table.post("red", "react", reaction="ha"))
    table.play_round()
    assert "silenced" not in table.page("blue")
    clock.jump(days=7)
    say(table, "red", "Sorry")


def test_someone_silenced_cannot_speak_through_names(owner):
    rosa = with_password(member("Rosa"))
    club, browser = members.create(rosa, "Thursdays"), client_of(rosa)
    people = [rosa, member("Ann"), member("Ben")]
    for person in people:
        members.join(club, person)
    decide(owner, rosa, "silence", days=1)
    league = {"name": "Oafs", "length": 2, "every": 7, "rounds": 1, "table_size": 3, "hour": 0}
    league |= {"next_on": timezone.localdate(), "people": [each.pk for each in people]}
    for path, data in {
        "/accounts/": {"username": "Oafs", "password": PASSWORD},
        "/clubs/new/": {"club": "Oafs"},
        f"/clubs/{club.code}/members/": {"club": "Oafs"},
        f"/clubs/{club.code}/league/new/": league,
    }.items():
        assert SILENCED in words(browser.post(path, data)), path
    assert (who(browser).name, Club.objects.get().name) == ("Rosa", "Thursdays")
    assert not League.objects.exists()


def test_a_silenced_guest_keeps_their_name_at_every_door(guest_game, new_table, owner):
    browser, lobby = guest_game.client("red"), new_table(start=False)
    decide(owner, guest_game.users["red"], "silence", days=1)
    data = {"name": "Oafs", "nickname": "Oafs", "rounds": 3, "pace": 30}
    for path in ("/accounts/", "/new/", guest_game.url + "name/", lobby.url + "join/"):
        assert SILENCED in words(browser.post(path, data)), path
    assert SILENCED in words(sign_up(browser, "Oafs"))
    browser.post(lobby.url + "join/", {"name": "Sam"})
    assert lobby.stored.people[-1].user.name == "Sam"


@pytest.mark.parametrize("way", ["signs up", "signs in"])
def test_a_silence_follows_a_guest_into_an_account_and_can_be_undone_there(guest_game, owner, way):
    browser, enter = guest_game.client("red"), sign_up if way == "signs up" else sign_in
    if way == "signs in":
        with_password(member("Sam"))
    decide(owner, guest_game.users["red"], "silence", days=1)
    assert "guest on this device is silenced" in words(enter(browser, "Sam", leave_guest="on"))
    enter(browser, "Sam")
    assert who(browser).is_member
    assert SILENCED in words(guest_game.post("red", "say", text="Oaf"))
    undo(owner)
    say(guest_game, "red", "Sorry")


def test_undoing_the_longer_of_two_silences_leaves_the_shorter(owner):
    rosa = member("Rosa")
    decide(owner, rosa, "silence", days=1)
    shorter = rosa.silenced_until
    decide(owner, rosa, "silence", days=30)
    undo(owner)
    assert User.objects.get(pk=rosa.pk).silenced_until == shorter


def test_a_member_whose_name_is_reset_signs_in_with_it_and_cannot_have_it_back(owner, post):
    oaf, browser = with_password(member("Oaf")), Client()
    User.objects.filter(pk=oaf.pk).update(email="oaf@example.org", email_confirmed=True)
    decide(owner, oaf, "reset-name", name="Oaf")
    assert f"reset your name to {oaf.name}" in OutgoingMessage.objects.get().body
    assert Client().get("/players/Oaf/").status_code == 404
    sign_in(browser, "oaf")
    assert f"has reset your name. You are now {oaf.name}." in words(browser.get("/"))
    for again in ("Oaf", "OAF", "0af"):
        page = browser.post("/accounts/", {"username": again, "password": PASSWORD})
        assert "has reset that name" in words(page)
    assert "That username is taken" in words(sign_up(Client(), "Oaf"))
    browser.post("/accounts/", {"username": "Rosa", "password": PASSWORD})
    undo(owner)
    assert who(browser).name == "Rosa"
    browser.post("/accounts/", {"username": "Oaf", "password": PASSWORD})
    assert who(browser).name == "Oaf"


def test_a_guests_reset_name_is_barred_for_that_guest_alone(guest_game, new_table, owner):
    sam, browser, lobby = guest_game.users["red"], guest_game.client("red"), new_table(start=False)
    decide(owner, sam, "reset-name", name="Sam")
    assert sam.name in guest_game.page("blue", "menu/")
    assert "Sam" not in guest_game.page("blue", "menu/")
    assert "has reset that name" in words(browser.post(lobby.url + "join/", {"name": "sam"}))
    assert "has reset that name" in words(sign_up(browser, "Sam"))
    assert sign_up(Client(), "Sam").status_code == 302


def test_a_name_that_was_changed_meanwhile_is_not_reset(guest_game, owner):
    report_name(guest_game, "blue", "red")
    guest_game.client("red").post("/accounts/", {"nickname": "Angel"})
    assert "another name by now" in decide(owner, guest_game.users["red"], "reset-name", name="Sam")
    assert "Reset the name" not in controls(owner.get("/desk/"))
    assert "The name Sam" in case(owner, guest_game.users["red"])


def test_a_match_goes_on_without_someone_suspended_and_their_club_waits(new_table, owner):
    game = new_table(rounds=2)
    club, rosa = club_of(game), game.users["red"]
    game.play_round()
    decide(owner, rosa, "suspend", reason="Rude")
    assert game.play_out("blue").match.is_finished
    assert game.row("red").counted_rank == 3
    assert club.members.current().count() == 2
    undo(owner)
    assert club.members.current().count() == 3


def test_a_league_goes_on_without_someone_suspended_and_deals_them_in_afterwards(olga, clock):
    season = Season(Group("Ann", "Ben", "Cy", "Dee"), clock)
    season.start(length=3, table_size=4)
    season.play("Cy")
    suspension = decisions.suspend(olga, season.club.users["Cy"], "Rude", seen=0)
    season.wait(days=7)
    assert season.club.seated == ["Ann", "Ben", "Dee"]
    season.play("Ann")
    assert season.points().keys() == {"Ann", "Ben", "Dee"}
    decisions.undo(olga, suspension)
    season.wait(days=7)
    assert season.club.seated == ["Ann", "Ben", "Cy", "Dee"]
    assert season.points()["Cy"] == 100


def test_every_route_shows_a_suspended_player_the_reason_and_does_nothing(table, owner, settings):
    club_of(table)
    browser = table.client("red")
    decide(owner, table.users["red"], "suspend", reason="<b>Rude</b> to all")
    before = everything_stored()
    assert (READS | WRITES).keys() >= settings.OPEN_TO_THE_SUSPENDED
    for name in (READS | WRITES).keys() - settings.OPEN_TO_THE_SUSPENDED:
        answer = browser.post(address(name, table))
        assert (answer.status_code, "<b>Rude</b> to all" in words(answer)) == (403, True), name
    assert everything_stored() == before
    assert table.post("red", "say", text="Oaf")["HX-Refresh"] == "true"


@pytest.mark.parametrize("kind", ["member", "guest"])
def test_the_suspended_come_back_to_the_reason_and_can_take_and_delete_their_data(
    guest_game, owner, kind
):
    colour = "blue" if kind == "member" else "red"
    person, browser = guest_game.users[colour], guest_game.client(colour)
    if kind == "member":
        with_password(person)
    decide(owner, person, "suspend", reason="Rude")
    browser.post("/accounts/logout/")
    if kind == "member":
        sign_in(browser, "Boris")
    assert "gives this reason: Rude" in words(browser.get("/"))
    data = download(browser)
    assert (data["account"]["suspended_for"], data["sanctions"][0]["kind"]) == ("Rude", "suspend")
    browser.post("/accounts/delete/", {"password": PASSWORD})
    assert browser.get("/").status_code == 200
    undo(owner)
    person.refresh_from_db()
    assert (person.kind, person.is_active, Decision.objects.get().reason) == ("deleted", False, "")


@pytest.mark.parametrize("is_signed_in", [False, True])
@pytest.mark.parametrize("way", ["mail", "recovery code", "owner's link"])
def test_a_suspended_member_who_forgot_the_password_can_still_delete_their_data(
    owner, post, way, is_signed_in
):
    rosa = with_password(subscriber("rosa"))
    code = codes.issue(rosa, Code.Kind.RECOVERY)
    browser = client_of(rosa) if is_signed_in else Client()
    decide(owner, rosa, "suspend", reason="Rude")
    if way == "mail":
        answer = browser.post("/accounts/reset/", {"email": rosa.email}, follow=True)
        assert "a link is on its way" in words(answer)
        browser.post(browser.get(link_in(post.collect()[-1])).url, NEW_PASSWORD)
    else:
        if way == "owner's link":
            assert "Make a reset link" in controls(owner.get(f"/desk/people/{rosa.pk}/"))
            page = owner.post(f"/desk/people/{rosa.pk}/link/", follow=True)
            code = re.search(r"/accounts/recover/([\w-]+)/", page.text)[1]
        browser.post("/accounts/recover/", {"code": code, **NEW_PASSWORD})
    assert "gives this reason: Rude" in words(browser.get("/"))
    browser.post("/accounts/delete/", {"password": "battery staple"})
    assert User.objects.get(pk=rosa.pk).kind == "deleted"


def test_a_suspended_guest_takes_nothing_into_an_account(guest_game, owner):
    sam, browser, account = guest_game.users["red"], guest_game.client("red"), member("Samira")
    decide(owner, sam, "suspend", reason="Rude")
    code = codes.issue(account, Code.Kind.RECOVERY)
    browser.post("/accounts/recover/", {"code": code, **NEW_PASSWORD})
    assert who(browser) == account
    assert (account.seats.count(), sam.seats.count()) == (0, 1)


def test_a_sign_up_that_is_under_way_undoes_no_sanction(guest_game, owner, monkeypatch):
    sam, make_member = guest_game.users["red"], signing_in.make_member

    def overtaken(request, member):
        decide(owner, sam, "silence", days=1)
        decide(owner, sam, "suspend", reason="Rude")
        return make_member(request, member)

    monkeypatch.setattr(signing_in, "make_member", overtaken)
    sign_up(guest_game.client("red"), "Sam")
    sam.refresh_from_db()
    assert (sam.is_member, sam.is_silenced, sam.is_suspended) == (True, True, True)


def test_a_suspension_needs_a_reason_and_loses_none_that_is_too_long(owner):
    rosa, reason = member("Rosa"), "Rude. " * 60
    assert "This field is required" in decide(owner, rosa, "suspend", reason=" ")
    page = owner.post(f"/desk/reports/{rosa.pk}/suspend/", {"seen": 0, "reason": reason})
    assert "at most 300 characters" in words(page)
    assert reason in page.text
    assert User.objects.get(pk=rosa.pk).is_active


def test_undoing_a_suspension_lifts_no_later_one(owner):
    rosa = member("Rosa")
    filing.file(member("Kim"), "", rosa)
    decide(owner, rosa, "suspend", reason="Rude")
    first = Decision.objects.get()
    personal_data.reactivate(rosa)  # as the admin does
    decide(owner, rosa, "suspend", reason="Rude again")
    undo(owner, first)
    assert User.objects.get(pk=rosa.pk).suspended_for == "Rude again"


def test_an_account_that_was_suspended_for_a_thiefs_words_can_be_given_back(owner):
    rosa = member("Thief")
    decide(owner, rosa, "suspend", reason="Rude")
    log = words(owner.get("/desk/reports/"))
    assert ("No longer in force" in log, "Undo" in log) == (False, True)
    owner.post(f"/desk/people/{rosa.pk}/give-back/", {"username": "Rosa"})
    rosa.refresh_from_db()
    assert (rosa.name, rosa.is_active, rosa.suspended_for) == ("Rosa", True, "")
    log = words(owner.get("/desk/reports/"))
    assert ("No longer in force" in log, "Undo" in log) == (True, False)
