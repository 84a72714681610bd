"""What the test has seen happen, and what the rules make of it.

It reads only who sits where and which cards lie there, never the site's own record of fair play.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from accounts.models import User
from games.clubs.models import ClubMatch, Fixture, Member, Result
from games.models import Seat
from games.rules import score_round

# After these, a seat's new holder is the old one under another name.
SAME_PERSON = ("login", "make-one")
LAST = -1000  # below any total, even with thorns


@dataclass(frozen=True)
class Scene:
    holders: dict  # a user's id for each colour that a person holds
    seats: dict  # the id of each colour's seat
    absent: set
    laid: dict  # how many cards each colour has laid in the whole match
    is_resolved: bool
    totals: dict

    @classmethod
    def of(cls, table):
        colours = [seat.colour for seat in table.seats]
        rounds = table.rounds_up_to(table.match.round_number)
        totals, thorns = dict.fromkeys(colours, 0), "thorns" in table.match.house_rules
        for record in [record for record in rounds if record.tricks]:
            result = score_round(record.orders, record.picks, thorns)
            assert sum(result.points) + result.pot == (19 if thorns else 55)
            totals = {c: totals[c] + n for c, n in zip(colours, result.points, strict=True)}
        return cls(
            holders={seat.colour: seat.user_id for seat in table.people},
            seats={seat.colour: seat.pk for seat in table.seats},
            absent={seat.colour for seat in table.people if seat.is_absent},
            laid={s.colour: sum(len(each.cards_of(s)) for each in rounds) for s in table.seats},
            is_resolved=bool(rounds and rounds[0].tricks),
            totals=totals,
        )


@dataclass
class Starter:
    colour: str
    is_member: bool
    is_in_the_club: bool
    has_left: bool = False
    floor: dict | None = None
    ceilings: list = field(default_factory=list)


class MatchLog:
    def __init__(self, table):
        self.scene, self.code = Scene.of(table), table.match.code
        self.starters = None  # by user id, once the first round is resolved
        self.cut_short = {}  # who stopped waiting for a colour, though the page had warned them
        self.is_unsure = False  # one warning was about several people, and did not say whom
        self.turned = defaultdict(int)  # in each round, by anyone
        self.secrets = {}  # who chose the cards, by their round, showdown, seat and text
        self.walked_out = set()  # colours
        self.changed_hands = set()  # colours, whose points count whoever leaves them
        self.is_judged = False

    def follow(self, table, actor, button):
        """Takes in one step: `actor` has pressed `button`, or neither is given and time passed."""
        before, now = self.scene, Scene.of(table)
        self.scene, pressed = now, button.name if button else ""
        if button and "still have time" in button.question and button.code == self.code:
            early = now.absent - before.absent
            self.cut_short |= dict.fromkeys(early, actor)
            self.is_unsure |= len(early) > 1
        if self.starters is None and now.is_resolved:
            self._begin(table)
        for colour, user in before.holders.items():
            new = now.holders.get(colour)
            if new != user and before.is_resolved:
                self._seat_changed(table, before, user, new, actor, pressed)
            if not new and actor == user and now.seats.get(colour) == before.seats[colour]:
                self.walked_out.add(colour)
        for colour, user in now.holders.items():
            is_new = user != before.holders.get(colour) and pressed not in SAME_PERSON
            if is_new and now.seats[colour] == before.seats.get(colour):
                self.changed_hands.add(colour)
        self.changed_hands = {
            c for c in self.changed_hands if now.seats.get(c) == before.seats.get(c)
        }
        for colour, by in list(self.cut_short.items()):
            if colour not in now.absent:
                del self.cut_short[colour]
            elif now.laid[colour] > before.laid[colour]:
                self._note_removal(now.holders[colour], by, before.totals)
                del self.cut_short[colour]

    def _begin(self, table):
        club = ClubMatch.objects.filter(match=table.match).values("club")
        in_club = set(Member.objects.filter(club__in=club, status="in").values_list("user"))
        self.starters = {
            seat.user_id: Starter(seat.colour, seat.user.is_member, (seat.user_id,) in in_club)
            for seat in table.people
        }

    def _seat_changed(self, table, before, user, new, actor, pressed):
        is_claim = pressed == "answer" and not table.row_of(User(pk=user))
        if new and (is_claim or pressed in SAME_PERSON):
            awaited = {
                each for colour, each in before.holders.items() if colour not in before.absent
            }
            if is_claim and awaited <= {user, actor}:  # nobody seconded the host
                self._note_removal(None, actor, before.totals)
            if user in self.starters:
                self.starters[new] = self.starters.pop(user)
            self.cut_short = {c: new if by == user else by for c, by in self.cut_short.items()}
        elif actor != user:
            self._note_removal(user, actor, before.totals)
        elif user in self.starters:
            self.starters[user].has_left = True

    def _as_ranked(self, totals):
        last = self.walked_out - self.changed_hands
        return {colour: LAST if colour in last else total for colour, total in totals.items()}

    def _note_removal(self, user, by, totals):
        totals = self._as_ranked(totals)
        if removed := self.starters.get(user):
            removed.floor = removed.floor or totals
        if remover := self.starters.get(by):
            remover.ceilings.append(totals)

    def judge(self, table):
        """Compares what the site has stored with the rules of fair play. Returns what applied."""
        self.is_judged, match = True, table.match
        starters = {} if match.for_fun else self.starters
        rows = {seat.user_id: seat for seat in Seat.objects.filter(match=match).exclude(user=None)}
        points = dict(Result.objects.filter(match=match).values_list("member__user", "points"))
        for user in rows.keys() - starters.keys():
            assert (rows[user].counted_rank, rows[user].rating_change) == (None, None)
            yield "for fun" if match.for_fun else "not from the start"
        members = User.objects.filter(pk__in=starters, kind="member").values_list("pk", flat=True)
        rated = {user for user in members if starters[user].is_member and not match.house_rules}
        in_club = [user for user, starter in starters.items() if starter.is_in_the_club]
        assert len(points) <= len(in_club)
        for user, starter in () if self.is_unsure else starters.items():
            rank, share = self._result(table, starter)
            change, remark = rows[user].rating_change, rows[user].remark.replace("guest", "")
            assert (rows[user].counted_rank, remark) == (rank, self._remark(starter))
            assert (change is not None) == (user in rated and len(rated) > 1)
            assert abs(change or 0) <= 10 * match.length
            if starter.ceilings:
                assert (change or 0) <= 0
                yield "removed someone"
            elif starter.floor and not starter.has_left:
                assert (change or 0) >= 0
            if user in points:
                assert (user in in_club, points[user]) == (True, share)
                yield "club points"
            else:  # unless they have become someone else in the club, or it has gone
                is_known = Member.objects.filter(user=user).exists() and len(in_club) > 1
                assert not (user in in_club and is_known and points)
            yield from self._judge_fixture(table, starter, share)
            yield "left" if starter.has_left else "played on"
            yield from (f"counted with {rule}" for rule in match.house_rules.split())

    def _judge_fixture(self, table, starter, share):
        seat = self.scene.seats[starter.colour]
        for fixture in Fixture.objects.filter(seat=seat):
            hands = [record.hands[seat] for record in table.rounds_up_to(table.match.length)]
            own = sum(1 not in hand.stand_in_tricks for hand in hands)
            assert fixture.points == (share if own >= len(hands) / 2 else 0)
            yield "league points"

    def _remark(self, starter):
        reasons = {
            "left": starter.has_left,
            "remover": starter.ceilings,
            "removed": starter.floor,
        }
        return next((reason for reason, applies in reasons.items() if applies), "")

    def _result(self, table, starter):
        seats = len(table.seats)
        if starter.has_left:
            return seats, 0

        def at(totals):
            own = totals[starter.colour]
            others = [total for colour, total in totals.items() if colour != starter.colour]
            rank = 1 + sum(other > own for other in others)
            beaten = sum((other < own) + (other <= own) for other in others) / 2
            return rank, int(100 * beaten / len(others) + 0.5)

        had_points = starter.floor and set(starter.floor.values()) - {0, LAST}
        floor = [starter.floor] if had_points else []
        best = [at(totals) for totals in (self._as_ranked(self.scene.totals), *floor)]
        caps = [at(totals) for totals in starter.ceilings]
        return (
            max([min(rank for rank, _ in best), *(rank for rank, _ in caps)]),
            min([max(share for _, share in best), *(share for _, share in caps)]),
        )
