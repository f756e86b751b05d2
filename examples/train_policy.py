"""Trains a Doubt Chess policy by self-play in the batched environment, with NumPy alone. From this folder:

python train_policy.py
usoneko arena doubt train_policy:Player 2 --games 1000 --seed 1
"""

import numpy as np

from usoneko.lab import batched, encoding

MOVE, DOUBT, REMOVE, PLACE = range(4)
ROW, FILE = np.divmod(np.arange(100), 10)
UP, ACROSS = ROW[:, None] - ROW, FILE[:, None] - FILE
APART = np.maximum(abs(UP), abs(ACROSS))
LINES = np.float32([(d == APART) & ((UP == 0) | (ACROSS == 0) | (abs(UP) == abs(ACROSS))) for d in (1, 2, 3)])
OUR_STEPS, THEIR_STEPS = (np.maximum(rows, np.minimum(FILE, 9 - FILE)) for rows in (9 - ROW, ROW))
STEPS = np.outer([10, 11, 1, -9, -10, -11, -1, 9], [1, 2, 3]).ravel()
# By action number, as docs/research.md lays them out: its kind, origin and target.
KIND = np.r_[[PLACE] * 4, DOUBT, [MOVE] * 2400, [REMOVE] * 100]
ORIGIN = np.r_[[0] * 5, np.arange(100).repeat(24), 0:100]
TARGET = ORIGIN + np.r_[[0] * 5, np.tile(STEPS, 100), [0] * 100]
FEATURES, SLOTS = 10, 4096  # and weights for each


def features(observation, mask):
    """Each legal action's match and number, the weights that add up to its score, and its risk."""
    cells, (match, action) = observation.reshape(len(mask), 100, -1), np.nonzero(mask.view(bool))
    face, used = (
        (cells[:, :, :10] * np.float32([1, 1, 1, 1, 0, 1, 1, 1, 1, 1])).argmax(2),
        cells[:, :, 10:13] > 0,
    )
    guess = (used + 0.1) / (used + 0.1).sum(2, keepdims=True) * cells[:, :, 9:10] + cells[:, :, 5:8]
    danger = np.digitize(
        sum(guess[:, :, d] @ LINES[d] for d in range(3)) + cells[:, :, 8] @ LINES[0], [0.05, 0.3, 0.8]
    )
    came, went = cells[:, :, 13].argmax(1)[match], cells[:, :, 14].argmax(1)[match]
    kind = KIND[action]
    origin, target = (np.where(kind == DOUBT, went, each[action]) for each in (ORIGIN, TARGET))
    far, mover, used = (
        APART[np.where(kind == DOUBT, came, origin), target],
        face[match, origin],
        used @ [1, 2, 4],
    )
    king, lie, shown = mover == 3, far != mover % 3 + 1, cells[match, origin, 4] > 0
    masks = np.minimum((cells[:, :, :4].sum(2) - cells[:, :, 4]).sum(1), 5).astype(int)[match]
    gain, taken = OUR_STEPS[origin] - OUR_STEPS[target] + 3, face[match, target] * (kind == MOVE)
    runner = np.where(cells[:, :, 8] + cells[:, :, 9], THEIR_STEPS, 99).argmin(1)[match]  # their foremost
    covers = APART[target, runner] == mover % 3 + 1
    columns = [
        (kind, shown, mover, far),
        (kind, king, lie, gain),
        (kind, king, OUR_STEPS[target], lie),
        (kind, king, taken, THEIR_STEPS[target] // 3),
        (kind, king, danger[match, target], danger[match, origin]),
        (kind, mover, used[match, origin], far),
        (kind, king, THEIR_STEPS[target], far),
        (kind, masks, king, lie),
        (kind, king, THEIR_STEPS[runner], APART[target, runner]),
        (kind, 2 * (target == runner) + covers, THEIR_STEPS[runner], danger[match, target]),
    ]
    slots = [
        n * SLOTS + np.ravel_multi_index(np.int64(each), (4, 10, 10, 10)) for n, each in enumerate(columns)
    ]
    # Self-play alone would neither race nor doubt, and so would not prepare it for opponents who do.
    exposure = 0.2 * shown + 0.8 * king * (OUR_STEPS[target] < 3)
    risk = (kind == MOVE) * (lie * exposure - 0.1 * king * (gain - 3))
    return match, action, np.stack(slots, axis=1), risk


def choose(weights, observation, mask, random):
    """The actions, and for learning: the features, each row's chance, the rows chosen, and their risk."""
    match, action, slots, risk = features(observation, mask)
    odds = np.exp(weights[slots].sum(1) + 3 * (KIND[action] == DOUBT))  # or a doubt would seldom be tried
    chances = odds / np.bincount(match, odds)[match]
    rows = np.searchsorted(chances.cumsum(), np.arange(len(mask)) + random.uniform(1e-6, 1 - 1e-6, len(mask)))
    return action[rows], (match, slots, chances, rows, risk[rows])


def train(rounds=150, count=256, horizon=64):
    """REINFORCE with Adam's scaling. A piece gained counts a little, besides the result."""
    env, random = batched.env("doubt", count, best_of=1), np.random.default_rng(1)
    (weights, squares), step = np.zeros((2, FEATURES * SLOTS)), env.reset(seed=1)

    def lead(step):
        """For seat 0, in pieces."""
        pieces = step.observation[..., :10].sum((1, 2)) @ [1, 1, 1, 1, 0, -1, -1, -1, -1, -1]
        return pieces * (1 - 2 * step.seat) * (step.observation[:, 0, 0, 16] == 0)

    for _ in range(rounds):
        played, gradient, worth = [], np.zeros_like(weights), np.zeros(count)
        for _ in range(horizon):
            actions, choice = choose(weights, step.observation, step.action_mask, random)
            before, step = step, env.step(actions)
            reward = np.where(step.done, step.rewards[:, 0], 0.15 * (lead(step) - lead(before)))
            played.append((choice, 1 - 2 * before.seat, reward, step.done))
        for (match, slots, chances, rows, risk), side, reward, done in reversed(played):
            worth = reward + 0.93 * worth * ~done
            chances[rows] -= 1
            gain = (side * worth - risk)[match]
            gradient -= np.bincount(slots.ravel(), (chances * gain).repeat(FEATURES), len(weights))
        squares += 0.1 * (gradient**2 - squares)
        weights += 0.06 * gradient / (np.sqrt(squares) + 0.1) - 0.002 * weights
    return weights


class Player:
    def __init__(self, seed):
        self.weights, self.random = np.load("policy.npy"), np.random.default_rng(seed)

    def act(self, view):
        return encoding.act(
            view, lambda seen, mask: choose(self.weights, seen[None], mask[None], self.random)[0][0]
        )


if __name__ == "__main__":
    np.save("policy.npy", train())
