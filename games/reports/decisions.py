"""What the owner can do about someone. Each is logged, closes reports, and can be undone.

`seen` is the newest report that the owner's page showed, so that none is closed unread.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts import personal_data
from accounts.models import User
from accounts.notifications import account_mail, outbox
from games import site_time
from games.clubs import presence
from games.models import ChatMessage
from games.reports import renaming, telling
from games.reports.models import Decision, Report, ReportQuerySet
from games.table.actions import accounts, talk
from games.table.actions.refusals import Refused

Kind = Decision.Kind
Notice = User.Notice


@transaction.atomic
def dismiss(owner: User, person: User, seen: int) -> Decision:
    _lock(person)
    return _dismiss(Kind.DISMISS, owner, person, _about(person, seen))


@transaction.atomic
def dismiss_filed(owner: User, reporter: User, seen: int) -> Decision:
    """All that a bad loser has filed, at once."""
    _lock(reporter)
    # Not those about the owner, who would learn their author by it.
    reports = Report.objects.open().filter(reporter=reporter, pk__lte=seen).exclude(person=owner)
    return _dismiss(Kind.DISMISS_FILED, owner, reporter, reports)


def _dismiss(kind: Kind, owner: User, person: User, reports: ReportQuerySet) -> Decision:
    if not reports.exists():
        raise Refused(_("Those reports are closed already."))
    return _log(kind, owner, person, reports)


@transaction.atomic
def remove_line(owner: User, line: ChatMessage) -> Decision:
    if not talk.set_removed(line, is_removed=True):
        raise Refused(_("That line is removed already."))
    _lock(line.author)
    _notify(line.author, Notice.LINE_REMOVED)
    reports = Report.objects.open().filter(line=line)
    return _log(Kind.REMOVE_LINE, owner, line.author, reports, line=line)


def reset_name(owner: User, person: User, name: str) -> Decision:
    """`name` is the one that the owner's page showed."""
    with transaction.atomic():
        _lock_for_sanction(person)
        if name != (person.username if person.is_member else person.nickname):
            raise Refused(_("They have another name by now, so nothing was reset."))
        renaming.reset(person)
        _notify(person, Notice.NAME_RESET)
        reports = Report.objects.open().filter(person=person, kind=Report.Kind.NAME)
        decision = _log(Kind.RESET_NAME, owner, person, reports, name=name, new_name=person.name)
    _show_afresh(person)
    return decision


def silence(owner: User, person: User, length: timedelta, seen: int) -> Decision:
    with transaction.atomic():
        _lock_for_sanction(person)
        reports = _about(person, seen).filter(kind=Report.Kind.LINE)
        decision = _log(Kind.SILENCE, owner, person, reports, until=site_time.now() + length)
        settle_silence(person)
    _show_afresh(person)
    return decision


def settle_silence(person: User) -> None:
    """The longest silence that stands is the one that holds."""
    standing = person.decisions.filter(kind=Kind.SILENCE, undone_at=None)
    until = standing.aggregate(until=Max("until"))["until"]
    if until != person.silenced_until:
        person.silenced_until = until
        person.save(update_fields=["silenced_until"])
        _notify(person, Notice.SILENCED, on=person.is_silenced)


def suspend(owner: User, person: User, reason: str, seen: int) -> Decision:
    with personal_data.deactivating(person):
        _lock_for_sanction(person)
        if not person.is_active:
            raise Refused(_("That account is closed."))
        person.suspended_for = reason
        person.save(update_fields=["suspended_for"])
        outbox.cancel(person.pk, "let_back_in")
        account_mail.tell(person, "suspended")
        decision = _log(Kind.SUSPEND, owner, person, _about(person, seen), reason=reason)
    _show_afresh(person)
    return decision


def undo(owner: User, decision: Decision) -> Decision:
    person = decision.person
    with transaction.atomic():
        standing = Decision.objects.filter(pk=decision.pk, undone_at=None)
        if not standing.update(undone_at=site_time.now(), undone_by=owner):
            raise Refused(_("That is undone already."))
        if decision.line:  # first, since a match is locked before a user
            talk.set_removed(decision.line, is_removed=False)
        _lock(person)
        decision.reports.update(decision=None)
        if person.kind != User.Kind.DELETED:
            _lift(decision, person)
    if decision.kind in (Kind.RESET_NAME, Kind.SILENCE, Kind.SUSPEND):
        _show_afresh(person)
    decision.refresh_from_db()
    return decision


def _lift(decision: Decision, person: User) -> None:
    match decision.kind:
        case Kind.REMOVE_LINE:
            _notify(person, Notice.LINE_REMOVED, on=False)
        case Kind.RESET_NAME:
            renaming.give_back(person, decision.name, instead_of=decision.new_name)
            _notify(person, Notice.NAME_RESET, on=False)
        case Kind.SILENCE:
            settle_silence(person)
        case Kind.SUSPEND:
            # The admin may have let them back in, and a later suspension taken this one's place.
            later = person.decisions.filter(kind=Kind.SUSPEND, pk__gt=decision.pk)
            if person.is_suspended and not later.exists():
                personal_data.reactivate(person)
                outbox.cancel(person.pk, "suspended")
                account_mail.tell(person, "let_back_in")


def _lock(person: User) -> None:
    person.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))


def _lock_for_sanction(person: User) -> None:
    _lock(person)
    if person.is_superuser:
        raise Refused(_("An owner cannot be renamed, silenced or suspended."))
    if person.kind == User.Kind.DELETED:
        raise Refused(_("That account is deleted."))


def _about(person: User, seen: int) -> ReportQuerySet:
    return Report.objects.open().filter(person=person, pk__lte=seen)


def _log(kind: Kind, by: User, person: User, reports: ReportQuerySet, **facts: object) -> Decision:
    decision = person.decisions.create(kind=kind, by=by, **facts)
    reports.update(decision=decision)
    telling.take_back_if_done()
    return decision


def _notify(person: User, notice: Notice, *, on: bool = True) -> None:
    others = [each for each in person.owners_notices if each != notice]
    person.owners_notices = [*others, notice] if on else others
    person.save(update_fields=["owners_notices"])


def _show_afresh(person: User) -> None:
    accounts.show_afresh(person)
    for club_id in person.memberships.values_list("club", flat=True):
        presence.announce(club_id)
