"""When and why a finished match does not count for someone as its standings show it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Match, Seat
from games.rules.fair_play import Remark
from games.table.projections.player_view import PlayerView
from games.table.projections.players import names_at
from games.table.records import Table


def remarks(table: Table, view: PlayerView) -> list[tuple[str, str]]:
    """Each remark under the final standings, after its player's name. A general one has none."""
    if not view.has_seen_the_end or table.match.is_solo:
        return []
    general = [("", text)] if (text := general_remark(table.match)) else []
    if table.match.for_fun:
        return general
    rows = table.seats + table.former
    names = names_at(table, [seat.user for seat in rows if seat.user])
    return general + [
        (names[seat.user], text)
        for seat in rows
        if seat.user
        for text in (_remark(table, seat), _stand_ins(table, seat))
        if text
    ]


def general_remark(match: Match) -> str:
    """What holds for everyone. Empty for a match that counts in full."""
    if match.for_fun:
        return _("Just for fun: this match counts for nobody.")
    if match.ruleset.is_rated:
        return ""
    names = ", ".join(str(rule.label) for rule in match.named_house_rules)
    return _("%(names)s: not rated, but it counts in clubs and records.") % {"names": names}


def _remark(table: Table, seat: Seat) -> str:
    assert seat.user
    facts = {"rank": seat.counted_rank}
    match seat.remark:
        case Remark.CAME_LATE:
            came = table.match.participations.filter(user=seat.user).earliest("pk").first_round
            return _("came in round %(round)d, so the match does not count.") % {"round": came}
        case Remark.WENT_EARLY:
            return _("was gone before the first trick, so the match does not count.")
        case Remark.LEFT:
            return _("left, which counts as last place.")
        case Remark.REMOVER:
            text = _("took someone out of play. It counts as rank %(rank)d, and brings no rating.")
            return text % facts
        case Remark.REMOVED:
            text = _("was taken out of play. It counts as rank %(rank)d, and costs no rating.")
            return text % facts
        case Remark.GUEST:
            return _("began as a guest, and is not rated.")
    return ""


def _stand_ins(table: Table, seat: Seat) -> str:
    if not seat.is_held or seat.remark == Remark.CAME_LATE:
        return ""
    hands = [record.hands[seat.pk] for record in table.rounds_up_to(table.match.length)]
    n = sum(hand.by_stand_in for hand in hands)
    text = ngettext("had a stand-in for %(n)d round.", "had a stand-in for %(n)d rounds.", n)
    return text % {"n": n} if n else ""
