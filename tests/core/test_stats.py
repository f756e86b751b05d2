import random

import pytest

from usoneko.core.stats import Estimate, mean, rate, student_t


@pytest.mark.parametrize(
    ("freedom", "value"), [(1, 12.706), (5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)]
)
def test_student_t_matches_the_tables(freedom, value):
    assert student_t(freedom) == pytest.approx(value, abs=0.003)


def test_independent_trials_get_wilsons_interval():
    assert rate([(1, 1)] * 810 + [(0, 1)] * 190) == pytest.approx((0.81, 0.7845, 0.8331), abs=0.0003)


def test_a_clean_sweep_claims_no_certainty():
    assert rate([(2, 2)] * 50) == pytest.approx((1, 0.961, 1), abs=0.001)
    assert rate([(1, 2)] * 50).low < 0.49


def test_pairs_that_agree_are_worth_less_than_pairs_that_cancel():
    agreeing, cancelling = rate([(2, 2), (0, 2)] * 100), rate([(1, 2)] * 180 + [(2, 2), (0, 2)] * 10)
    assert agreeing.low == pytest.approx(rate([(1, 1), (0, 1)] * 100).low, abs=0.001)
    assert cancelling.low > 0.475


@pytest.mark.parametrize("chance", [0.5, 0.95])
@pytest.mark.parametrize("shared_luck", [0, 0.8])
def test_intervals_cover_the_truth_95_times_in_100(chance, shared_luck):
    rng = random.Random(1)

    def pair():
        first = rng.random() < chance
        return first + (first if rng.random() < shared_luck else rng.random() < chance), 2

    estimates = [rate(pair() for _ in range(100)) for _ in range(1000)]
    assert 930 <= sum(each.low <= chance <= each.high for each in estimates) <= 975


def test_a_mean_gets_a_t_interval_over_groups():
    assert mean([(4, 4), (8, 4), (12, 4)]) == pytest.approx((2, 0, 2 + 2.484), abs=0.001)
    assert mean([(4, 4), (8, 4), (12, 4)], least=-9).low == pytest.approx(2 - 2.484, abs=0.001)


def test_one_figure_among_many_needs_more_evidence():
    figure = Estimate(0.44, 0.39, 0.49)
    assert figure.beyond(0.5) == pytest.approx(-0.06)
    assert figure.beyond(0.5, among=10) == figure.beyond(0.48) == 0


def test_too_little_data_gives_no_figure():
    assert mean([(0, 0)]) == rate([]) == (None, None, None)
    assert mean([(6, 2)]) == (3, None, None)
    assert rate([(2, 2)]) == (1, 0, 1)
