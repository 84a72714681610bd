"""What a viewer can do once a match is over, with the likeliest step first."""

from dataclasses import dataclass

from games.models import Match, Seat
from games.table.projections.revenge import Offer
from games.table.venue import Venue


@dataclass(frozen=True)
class NextSteps:
    """Each is the name of a step in table/parts/revenge.html."""

    main: str = ""
    beside: str = ""
    others: tuple[str, ...] = ()  # these are only links, below the standings


def next_steps(
    match: Match,
    row: Seat | None,
    revenge: Offer | None,
    venue: Venue | None,
    is_bench_next: bool,
    may_find: bool,
) -> NextSteps:
    has_played = bool(row and row.may_take_revenge)
    may_play = has_played and not (revenge and revenge.is_on_its_bench)
    is_invited = bool(may_play and revenge and revenge.is_invited)
    at_this_table = {
        "revenge": may_play,
        "decline": is_invited,
        "find": may_find and match.was_found,
        "watch": bool(revenge) and not may_play,
        "bench": may_play and is_bench_next and not revenge,
    }
    steps = [step for step, is_offered in at_this_table.items() if is_offered]
    if venue and venue.mix_url and not match.title:
        # Dealt tables are there to be mixed, but someone who is asked for a revenge answers first.
        steps = [*steps, "mix", "club"] if is_invited else ["mix", "club", *steps]
    elif venue and match.title and not is_invited:
        steps.insert(0, "club")  # after a league's match, its table
    elif venue:
        steps.append("club")
    if match.has_a_review:
        steps.append("review")
    if may_play and not match.is_solo and (revenge is None or revenge.may_set_up):
        steps.append("setup")
    main, beside = [*steps, "", ""][:2]
    return NextSteps(main, beside, tuple(steps[2:]))
