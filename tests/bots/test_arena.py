"""The arena's figures can be trusted."""

from collections.abc import Iterator
from itertools import combinations, islice, repeat
from random import Random

import pytest

from bench import arena
from bench.exact_reply import exact_reply
from bench.matches import play_match
from bench.reference_players import HELD_OUT, REFERENCE, UNLISTED, History, Player
from bench.tactics import TACTICS, THORN_TACTICS
from bench.thorn_players import AWARE, AWARE_HELD_OUT
from games.rules import CARDS, Order, points_spread, score_round


@pytest.mark.parametrize("player", [*REFERENCE, *UNLISTED, *HELD_OUT])
def test_a_match_is_the_same_whenever_its_seed_is(player: Player) -> None:
    entrants = (player, "normal", "easy")
    assert play_match(entrants, Random(1)) == play_match(entrants, Random(1))


def test_every_tactic_plays_the_ten_cards() -> None:
    for player in (TACTICS | THORN_TACTICS).values():
        assert [sorted(order) for order in islice(player(0, [], Random(1)), 3)] == [[*CARDS]] * 3


def test_the_search_finds_the_tactic_that_wins(monkeypatch: pytest.MonkeyPatch) -> None:
    def play(entrants: list[Player], *args: object, **kwargs: object) -> list[int]:
        return [2 if each == TACTICS["blocks cut after 4"] else each == "hard" for each in entrants]

    monkeypatch.setattr(arena, "play_match", play)
    best = next(arena.tactics(arena.Arena(4, "test")))
    assert (best.name, best.rate.wins, best.is_met) == ("blocks cut after 4", 4, False)


def test_a_pot_that_nobody_wins_goes_to_a_showdown() -> None:
    def rising(seat: int, history: History, rng: Random) -> Iterator[Order]:
        return repeat(CARDS)

    totals = play_match([rising] * 3, Random(1))
    assert sum(totals) > 0
    assert all(total % 55 == 0 for total in totals)


def test_the_exact_reply_to_two_equal_hands_takes_all_55_points() -> None:
    assert score_round([exact_reply([CARDS, CARDS]), CARDS, CARDS]).points[0] == 55


@pytest.mark.parametrize("seed", range(8))
def test_no_swap_improves_the_exact_reply(seed: int) -> None:
    rng = Random(seed)
    rivals = [rng.sample(CARDS, 10) for _ in range(2 + seed % 4)]
    reply = exact_reply(rivals, rng)
    best = score_round([reply, *rivals]).points[0]
    for a, b in combinations(range(10), 2):
        order = list(reply)
        order[a], order[b] = order[b], order[a]
        assert score_round([order, *rivals]).points[0] <= best


@pytest.mark.parametrize("rivals", [1, 2, 3])
def test_the_exact_reply_with_thorns_takes_the_most_that_any_order_does(rivals):
    rng = Random(rivals)
    for hands in ([CARDS] * rivals, [rng.sample(CARDS, 10) for _ in range(rivals)]):
        orders = [exact_reply(hands, rng, thorns=True), *hands]
        most = max(points_spread(orders, 0, thorns=True))
        assert score_round(orders, thorns=True).points[0] == most


@pytest.mark.parametrize("pools", [(AWARE, REFERENCE), (AWARE_HELD_OUT, HELD_OUT)])
def test_players_who_know_of_thorns_do_better_with_them_than_those_who_do_not(pools):
    thorny = arena.Arena(2, "test", thorns=True)
    aware, unaware = (sum(sum(thorny.leads(each, ["easy"])) for each in pool) for pool in pools)
    assert aware > unaware


def test_a_level_that_wins_no_more_than_an_easier_one_is_a_miss(monkeypatch):
    def play(entrants, *args, **kwargs):
        return [each in ("normal", "hard") for each in entrants]

    monkeypatch.setattr(arena, "play_match", play)
    _easy, normal, hard, _held_out = arena.duel(arena.Arena(2, "test"))
    assert (normal.is_met, hard.is_met) == (True, False)


def test_half_of_a_hundred_matches_means_40_to_60_percent() -> None:
    assert arena.WinRate(50, 100).interval == pytest.approx((0.404, 0.596), abs=0.001)


def test_a_shared_first_place_counts_against_the_bots(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(arena, "play_match", lambda *args, **kwargs: [100] * 4)
    assert arena.Arena(1, "test").win_rate("hard", REFERENCE).wins == 0
    assert arena.Arena(1, "test").win_rate(REFERENCE[0], ["hard"]).wins == 1


@pytest.mark.parametrize(("least", "status", "verdict"), [(0, 0, ": met"), (1.01, 1, ": MISSED")])
def test_the_exit_status_says_whether_a_target_was_missed(
    least: float,
    status: int,
    verdict: str,
    monkeypatch: pytest.MonkeyPatch,
    capsys: pytest.CaptureFixture[str],
) -> None:
    monkeypatch.setattr(arena, "LONE_TARGETS", {3: least})
    assert arena.main(["--matches", "1", "--seed", "test", "--only", "alone"]) == status
    assert verdict in capsys.readouterr().out
