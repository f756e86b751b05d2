"""Random playouts in the Doubt Chess kernel against OpenSpiel's C++ breakthrough, in CPU time on one core.

python benchmarks/doubt_kernel.py
"""

import statistics
import time

import pyspiel

from usoneko.games.doubt.engine import kernel, layout

ROUNDS = 7
RULES = {
    "cats": ("111222333K", False, False),
    "classic": ("11222333K", False, False),
    "cats, orthogonal": ("111222333K", False, True),
    "cats, drops": ("111222333K", True, False),
}


def breakthrough(seed):
    """Whole games inside C++, so that no Python call is paid for each step."""
    game = pyspiel.load_game("breakthrough")
    bots = [pyspiel.make_uniform_random_bot(player, seed + player) for player in (0, 1)]
    steps = 0
    for _ in range(1000):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        steps += state.move_number()
    return steps


def doubt(seed, pieces, drops, orthogonal):
    games, faces = layout.new_games(2), layout.faces_named(pieces)
    games["random"] = seed
    kernel.start(games[0], faces, faces, drops, orthogonal)
    return kernel.random_playouts(games, 4000)


def speed(play, *args):
    began = time.process_time()
    return play(*args) / (time.process_time() - began)


def main():
    doubt(0, *RULES["cats"])
    for name, rules in RULES.items():
        pairs = [(speed(doubt, seed, *rules), speed(breakthrough, seed)) for seed in range(ROUNDS)]
        ratios = [ours / theirs for ours, theirs in pairs]
        ours, theirs = (statistics.median(speeds) / 1e6 for speeds in zip(*pairs, strict=True))
        print(
            f"{name}: {ours:.1f} million steps a second against {theirs:.2f}; "
            f"ratio {statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
        )


if __name__ == "__main__":
    main()
