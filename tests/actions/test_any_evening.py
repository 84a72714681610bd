"""Whatever people do, in whatever order, the table can go on and the points add up."""

from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from accounts.models import User
from games.actions import (
    away,
    bench,
    challenges,
    hosting,
    latecomers,
    leaving,
    lobby,
    play,
    reveal,
    revenge,
)
from games.actions.play import Move
from games.actions.refusals import Refused
from games.events import only_checkmarks
from games.models import Match, Pace
from tests.table import SHIFTED, UP, Game, member

someone = st.integers(0, 4)
paces = st.sampled_from([Pace.NO_CLOCK, Pace.LIVE_30, Pace.ONE_DAY])
lengths = st.sampled_from([1, 1, 1, 3])
orders = st.sampled_from([UP, UP, SHIFTED])


def in_memory(table):
    rows = [table.match, *table.seats, *sorted(table.former, key=lambda seat: seat.pk)]
    fields = [[getattr(row, field.attname) for field in row._meta.fields] for row in rows]
    rounds = table.rounds_up_to(table.match.round_number)
    return fields, [(record.tricks, record.hands) for record in rounds]


def scene(table):
    """What an open page shows besides checkmarks."""
    match = table.match
    seats = [(s.user_id, s.colour, s.level, s.status, s.is_away, s.is_invited) for s in table.seats]
    watchers = [request.pk for request in table.requests], [place.pk for place in table.bench]
    settings = match.length, match.pace, match.deadline, match.paused_at, match.clock_waits
    return match.in_lobby, match.was_given_up, settings, seats, watchers


def ended_matches():
    ended = Match.objects.filter(state__in=["finished", "abandoned"]).order_by("pk")
    return list(ended.values_list("code", flat=True))


class Evening(RuleBasedStateMachine):
    def __init__(self, clock, reached):
        super().__init__()
        self.clock, self.reached = clock, reached
        self.savepoint = transaction.savepoint()
        kinds = [member, User.objects.create_guest] * 2 + [member]
        self.people = [create(f"Player {n}") for n, create in enumerate(kinds)]
        self.acknowledged = []

    @initialize(
        people=st.integers(1, 4),
        rounds=lengths,
        pace=paces,
        start=st.sampled_from([True, True, False]),
    )
    def sit_down(self, people, rounds, pace, start):
        users = dict(zip(["white", "blue", "red", "yellow"], self.people[:people], strict=False))
        self.game = Game.create(
            users=users, bots=max(3 - people, 0), rounds=rounds, pace=pace, start=start
        )

    def attempt(self, action, who, *arguments, **options):
        before = self.game.stored
        shown = scene(before)
        with suppress(Refused):
            outcome = action(self.game.code, self.people[who], *arguments, **options)
            if outcome and outcome.table.match == before.match:
                after = self.game.stored
                assert in_memory(outcome.table) == in_memory(after), "a change was not saved"
                if shown != scene(after):
                    assert not only_checkmarks(outcome.events), "a change caused no event"
                    self.reached.add(action.__name__)
            return outcome

    def as_host(self, action, *arguments, **options):
        if host := self.game.stored.host:
            self.attempt(action, self.people.index(host.user), *arguments, **options)

    @rule(
        who=someone,
        action=st.sampled_from(
            [lobby.join, leaving.leave, leaving.decline, reveal.catch_up, latecomers.ask_for_seat]
        ),
    )
    def come_or_go(self, who, action):
        self.attempt(action, who)

    @rule(who=someone, order=orders)
    def lock_and_go_on(self, who, order):
        self.move(who, order)
        self.attempt(hosting.go_on, who)

    @rule(who=someone, is_next=st.booleans())
    def sit_on_the_bench(self, who, is_next):
        self.attempt(bench.sit_down, who, is_next=is_next)

    @rule(who=someone)
    def invite_and_be_declined(self, who):
        self.as_host(lobby.invite, self.people[who])
        for seat in self.game.stored.invited[:1]:
            self.attempt(leaving.decline, self.people.index(seat.user))

    @rule(grant=st.booleans())
    def claim_a_guests_seat(self, grant):
        self.clock.jump(minutes=1)
        away.mark_away()
        table = self.game.stored
        watchers = [who for who, user in enumerate(self.people) if not table.row_of(user)]
        for who, seat in zip(watchers[:1], table.seats_to_claim, strict=False):
            self.attempt(latecomers.claim_seat, who, seat.pk)
            if grant and (host := self.game.stored.host_besides(seat.pk)):
                self.attempt(latecomers.answer, self.people.index(host.user), seat.pk, grant=True)

    @rule(rounds=lengths, pace=paces, together=st.booleans())
    def change_settings(self, rounds, pace, together):
        self.as_host(lobby.change_settings, rounds, pace, together)

    @rule(who=st.lists(someone, min_size=2, max_size=4, unique=True), rounds=lengths)
    def challenge(self, who, rounds):
        challenger, *rivals = (self.people[each] for each in who)
        self.game = Game(challenges.challenge(challenger, rivals).code, {})
        self.change_settings(rounds, Pace.LIVE_30, together=False)

    @rule(action=st.sampled_from([lobby.start, hosting.pause, hosting.resume]))
    def host(self, action):
        self.as_host(action)

    @rule(who=someone)
    def fill_a_seat(self, who):
        self.as_host(lobby.invite, self.people[who]) if who else self.as_host(lobby.add_bot, "easy")

    @rule(
        index=someone,
        action=st.sampled_from([leaving.remove, hosting.hand_to_bot, latecomers.answer]),
    )
    def decide_on_a_seat(self, index, action):
        if seats := self.game.stored.seats:
            options = {"grant": True} if action is latecomers.answer else {}
            self.as_host(action, seats[index % len(seats)].pk, **options)

    @rule(who=someone, order=orders, only_a_draft=st.booleans())
    def move(self, who, order, only_a_draft=False):
        """Whatever this player's screen asks for."""
        table = self.game.stored
        seat = table.seat_of(self.people[who])
        if seat is None or table.match.in_lobby or table.match.state == "closed":
            return
        for number in range(seat.round_number, table.match.round_number + 1):
            self.attempt(reveal.reveal, who, number, 10)
            self.attempt(reveal.next_round, who, number)
        showdown = table.latest.showdown
        move = Move(table.match.round_number, order[:1] if showdown else order, showdown)
        if only_a_draft:
            self.attempt(play.save_draft, who, move, 1)
        elif self.attempt(play.lock, who, move):
            self.acknowledged.append((self.game.code, who, seat.pk, move))

    @rule(hands=st.lists(orders, min_size=5, max_size=5))
    def everyone_moves(self, hands):
        for who, order in enumerate(hands):
            self.move(who, order)

    @rule(index=st.integers(0, 50))
    def repeat_an_old_move(self, index):
        if self.acknowledged:
            code, who, seat_id, move = self.acknowledged[index % len(self.acknowledged)]
            table = Game(code, {}).stored
            if (seat := table.seat_of(self.people[who])) and seat.pk == seat_id:
                play.lock(code, self.people[who], move)

    @rule()
    def time_runs_out(self):
        if self.game.match.due_at:
            self.clock.run_out(self.game)
            away.mark_away()

    @rule(who=someone, index=st.integers(0, 9), in_lobby=st.booleans(), with_bench=st.booleans())
    def take_revenge(self, who, index, in_lobby, with_bench):
        """On any match of the evening, after playing this one out if none has ended."""
        for _ in range(3 * (not ended_matches())):
            self.as_host(lobby.start)
            self.everyone_moves([SHIFTED, UP, UP, UP, UP])
            self.everyone_moves([UP] * 5)
        if ended := ended_matches():
            code, user = ended[index % len(ended)], self.people[who]
            with suppress(Refused):
                table = revenge.take_revenge(
                    code, user, in_lobby=in_lobby, lets_bench_in=with_bench
                ).table
                self.game = Game(table.match.code, {})
                self.reached.add(f"revenge {min(table.match.series_number - 1, 2)}")

    def everyone_who_played_gets_a_hand(self):
        for code in ended_matches():
            for seat in Game(code, {}).stored.seats:
                if seat.is_bot or seat.was_removed:
                    continue
                with transaction.atomic():
                    if seat.todo:
                        reveal.catch_up(code, seat.user)
                    table = revenge.take_revenge(code, seat.user).table
                    new = table.seat_of(seat.user)
                    assert (table.match.is_playing, new.is_awaited) == (True, True)
                    assert (new.is_invited, new.pk in table.latest.hands) == (False, True)
                    transaction.set_rollback(True)

    @invariant()
    def someone_can_move_the_table_on(self):
        table = self.game.stored
        self.reached.add(table.match.state)
        if table.match.has_ended:
            assert not table.invited
            return
        assert table.match.due_at
        assert table.host
        assert not (table.invited and table.match.deadline), "a clock runs against an invitee"
        if table.match.is_playing:
            assert 3 <= len(table.seats) <= 6 or table.is_forming
            assert any(seat.todo in ("move", "answer") for seat in table.people)

    @invariant()
    def points_and_pot_make_55_and_acknowledged_moves_stand(self):
        table = self.game.stored
        for record in table.rounds_up_to(table.match.round_number):
            if record.tricks:
                assert sum(record.result.points) + record.result.pot == 55
                self.reached.add("showdown" if record.picks else "round")
        seats = {seat.pk: seat for seat in table.seats}
        for code, _who, seat_id, move in self.acknowledged:
            if code == table.match.code and seat_id in seats:
                assert table.round(move.round).cards_of(seats[seat_id])[move.span] == move.cards

    def teardown(self):
        """Screens render, revenge can be had, and the match ends even if all walk away."""
        try:
            if hasattr(self, "game"):
                self.game.users = dict(enumerate(self.people))
                assert {self.game.get(who).status_code for who in range(5)} <= {200, 302, 403}
                self.everyone_who_played_gets_a_hand()
                for _ in range(60):
                    self.time_runs_out()
                assert self.game.match.has_ended
                assert {self.game.get(who, follow=True).status_code for who in range(5)} == {200}
                self.everyone_who_played_gets_a_hand()
        finally:
            transaction.savepoint_rollback(self.savepoint)


@pytest.mark.django_db
def test_no_evening_stalls_a_table_or_loses_a_point(clock):
    reached = set()
    effort = settings(
        max_examples=24,
        stateful_step_count=25,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # shrinking an evening takes many minutes
    )
    run_state_machine_as_test(lambda: Evening(clock, reached), settings=effort)
    assert reached >= {"lobby", "finished", "abandoned", "closed", "showdown", "revenge 2"}
    assert reached >= {"decline", "go_on", "sit_down", "claim_seat", "change_settings", "invite"}
