from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.fair_play import Part, Remark, verdicts
from games.rules.ratings import Skill

NEW = Skill(25, 25 / 3)
THREE = {person: Part(seat=person) for person in range(3)}
totals = st.tuples(*[st.integers(0, 4)] * 3)
skills = st.lists(st.builds(Skill, st.floats(15, 35), st.floats(1, 8)), min_size=3, max_size=3)


def judge(parts, at, skills=(NEW, NEW, NEW), **options):
    return verdicts(THREE | parts, at, skills=dict(enumerate(skills)), **options)


def points(verdict):
    return round(20 * (verdict.skill.mu - 25))


def test_a_plain_match_counts_as_it_ends():
    found = judge({}, (20, 30, 5)).values()
    assert [(v.rank, v.share, v.remark) for v in found] == [(2, 50, ""), (1, 100, ""), (3, 0, "")]
    assert [points(verdict) for verdict in found][:2] == [14, 57]


@given(totals, totals, skills)
def test_a_removal_never_pays_the_host_and_never_costs_the_removed(stood, final, skills):
    host, removed = Part(0, when_removing=(stood,)), Part(1, when_removed=stood)
    then, plain = judge({}, stood, skills), judge({}, final, skills)
    now = judge({0: host, 1: removed}, final, skills)
    for other in (then, plain):
        assert now[0].rank >= other[0].rank
        assert now[0].share <= other[0].share
        assert now[0].skill.mu <= min(other[0].skill.mu, skills[0].mu)
    for other in (then, plain) if any(stood) else (plain,):
        assert now[1].rank <= other[1].rank
        assert now[1].share >= other[1].share
        assert now[1].skill.mu >= max(other[1].skill.mu, skills[1].mu)
    assert now[2] == plain[2]


def test_to_be_taken_out_before_the_first_points_is_no_win():
    verdict = judge({1: Part(1, when_removed=(0, 0, 0))}, (30, 5, 20))[1]
    assert (verdict.rank, verdict.share, points(verdict)) == (3, 0, 0)


@given(totals, skills)
def test_leaving_never_pays_better_than_the_worst_result(final, skills):
    left = judge({0: Part(0, has_left=True)}, (None, *final[1:]), skills)[0]
    worst = judge({}, (-1, *final[1:]), skills)[0]
    assert (left.rank, left.share, left.skill) == (3, 0, worst.skill)


def test_leaving_ends_the_protection_of_someone_who_was_taken_out():
    part = Part(0, has_left=True, when_removed=(30, 5, 20))
    verdict = judge({0: part}, (None, 5, 20))[0]
    assert (verdict.rank, points(verdict) < 0) == (3, True)


@pytest.mark.parametrize("rounds", [1, 3, 5])
def test_a_match_of_n_rounds_moves_a_rating_by_n_tenths(rounds):
    full, short = judge({}, (1, 2, 3)), judge({}, (1, 2, 3), rounds=rounds)
    for person in THREE:
        moved = [
            (new - old) * rounds / 10 for new, old in zip(full[person].skill, NEW, strict=True)
        ]
        assert [new - old for new, old in zip(short[person].skill, NEW, strict=True)] == (
            pytest.approx(moved)
        )


def test_a_latecomer_counts_for_nothing_and_a_guest_is_not_rated():
    found = judge({0: Part(0, first_round=2), 1: replace(THREE[1], as_member=False)}, (9, 5, 1))
    assert [(v.remark, v.rank, v.skill) for v in found.values()] == [
        (Remark.CAME_LATE, None, None),
        (Remark.GUEST, 2, None),
        (Remark.NONE, 3, None),
    ]
