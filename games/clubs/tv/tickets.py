"""What a television's page hands to its socket, which has no request to go by."""

from dataclasses import astuple, dataclass
from typing import Self
from urllib.parse import urljoin

from django.core.signing import BadSignature, Signer

from games.clubs import venues
from games.clubs.models import Club
from games.table.venue import Venue


@dataclass(frozen=True)
class Ticket:
    """It admits its holder until the club's link is replaced."""

    site: str  # as the phones in the room reach it
    language: str
    may_share: bool  # the club's link

    def signed(self, club: Club) -> str:
        return _signer(club).sign_object(astuple(self))

    @classmethod
    def read(cls, club: Club, signed: str) -> Self | None:
        try:
            return cls(*_signer(club).unsign_object(signed))
        except BadSignature:
            return None

    def link_to(self, path: str) -> str:
        return urljoin(self.site, path)

    def venue(self, club: Club) -> Venue | None:
        return venues.links_to(self.site, club) if self.may_share else None


def _signer(club: Club) -> Signer:
    return Signer(salt=f"club-tv {club.pk} {club.code}")
