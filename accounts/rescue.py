"""What the site's owner does for a member who cannot get in."""

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from accounts import addresses, codes, credentials, limits, names
from accounts.models import Code, FormerName, User


def can_rescue(user: User) -> bool:
    """A guest has no password, and an owner's link would hand the site to anyone at the browser."""
    return user.is_member and not user.is_superuser


def reset_link(request: HttpRequest, member: User) -> str:
    assert can_rescue(member)
    limits.CODES_MADE.spend(member.pk)
    return _link(request, member)


@transaction.atomic
def give_back(request: HttpRequest, member: User, username: str) -> str:
    """Shut every way in that a thief may have. Returns a reset link, which is then the only one."""
    assert can_rescue(member)
    member = credentials.revoke_all(member)
    member.username, member.is_active, member.suspended_for = username, True, ""
    member.save(update_fields=["username", "is_active", "suspended_for"])
    member.former_names.all().delete()
    # With no limit, since the thief could use it up.
    return _link(request, member)


def note_former_name(member: User, name: str) -> None:
    if member.former_names.count() < FormerName.MOST:
        member.former_names.get_or_create(name=name, name_key=names.search_key(name))


def _link(request: HttpRequest, member: User) -> str:
    path = reverse("reset_link", args=[codes.issue(member, Code.Kind.RESET)])
    return addresses.shared_url(request, path)
