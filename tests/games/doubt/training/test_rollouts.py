import numpy as np

from usoneko.games.doubt.engine.features import A_LIE, ACTION
from usoneko.games.doubt.engine.layout import DOUBT_ACTION, MOVE_LIMIT
from usoneko.games.doubt.engine.network import shipped
from usoneko.games.doubt.training.rollouts import Hall, Rival, Seating


def hall_of(rival, games=64):
    return Hall(rival, [Seating(10)] * games, 10, 1, np.random.default_rng(1))


def gather(hall, steps):
    return hall.gather(shipped(), shipped(), shipped().weights["setup"], steps)


def joined(chunks, field):
    return np.concatenate([getattr(chunk, field) for chunk in chunks])


def test_a_quirk_changes_the_rival_alone():
    hall = hall_of(Rival.QUIRKY)
    hall.quirks["tastes"], hall.quirks["until"] = 0, MOVE_LIMIT
    hall.quirks["tastes"][:, :, 0] = 12  # for lies
    (chunk,) = gather(hall, 1)
    rival = chunk.players % 2 != hall.matches["learner"]
    lied = chunk.batch.actions[chunk.rows, A_LIE] > 0
    assert lied[rival].all()
    assert 0.1 < lied[~rival].mean() < 0.9
    assert (chunk.relevance[~rival] == 1).all()
    assert (chunk.relevance[rival] < 1).all()


def test_a_disguised_rival_is_learnt_from_only_once_it_has_unmasked():
    hall = hall_of(Rival.DISGUISED)
    gather(hall, 1)
    hall.matches["disguise"] = np.tile([0, MOVE_LIMIT], 32)
    players = joined(gather(hall, 1), "players")
    rivals = players[players % 2 != hall.matches["learner"][players // 2]] // 2
    assert len(rivals) > 20
    assert (hall.matches["disguise"][rivals] < MOVE_LIMIT).all()


def test_discounting_luck_steadies_the_advantages_and_does_not_shift_them():
    plain, discounted = hall_of(Rival.SELF), hall_of(Rival.SELF)
    discounted.discounts_luck = True
    before, after = gather(plain, 150), gather(discounted, 150)
    assert (joined(before, "rows") == joined(after, "rows")).all()
    luck = joined(after, "luck")
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
    assert joined(after, "advantages").std() < 0.95 * joined(before, "advantages").std()
    doubts = np.concatenate([chunk.batch.links[chunk.rows, ACTION] == DOUBT_ACTION for chunk in after])
    assert abs(luck[doubts]).mean() > 10 * abs(luck[~doubts]).mean()
