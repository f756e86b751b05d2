import numpy as np

from usoneko.games.doubt.engine.layout import DOUBT_ACTION, MOVE_LIMIT
from usoneko.games.doubt.engine.network.features import A_LIE, ACTION
from usoneko.games.doubt.engine.network.model import shipped
from usoneko.games.doubt.training.rollouts import Collector, MatchRules, Opponent


def collector_of(opponent, games=64):
    return Collector(opponent, [MatchRules(10)] * games, 10, 1, np.random.default_rng(1))


def gather(collector, steps):
    return collector.gather(shipped(), shipped(), shipped().weights["setup"], steps)


def joined(chunks, field):
    return np.concatenate([getattr(chunk, field) for chunk in chunks])


def test_a_perturbation_changes_the_opponent_alone():
    collector = collector_of(Opponent.PERTURBED)
    collector.perturbations["feature_weights"], collector.perturbations["until"] = 0, MOVE_LIMIT
    collector.perturbations["feature_weights"][:, :, 0] = 12  # for lies
    (chunk,) = gather(collector, 1)
    opponent = chunk.players % 2 != collector.matches["learner"]
    lied = chunk.batch.actions[chunk.rows, A_LIE] > 0
    assert lied[opponent].all()
    assert 0.1 < lied[~opponent].mean() < 0.9
    assert (chunk.importance[~opponent] == 1).all()
    assert (chunk.importance[opponent] < 1).all()


def test_a_disguised_opponent_is_learnt_from_only_once_it_has_unmasked():
    collector = collector_of(Opponent.DISGUISED)
    gather(collector, 1)
    collector.matches["disguise"] = np.tile([0, MOVE_LIMIT], 32)
    players = joined(gather(collector, 1), "players")
    opponents = players[players % 2 != collector.matches["learner"][players // 2]] // 2
    assert len(opponents) > 20
    assert (collector.matches["disguise"][opponents] < MOVE_LIMIT).all()


def test_the_control_variate_steadies_the_advantages_and_does_not_shift_them():
    plain, discounted = collector_of(Opponent.SELF), collector_of(Opponent.SELF)
    discounted.reduces_variance = True
    before, after = gather(plain, 150), gather(discounted, 150)
    assert (joined(before, "rows") == joined(after, "rows")).all()
    variate = joined(after, "variate")
    assert abs(variate.mean()) < 3 * variate.std() / len(variate) ** 0.5
    assert joined(after, "advantages").std() < 0.95 * joined(before, "advantages").std()
    doubts = np.concatenate([chunk.batch.links[chunk.rows, ACTION] == DOUBT_ACTION for chunk in after])
    assert abs(variate[doubts]).mean() > 10 * abs(variate[~doubts]).mean()
