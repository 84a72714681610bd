"""Opening a club by its code."""

from dataclasses import dataclass

from accounts import limits
from accounts.models import User
from games.clubs.models import Club, Member


@dataclass(frozen=True)
class Visit:
    club: Club
    member: Member | None  # if they are one now
    is_removed: bool
    has_the_link: bool  # one that lets them join


def visit(code: str, user: User | None, address: str) -> Visit:
    """Raises Club.DoesNotExist. Everyone but a member has a limit on wrong codes."""
    club = (
        Club.objects.filter(code=code).first()
        or Club.objects.filter(former_codes__code=code).first()
    )
    if club is None:
        limits.WRONG_CODES.spend(address)
        raise Club.DoesNotExist
    row = club.members.filter(user=user).select_related("user").first() if user else None
    member = row if row and row.status == Member.Status.IN else None
    if member is None:
        limits.WRONG_CODES.check(address)
    is_removed = row is not None and row.status == Member.Status.REMOVED
    has_left = row is not None and row.status == Member.Status.LEFT
    has_the_link = code == club.code or (has_left and code in club.codes_for_insiders())
    return Visit(club, member, is_removed, has_the_link)
