"""What level 5 loses without each hand-set correction, against the opponents that it is meant for.

python benchmarks/doubt_corrections.py [--games N]
"""

import argparse
from dataclasses import replace

import usoneko
from usoneko.core.stats import rate
from usoneko.games.doubt.bots.levels import YARDSTICKS
from usoneko.games.doubt.bots.network_player import LEVELS, NetworkPlayer

# The level's field, the opponents, and the effort: only the search uses the open mind.
CORRECTIONS = (
    ("open_mind", ("king-rush",), 1.0),
    ("least_king_chance", ("king-rush",), 0),
    ("caution", ("random", "corner-guard", "first"), 0),
)


def loses(level, effort, opponent, game):
    state, own = usoneko.start("doubt", best_of=1, seed=game), game % 2
    players = {own: NetworkPlayer(level, game, effort), 1 - own: opponent(50_000 + game, effort)}
    while state.to_act:
        seat = state.to_act[0]
        state = state.apply(seat, players[seat].act(state.view(seat)))
    return state.outcome.winner != own


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=900)
    args = parser.parse_args()
    for field, names, effort in CORRECTIONS:
        for label, level in (("with", LEVELS[5]), ("without", replace(LEVELS[5], **{field: 0}))):
            games = range(args.games)
            lost = [(loses(level, effort, YARDSTICKS[names[game % len(names)]], game), 1) for game in games]
            print(label, field, "it loses {:.1%} ({:.1%} to {:.1%})".format(*rate(lost)), flush=True)


if __name__ == "__main__":
    main()
