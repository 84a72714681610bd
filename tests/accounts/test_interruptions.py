"""A deletion or a guest's sign-in loses its database halfway, which leaves what a kill would."""

from contextlib import contextmanager
from copy import deepcopy
from importlib import import_module
from itertools import count
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import OperationalError, connection, transaction
from django.test import Client

from accounts import personal_data
from accounts.models import AccountJob, User
from games.clubs.actions import members
from games.table.actions import accounts, talk
from tests.accounts.signing_in import PASSWORD, sign_in, who, with_password
from tests.game import client_of, member, words

pytestmark = pytest.mark.usefixtures("db", "clock")


@contextmanager
def database_lost(at_write):
    """From that write on, every statement fails."""
    outage, writes = SimpleNamespace(has_begun=False), count()

    def execute(run, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) == at_write:
            outage.has_begun = True
        if outage.has_begun and "SAVEPOINT" not in sql:
            raise OperationalError("server closed the connection unexpectedly")
        return run(sql, *arguments)

    with connection.execute_wrapper(execute):
        yield outage
    transaction.set_rollback(False)  # outside a test, what came before would have been committed


def interrupted_at_each_write(browser, send):
    """Yields the browser and its answer, and then puts everything back."""
    for write in count():
        with transaction.atomic():
            again = Client(raise_request_exception=False)
            again.cookies = deepcopy(browser.cookies)
            with database_lost(write) as outage:
                answer = send(again)
            if not outage.has_begun:
                return
            yield again, answer
            transaction.set_rollback(True)


def settle_in(user, new_table):
    """Two running matches, a line of talk and a club."""
    games = [new_table(users={"white": member("Wanda"), "red": user}, bots=1) for _ in range(2)]
    talk.say(games[0].stored, user, "Hello", 0)
    members.join(members.create(member("Olga"), "Cards"), user)
    return games


def belongings(user):
    return (
        user.seats.exclude(todo="").count(),
        user.memberships.filter(status="in").count(),
        user.lines.count(),
    )


ALL, NOTHING = (2, 1, 1), (0, 0, 0)


def test_a_deletion_does_nothing_or_finishes_by_itself_and_the_page_says_which(new_table, clock):
    ann, told = with_password(member("Ann")), set()
    settle_in(ann, new_table)

    def delete(browser):
        return browser.post("/accounts/delete/", {"password": PASSWORD})

    for _browser, answer in interrupted_at_each_write(client_of(ann), delete):
        clock.jump(seconds=21)
        personal_data.finish_due_jobs()
        is_deleted = User.objects.get(pk=ann.pk).kind == User.Kind.DELETED
        assert belongings(ann) == (NOTHING if is_deleted else ALL)
        assert ("Your account is deleted" if is_deleted else "That was not saved") in words(answer)
        assert not AccountJob.objects.exists()
        told.add(is_deleted)
    assert told == {False, True}


def test_a_guests_sign_in_moves_nothing_or_finishes_by_itself(new_table, clock):
    sam, samira, moved = User.objects.create_guest("Sam"), with_password(member("Samira")), set()
    settle_in(sam, new_table)
    for _browser, answer in interrupted_at_each_write(
        client_of(sam), lambda browser: sign_in(browser, "Samira")
    ):
        was_left_over = AccountJob.objects.exists()
        clock.jump(seconds=21)
        personal_data.finish_due_jobs()
        has_moved = not User.objects.filter(pk=sam.pk).exists()
        assert belongings(samira if has_moved else sam) == ALL
        assert has_moved or not was_left_over
        assert ("That was not saved" in words(answer)) != has_moved
        moved.add(has_moved)
    assert moved == {False, True}


def test_a_broken_match_delays_the_move_but_not_the_sign_in(new_table, clock, monkeypatch, caplog):
    sam, samira = User.objects.create_guest("Sam"), with_password(member("Samira"))
    settle_in(sam, new_table)
    with monkeypatch.context() as patch:
        patch.setattr(accounts, "adopt", lambda guest, member: 1 / 0)
        sign_in(browser := client_of(sam), "Samira")
        assert "have not moved yet" in words(browser.get("/"))
        assert who(browser) == samira
        clock.jump(seconds=21)
        personal_data.finish_due_jobs()
        personal_data.finish_due_jobs()
    assert caplog.text.count("will be tried again") == 2
    clock.jump(seconds=21)
    personal_data.finish_due_jobs()
    assert belongings(samira) == ALL


def test_no_seat_is_left_waiting_if_the_account_is_deleted_during_the_move(
    new_table, clock, monkeypatch
):
    sam, samira, adopt = User.objects.create_guest("Sam"), member("Samira"), accounts.adopt
    settle_in(sam, new_table)

    def overtaken(guest, into):
        personal_data.delete(samira)
        return adopt(guest, into)

    monkeypatch.setattr(accounts, "adopt", overtaken)
    personal_data.merge(sam, samira)
    clock.jump(seconds=21)
    personal_data.finish_due_jobs()
    assert belongings(samira) == NOTHING


def test_an_upgrade_finishes_the_deletions_and_deactivations_that_had_stopped(new_table):
    deleted, deactivated, active = people = [member(name) for name in ("Ann", "Ben", "Cy")]
    for user in people:
        settle_in(user, new_table)
    deleted.anonymise()
    User.objects.filter(pk=deactivated.pk).update(is_active=False)
    upgrade = import_module("accounts.migrations.0007_finish_closed_accounts")
    upgrade.plan_jobs(apps, SimpleNamespace(connection=connection))
    personal_data.finish_due_jobs()
    assert list(map(belongings, (deleted, deactivated, active))) == [NOTHING, (0, 1, 1), ALL]
