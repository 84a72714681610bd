"""Taking a name away, and giving it back. For use with the person's row locked."""

import secrets

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import names, rescue
from accounts.models import ResetName, User
from accounts.notifications import account_mail, outbox
from games.table.actions.refusals import Refused

MAIL = "name_reset"


def reset(person: User) -> None:
    person.reset_names.create(
        key=names.key(person.name),
        skeleton=names.skeleton(person.name),
        was_username=person.is_member,
    )
    if person.is_member:
        rescue.note_former_name(person, person.username)  # by which the owner finds them
    _rename(person, _plain_name())
    account_mail.tell(person, MAIL)


def give_back(person: User, name: str, instead_of: str) -> None:
    """A name that they have chosen since then stays, and the old one is only theirs to take."""
    ResetName.objects.filter(pk__in=person.reset_names.filter(key=names.key(name))[:1]).delete()
    outbox.cancel(person.pk, MAIL)
    # A guest who has signed up since then may have had a name that no member can have.
    if person.name == instead_of and not (person.is_member and _is_unfit(name)):
        try:
            with transaction.atomic():
                _rename(person, name)
        except IntegrityError:
            raise Refused(_("Someone else has that username, or one just like it.")) from None


def _is_unfit(username: str) -> bool:
    try:
        names.validate_username(username)
    except ValidationError:
        return True
    return False


def _rename(person: User, name: str) -> None:
    field = "username" if person.is_member else "nickname"
    setattr(person, field, name)
    person.save(update_fields=[field])


def _plain_name() -> str:
    while True:
        name = f"Player {secrets.randbelow(900_000) + 100_000}"
        alike = Q(username_key=names.key(name)) | Q(username_skeleton=names.skeleton(name))
        if not User.objects.filter(alike).exists():
            return name
