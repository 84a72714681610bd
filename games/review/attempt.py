"""One round again, with the subject's cards in any order. Nothing is stored."""

from dataclasses import dataclass
from typing import Self

from accounts.screen import Screen
from games.review.figures import spread_of
from games.review.pictures import Mark, Picture
from games.review.subject import Subject
from games.rules import TRICKS, Order, play
from games.rules.spread import best_order
from games.table.projections.players import Player
from games.table.projections.tricks import fate


@dataclass(frozen=True)
class Cell:
    card: int
    fate: str
    is_moved: bool
    is_stung: bool


@dataclass(frozen=True)
class Row:
    player: Player
    cells: list[Cell]
    points: int


@dataclass(frozen=True)
class Attempt:
    """All that changes as the cards are moved."""

    is_own: bool  # whether the viewer chose the order that was played
    played: Mark
    now: Mark | None  # none while the cards lie as they were played
    picture: Picture
    score_cards: tuple[int, ...]
    rows: list[Row]
    pot: int
    problem: str

    @classmethod
    def of(cls, subject: Subject, number: int, order: Order, problem: str = "") -> Self:
        hands, own = subject.hands[number - 1], subject.seat
        ruleset = subject.match.ruleset
        result = play(list(zip(*hands[:own], order, *hands[own + 1 :], strict=True)), ruleset)
        spread = spread_of(hands, own, ruleset)
        points = subject.view.result(number).up_to(TRICKS).points[own]
        picture = Picture(spread, result.points[own])

        def row(seat: int) -> Row:
            cells = [
                Cell(
                    trick.cards[seat],
                    fate(trick, seat),
                    trick.cards[seat] != card,
                    trick.points_of(seat) < 0,
                )
                for trick, card in zip(result.tricks, hands[seat], strict=True)
            ]
            return Row(subject.players[seat], cells, result.points[seat])

        return cls(
            is_own=subject.player.is_you and number in subject.rounds,
            played=Picture(spread, points).mark,
            now=picture.mark if order != hands[own] else None,
            picture=picture,
            score_cards=ruleset.score_cards,
            # The subject's last, next to the hand.
            rows=[row(seat) for seat in sorted(range(len(hands)), key=lambda seat: seat == own)],
            pot=result.pot,
            problem=problem,
        )


@dataclass(frozen=True)
class AttemptUpdate(Screen):
    template = "review/attempt.html"
    attempt: Attempt


@dataclass(frozen=True)
class RoundPage(Screen):
    template = "review/round.html"
    number: int
    player: Player
    attempt: Attempt
    order: Order
    slots: list[tuple[int, int]]  # worth and card
    played: Order
    best: Order
    is_left_out: bool
    by_stand_in: bool
    here: str
    back: str
    onward: str  # empty after the last round

    @classmethod
    def of(cls, subject: Subject, number: int, order: Order, attempt: Attempt) -> Self:
        hands, is_last = subject.hands[number - 1], number == len(subject.hands)
        return cls(
            number,
            subject.player,
            attempt,
            order,
            slots=list(zip(attempt.score_cards, order, strict=True)),
            played=hands[subject.seat],
            best=best_order(hands, subject.seat, subject.match.ruleset),
            is_left_out=number not in subject.rounds,
            by_stand_in=subject.stood_in(number),
            here=subject.address("review_round", number),
            back=subject.address(),
            onward="" if is_last else subject.address("review_round", number + 1),
        )
