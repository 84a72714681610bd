"""The regions of a club's page, as values. Equal values look alike, so they are rendered once."""

from dataclasses import dataclass, field

from accounts.models import User
from games.clubs.forms import DealForm
from games.clubs.league.projections import Card, Upcoming
from games.clubs.models import Moment, Standing
from games.clubs.models import Player as LeaguePlayer
from games.clubs.projections.scores import Row
from games.models import HouseRule
from games.table.projections.players import Player


@dataclass(frozen=True)
class Here:
    people: tuple[User, ...]
    has_more: bool
    count: int = field(compare=False)  # a region of its own, so a crowd's arrivals send only it


@dataclass(frozen=True)
class Listed:
    code: str
    in_lobby: bool
    players: tuple[Player, ...]
    is_yours: bool
    has_free_seat: bool
    house_rules: tuple[HouseRule, ...]


@dataclass(frozen=True)
class Offer:
    """The running matches, and the buttons that would work for this viewer."""

    tables: tuple[Listed, ...]
    has_more: bool
    main: str  # "deal", "start", a match's code, or nothing
    waits_for: str  # "table", "mix", "cards", "host", or nothing
    tables_to_deal: int
    may_start: bool
    may_call: bool
    rounds: int
    together: bool

    @property
    def deal_form(self) -> DealForm:
        return DealForm(initial={"rounds": self.rounds, "together": self.together})


@dataclass(frozen=True)
class Leaders:
    rows: tuple[Row, ...]
    you: User | None  # only if among them, so that all others share one rendering


@dataclass(frozen=True)
class Trailing:
    own: Row | None  # if it is not among the leaders
    has_more: bool
    span: str


@dataclass(frozen=True)
class LeagueNews:
    card: Card | None
    offers_one: bool


@dataclass(frozen=True)
class Coming:
    matchdays: tuple[Upcoming, ...]
    here: int
    may_deal: bool
    is_main: bool
    obstacle: str  # to dealing live. Only organisers are told.


@dataclass(frozen=True)
class Honours:
    leagues: tuple[LeaguePlayer, ...]
    champions: tuple[Standing, ...]
    moments: tuple[Moment, ...]
    has_more: bool
