import pytest

from tests.lab.players import DOUBT_FIRST, RANDOM
from usoneko.core.balance import Row, Variant
from usoneko.core.errors import OptionError
from usoneko.core.stats import Estimate
from usoneko.games.doubt.research import balance as doubt
from usoneko.games.doubt.research.habits import BlindDoubt, Staller
from usoneko.games.doubt.research.tally import tally
from usoneko.games.doubt.rules.events import Moved
from usoneko.lab.balance.study import study
from usoneko.lab.match import Match
from usoneko.lab.players import Player
from usoneko.lab.runner import Runner


class Honest:
    """Never lies or doubts, so any doubt of it is wrong; picks the king, which stands on file a."""

    def act(self, view):
        if view.phase == "setup":
            return view.legal[-1]
        return next(action for action in view.legal if not view.is_lie(action) and str(action) != "doubt")


def labels(*args, **options):
    return [str(variant.label) for variant in doubt.variants(*args, **options)]


def test_what_is_not_given_is_varied():
    assert len(set(labels())) == 11
    assert labels()[-4:] == ["Classic, drops, orthogonal", "1223K", "11112222333K", "Cats, best of 3"]
    assert labels(["cats"], ["k3221", "1223K"], orthogonal=False) == [
        "Cats",
        "Cats, drops",
        "1223K",
        "1223K, drops",
    ]
    with pytest.raises(OptionError, match="exactly one king"):
        labels(pieces=["11223"])


def test_a_blind_doubt_changes_one_decision():
    def steps(second):
        return Match("doubt", {"best_of": 1}, [Player(DOUBT_FIRST), second], 1, 0, tally).play().steps

    usual, doubted = steps(Player(DOUBT_FIRST)), steps(Player(DOUBT_FIRST, habit=BlindDoubt(3)))
    assert usual[:5] == doubted[:5]  # two set-ups and three moves
    assert usual[5] != doubted[5] == (1, "doubt")


def test_a_staller_keeps_to_its_half_unless_it_captures():
    def deepest(habit):
        players = [Player(DOUBT_FIRST), Player(DOUBT_FIRST, habit=habit)]
        events = Match("doubt", {"best_of": 1}, players, 1, 1, tally).play().view(None).events
        return min(int(e.target[1:]) for e in events if isinstance(e, Moved) and e.seat and not e.captured)

    assert deepest(None) <= 5 < deepest(Staller)


def test_a_study_measures_what_it_says():
    chosen = doubt.variants(pieces=["1223K"], drops=False, orthogonal=False)
    (row,) = study("doubt", chosen, Player(RANDOM), 24, 1, Runner(1)).rows
    values = {name: figure.value for name, figure in row.figures.items()}
    assert sum(value for name, value in values.items() if name.startswith("ending.")) == pytest.approx(1)
    assert 0.4 < values["lie_rate"] < 2 / 3  # one distance in three is true, and captures always are
    assert values["blind_doubt_right"] > values["lie_rate"]


def test_doubting_the_honest_is_never_right():
    chosen = doubt.variants(pieces=["1223K"], drops=False, orthogonal=False)
    (row,) = study(
        "doubt", chosen, Player("tests.games.doubt.research.test_balance:Honest"), 12, 1, Runner(1)
    ).rows
    assert row.figures["blind_doubt_right"].value == 0
    assert row.figures["blind_doubt_worth"].value < 0
    assert row.figures["right_doubt_rate"].value is None


@pytest.mark.parametrize(
    ("first", "gain", "staller", "expected"),
    [
        (0.52, 0.02, 0.5, ["No variant is shown", "Stalling is not shown"]),
        (0.54, -0.2, 0.3, ["V: may lean", "Stalling is not shown"]),
        (0.7, 0.2, 0.5, ["V: lopsided. The first player wins 70% [67%, 73%]", "V: stalling pays"]),
        (0.3, 0, 0.7, ["V: lopsided. The first player wins only 30%", "V: a second player who only waits"]),
    ],
)
def test_findings_say_no_more_than_the_intervals(first, gain, staller, expected):
    values = {"first_player_wins": first, "stalling_worth": gain, "staller_wins": staller}
    values |= {"undecided": 0.1, "staller_wins_undecided": 0.1}
    rows = [Row(Variant("V", {}), {name: Estimate(x, x - 0.03, x + 0.03) for name, x in values.items()})]
    findings = doubt.findings(rows)
    assert [str(found)[: len(start)] for found, start in zip(findings, expected, strict=True)] == expected
