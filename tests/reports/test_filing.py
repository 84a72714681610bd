import json

import pytest

from accounts import personal_data
from accounts.models import OutgoingMessage, User
from accounts.notifications import outbox
from games.clubs.actions import members
from games.reports import filing
from games.reports.models import Decision, Quote, Report
from games.table import sweeper
from games.table.actions import bench, leaving
from tests.accounts.signing_in import sign_in, with_password
from tests.controls import controls
from tests.game import SHIFTED, UP, client_of, member, queries, words
from tests.reports.moves import case, decide, download, report_line, report_name, say, undo


def test_reporting_a_line_mutes_its_author_for_the_reporter_alone(table):
    line = say(table, "red", "Oaf")
    assert "Report this line by Rosa" in controls(table.get("blue", "talk/"))
    assert "Report this line by Rosa" not in controls(table.get("red", "talk/"))
    assert "Rosa is reported and muted" in report_line(table, "blue", line)
    assert ["Oaf" in table.page(colour, "lines/") for colour in ("white", "blue")] == [True, False]


def test_a_name_is_reported_from_a_lobby_a_club_and_a_profile(new_table, owner):
    game = new_table(people=4, start=False)
    wanda, boris, rosa, yuri = game.users.values()
    club = members.create(rosa, "Thursdays")
    members.join(club, boris)
    assert "Report a name" in controls(game.get("white", "menu/"))
    report_name(game, "white", "red")
    assert "Report a name" in controls(client_of(boris).get(f"/clubs/{club.code}/members/"))
    client_of(boris).post(f"/clubs/{club.code}/report/", {"person": rosa.pk})
    assert "Report this name" in controls(client_of(yuri).get("/players/Rosa/"))
    client_of(yuri).post("/players/Rosa/report/")
    assert set(rosa.muted_by.all()) == {wanda, boris, yuri}
    assert "Rosa Reported 3 times for the name" in words(owner.get("/desk/"))


def test_nobody_can_be_reported_from_where_they_are_not(table, new_table):
    elsewhere, club = new_table(), members.create(table.users["blue"], "Thursdays")
    line, stranger = say(elsewhere, "red", "Oaf"), elsewhere.users["red"].pk
    assert table.post("blue", "report-line", line=line.pk).status_code == 409
    assert table.post("blue", "report-name", person=stranger).status_code == 409
    table.client("blue").post(f"/clubs/{club.code}/report/", {"person": stranger})
    assert "You cannot report yourself" in report_name(table, "blue", "blue")
    assert not Report.objects.exists()


def test_the_owner_sees_the_lines_around_it_as_they_were(guest_game, owner):
    sam = guest_game.users["red"]
    lines = [say(guest_game, ("white", "red")[n % 2], f"Line {n:02}") for n in range(12)]
    report_line(guest_game, "blue", lines[7])
    guest_game.client("red").post("/accounts/", {"nickname": "Angel"})
    guest_game.do(leaving.leave, "red")
    page = case(owner, sam)
    assert [n for n in range(12) if f"Line {n:02}" in page] == list(range(2, 11))
    assert "Sam was reported Line 07" in page


def test_a_quoted_line_spoils_nothing_for_an_owner_who_plays_there(new_table, owner, olga):
    game = new_table(users={"white": olga, "blue": member("Boris"), "red": member("Rosa")})
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.reveal("red", "blue")
    report_line(game, "blue", say(game, "red", "All 55, you oafs"))
    assert "All 55" not in case(owner, game.users["red"])
    game.reveal("white")
    assert "All 55" in case(owner, game.users["red"])


def test_the_reported_never_learn_who_it_was(table, owner):
    kim, rosa = member("Kimberly"), table.users["red"]
    before = download(table.client("red"))
    client_of(kim).post("/players/Rosa/report/")
    assert "Kimberly" in case(owner, rosa)
    decide(owner, rosa, "dismiss")
    assert download(table.client("red")) == before
    undo(owner)
    decide(owner, rosa, "suspend", reason="Rude")
    assert "Kimberly" not in json.dumps(download(table.client("red")))
    assert [each["name"] for each in download(client_of(kim))["reports_filed"]] == ["Rosa"]


def test_nor_does_an_owner_who_is_reported(owner, olga):
    kim = member("Kimberly")
    client_of(kim).post("/players/Olga/report/")
    assert "The name Olga" in case(owner, olga)
    assert "Kimberly" not in case(owner, olga) + words(owner.get("/desk/"))
    assert "What they have reported" not in case(owner, kim)
    assert "closed already" in decide(owner, kim, "dismiss-filed")


def test_the_same_report_is_filed_once_even_after_it_is_dismissed(table, owner):
    line = say(table, "red", "Oaf")
    for _ in range(2):
        report_line(table, "blue", line)
        report_name(table, "blue", "red")
        decide(owner, table.users["red"], "dismiss")
    assert (Report.objects.count(), Report.objects.open().count()) == (2, 0)


def test_a_bad_loser_files_ten_a_day_which_the_owner_dismisses_at_once(owner, clock):
    kim, people = member("Kim"), [member(f"P{n}") for n in range(11)]
    browser = client_of(kim)
    pages = [browser.post(f"/players/{each}/report/", follow=True) for each in people]
    assert "P10 is muted, but not reported. You have sent too many" in words(pages[-1])
    assert (Report.objects.count(), kim.mutes.count()) == (10, 11)
    assert "Waiting: 10. Dismissed: 0." in case(owner, kim)
    assert "No report is waiting" in decide(owner, kim, "dismiss-filed")


def test_many_guests_on_one_network_file_five_about_one_person_and_thirty_in_all(db, clock):
    for person in [member(f"P{n}") for n in range(7)]:
        for _ in range(6):
            client_of(User.objects.create_guest("Sock")).post(f"/players/{person}/report/")
    counts = [Report.objects.filter(name=f"P{n}").count() for n in range(7)]
    assert counts == [5, 5, 5, 5, 5, 5, 0]


def test_the_owner_hears_at_once_and_then_once_a_day_while_anything_waits(post, owner, olga, clock):
    User.objects.filter(pk=olga.pk).update(email="olga@example.org", email_confirmed=True)
    rosa, sent = member("Rosa"), OutgoingMessage.objects.filter(due_at=None)

    def report(times):
        for _ in range(times):
            filing.file(member("Kim"), "", member("Oaf"))
            outbox.deliver_mail()

    report(3)
    assert sent.count() == 1
    clock.jump(hours=24)
    outbox.deliver_mail()
    assert sent.count() == 2
    Report.objects.all().delete()
    filing.file(member("Kim"), "", rosa)
    assert OutgoingMessage.objects.count() == 3
    owner.post("/desk/door/", {"password": "correct horse"})
    decide(owner, rosa, "dismiss")
    assert OutgoingMessage.objects.count() == 2


def test_the_owners_home_page_alone_says_that_reports_are_waiting(table, owner):
    report_name(table, "blue", "red")
    assert "1 report is waiting" in words(owner.get("/"))
    assert "report is waiting" not in words(table.client("red").get("/"))
    decide(owner, table.users["red"], "dismiss")
    assert "report is waiting" not in words(owner.get("/"))


def test_waiting_reports_are_among_what_needs_the_owner(table, owner):
    report_name(table, "blue", "red")
    assert "One thing needs you 1 report is waiting" in words(owner.get("/desk/"))
    decide(owner, table.users["red"], "dismiss")
    assert "Nothing needs you" in words(owner.get("/desk/"))


def test_a_guest_without_a_name_has_no_earlier_one_and_none_to_reset(owner):
    filing.file(member("Kim"), "", User.objects.create_guest())
    page = owner.get("/desk/")
    assert "Reported for the name" in words(page)
    assert "Reset the name" not in controls(page)


def test_a_deleted_account_leaves_only_the_nameless_lines_of_an_open_report(table, owner):
    wanda, _boris, rosa = table.users.values()
    say(table, "white", "Well played")
    report_line(table, "blue", say(table, "red", "Oaf"))
    report_name(table, "blue", "red")
    report_line(table, "red", say(table, "white", "Stop it"))
    personal_data.delete(rosa)
    assert "Former player was reported Oaf" in case(owner, rosa)
    assert "Oaf" not in case(owner, wanda)
    assert "Rosa" not in str([*Report.objects.values(), *Quote.objects.values()])
    assert not rosa.reports_filed.exists()
    personal_data.delete(wanda)
    assert "Well played" not in case(owner, rosa)


def test_reports_follow_a_guest_who_signs_in(guest_game, owner):
    account = with_password(member("Samira"))
    report_line(guest_game, "blue", say(guest_game, "red", "Oaf"))
    report_name(guest_game, "red", "white")
    sign_in(guest_game.client("red"), "Samira")
    assert "Sam was reported Oaf" in case(owner, account)
    assert account.reports_filed.count() == 1
    assert not User.objects.filter(kind="guest").exists()


@pytest.mark.parametrize(("days", "left"), [(89, (1, 2)), (91, (0, 2)), (366, (0, 1))])
def test_reports_last_90_days_and_the_log_a_year_but_a_suspension_stays(owner, clock, days, left):
    rosa = member("Rosa")
    filing.file(member("Kim"), "", rosa)
    decide(owner, rosa, "silence", days=1)
    decide(owner, rosa, "suspend", reason="Rude")
    clock.jump(days=days)
    sweeper.clean_up()
    assert (Report.objects.count(), Decision.objects.count()) == left


def test_the_owners_pages_take_no_more_queries_for_more_reports(table, owner):
    rosa = table.users["red"]
    paths = ["/desk/", "/desk/reports/", f"/desk/reports/{rosa.pk}/"]

    def cost():
        for n in range(2):
            bench.sit_down(table.code, kim := member("Kim"), is_next=False)
            filing.file(kim, f"{kim.pk}", rosa, say(table, "red", f"Oaf {n}"))
            filing.file(rosa, f"{kim.pk}", kim)
        decide(owner, rosa, "dismiss")
        return [queries(lambda path=path: owner.get(path)) for path in paths]

    cost()
    assert cost() == cost()
