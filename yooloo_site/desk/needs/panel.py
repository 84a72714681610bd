from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest

from accounts import devices, guests
from accounts.models import User
from yooloo_site.desk.needs import checks, machine, reports, sending
from yooloo_site.desk.needs.check import Check


@dataclass(frozen=True)
class Needs:
    checks: list[Check]  # the bad ones first
    can_be_told: bool  # while the owner is away from the site

    @property
    def count(self) -> int:
        return sum(check.is_bad for check in self.checks)

    @property
    def is_under_way(self) -> bool:
        return any(check.is_under_way for check in self.checks)


def needs(request: HttpRequest) -> Needs:
    owner = guests.signed_in(request)
    watched = checks.run(is_seen_over_https=request.is_secure())
    found = filter(None, [machine.database(), *watched, reports.check()])
    lines = [sending.with_test(check, owner) for check in found if check.is_shown]
    lines.sort(key=lambda check: not check.is_bad)
    return Needs(lines, gets_pushes(owner) or (settings.SENDS_MAIL and owner.email_confirmed))


def gets_pushes(owner: User) -> bool:
    return devices.of(owner).exclude(push_endpoint="").exists()
