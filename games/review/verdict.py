"""The sentences at the top of a review."""

from math import sqrt

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.names import isolated
from games.review.figures import Figures, RoundFigures
from games.review.pictures import percent
from games.review.subject import Subject
from games.table.projections.points import place_behind

# The points of read or luck that are worth a word, in one round. Over several, what mere accident
# brings grows by the square root.
NOTABLE = 5


def headline(figures: Figures, name: str = "", *, habit_cost: int = 0) -> str:
    """What weighed most for the player of that name, or without one for the viewer.

    `habit_cost` is the points that were at stake when their tell backfired.
    """
    yours, theirs = _sentences(figures, habit_cost)
    return theirs % {"name": isolated(name)} if name else yours


def opening_headline(opening: RoundFigures, name: str = "") -> str:
    """For a first round alone. With nothing to read, all that it brought would be called luck."""
    yours = _("Your order beat %(percent)s%% of all orders.")
    theirs = _("%(name)s’s order beat %(percent)s%% of all orders.")
    facts = {"percent": percent(opening.beaten), "name": isolated(name)}
    return (theirs if name else yours) % facts


def _sentences(figures: Figures, habit_cost: int) -> tuple[str, str]:
    if not figures.rounds:
        return _("You sorted none of these hands."), _("%(name)s sorted none of these hands.")
    read, luck = (points / sqrt(figures.rounds) for points in (figures.read, figures.luck))
    if read >= NOTABLE and luck <= -NOTABLE:
        return (
            _("You read them well, but were unlucky."),
            _("%(name)s read them well, but was unlucky."),
        )
    if read >= NOTABLE and luck >= NOTABLE:
        return (
            _("You read them well, and were lucky too."),
            _("%(name)s read them well, and was lucky too."),
        )
    if read >= NOTABLE:
        return _("You read them well."), _("%(name)s read them well.")
    if habit_cost > max(abs(figures.luck), NOTABLE * figures.rounds):
        return _("A habit kept costing you."), _("A habit kept costing %(name)s.")
    if read <= -NOTABLE and luck >= -read:
        return (
            _("You misread them, but luck made up for it."),
            _("%(name)s misread them, but luck made up for it."),
        )
    if read <= -NOTABLE and luck >= read:
        return _("You played into their hands."), _("%(name)s played into their hands.")
    if luck >= NOTABLE:
        return _("Luck was on your side."), _("Luck was with %(name)s.")
    if luck <= -NOTABLE:
        return _("Luck was against you."), _("Luck was against %(name)s.")
    # Neither is worth a word by itself, but they may be together.
    if read + luck >= NOTABLE:
        return (
            _("You did better than shuffled cards."),
            _("%(name)s did better than shuffled cards."),
        )
    if read + luck <= -NOTABLE:
        return (
            _("You did worse than shuffled cards."),
            _("%(name)s did worse than shuffled cards."),
        )
    return (
        _("You did about as well as shuffled cards."),
        _("%(name)s did about as well as shuffled cards."),
    )


def outcome(subject: Subject) -> str:
    """How the match ended for them, in words that need no "you" and no name."""
    if subject.match.was_given_up:
        rounds = len(subject.hands)
        sentence = ngettext("Abandoned after %(n)d round.", "Abandoned after %(n)d rounds.", rounds)
        return sentence % {"n": rounds}
    if subject.row.has_left:
        return _("Did not play to the end.")
    own, rival = subject.standings[subject.seat], subject.standings[subject.rival]
    gap = abs(own.total - rival.total)
    facts = {"n": gap, "name": isolated(subject.players[subject.rival].name)}
    if own.rank == rival.rank:
        return _("A shared win.")
    if own.rank == 1 and own.total <= rival.total:  # whoever leaves is last, whatever the points
        return _("First place.")
    if own.rank == 1:
        return ngettext("Won by %(n)d point.", "Won by %(n)d points.", gap) % facts
    sentence = ngettext(
        "Came %(place)s, %(n)d point behind %(name)s.",
        "Came %(place)s, %(n)d points behind %(name)s.",
        gap,
    )
    return sentence % (facts | {"place": place_behind(own.rank)})
