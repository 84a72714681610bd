"""Who sits where in a revenge. For use under the new match's lock."""

from accounts.models import User
from games import site_time
from games.models import Seat
from games.table.actions import bench, duel, rounds, seating
from games.table.events import Events
from games.table.records import Table


def carry_over(table: Table, old: Table, starter: User, in_lobby: bool, with_bench: bool) -> Events:
    banned = _banned(old) - {starter.pk}
    for user_id in banned:
        table.match.bans.create(user_id=user_id)
    able = seating.still_active([starter, *old.company]) - banned
    able -= set(starter.refused_by.values_list("pk", flat=True))
    if old.match.among_strangers:
        able = _kept_apart([user.pk for user in (starter, *old.company) if user.pk in able])
    players = {
        seat.colour: seat.user if seat.user == starter or _is_asked(seat, able) else None
        for seat in old.seats
    }
    watchers = [place for place in old.bench if place.user_id in able and old.match.has_a_bench]
    queue = [place.user for place in watchers if place.next_since and with_bench]
    newcomers = dict(zip(_seats_for_the_bench(old, players), queue, strict=False))

    # Nobody has to sit out so that two can play alone.
    events = duel.switch(table, on=False) if old.is_duel and (in_lobby or newcomers) else []
    levels = {seat.colour: seat.level for seat in old.seats}
    line_up = players | newcomers
    for colour, user in line_up.items():
        if user is None:
            events += seating.add(table, colour=colour, level=levels[colour] or seating.STAND_IN)
            continue
        # The first to agree is the host. That is the starter, unless they have made way.
        has_agreed = user == starter or (colour in newcomers and starter not in line_up.values())
        events += seating.add(
            table,
            user,
            colour=colour,
            invited_by=None if has_agreed else starter,
            came_from=old.match if in_lobby else None,
        )
    for place in watchers:
        if place.user not in newcomers.values():
            bench.add(table, place.user, place.next_since)
    for user in filter(None, map(players.get, newcomers)):
        bench.add(table, user, site_time.now())
    if in_lobby:
        return events
    return events + seating.fill_with_bots(table) + rounds.begin_challenge(table)


def _banned(old: Table) -> set[int]:
    """The ids of those removed or sent away. Not a player whose second browser was sent away."""
    removed = {seat.user_id for seat in old.seats + old.former if seat.user_id and seat.was_removed}
    sent_away = old.match.bans.exclude(user__in=[seat.user_id for seat in old.people])
    return removed | set(sent_away.values_list("user", flat=True))


def _kept_apart(user_ids: list[int]) -> set[int]:
    """Of two people of whom one refuses the other, only the first."""
    pairs = [set(pair) for pair in seating.refusals_among(user_ids)]
    kept: set[int] = set()
    for user_id in user_ids:
        if not any(pair <= kept | {user_id} for pair in pairs):
            kept.add(user_id)
    return kept


def _is_asked(seat: Seat, able: set[int]) -> bool:
    return seat.is_held and seat.user_id in able


def _seats_for_the_bench(old: Table, players: dict[str, User | None]) -> list[str]:
    """Free seats, then those of bots, then those of whoever came last. The winner stays."""
    from_last = sorted(old.seats, key=lambda seat: -(seat.rank or 0))
    people = [seat.colour for seat in from_last if players[seat.colour]]
    bots = [seat.colour for seat in from_last if not players[seat.colour]]
    return [*old.free_colours, *bots, *people[:-1]]
