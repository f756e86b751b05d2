"""The Doubt Chess levels in the arena. Single games, seats swapped; an interrupted run resumes.

python benchmarks/doubt_strength.py yardsticks|ladder|full|search|time [--workers N] [--games N]
"""

import argparse
import itertools
import statistics
import time

import usoneko
from usoneko.games.doubt.bots import levels as bots
from usoneko.lab.arena import arena
from usoneko.lab.players import Player
from usoneko.lab.runner import Runner

SEED = 2026
REDUCED_EFFORT = 0.0  # The network and the proofs about the race, with no rollouts.
YARDSTICKS = ("random", "always-doubt", "king-rush", "honest", "corner-guard", "first", "ismcts")
RULES = [
    {"edition": edition, "drops": drops, "orthogonal": orthogonal}
    for orthogonal, drops, edition in itertools.product((False, True), (False, True), ("cats", "classic"))
]


def table(pairings, rules, games, effort, runner):
    """A row for each set of rules: the first player's win rate in each pairing, and its 95% interval."""
    print("| rules | games |", " | ".join(f"{a} v {b}" for a, b in pairings), "|")
    print("|---" * (len(pairings) + 2) + "|")
    for options in rules:
        extras = [name for name in ("drops", "orthogonal") if options[name]]
        count = min(games, 200) if extras else games
        print("|", ", ".join([options["edition"], *extras]), "|", count, end=" |", flush=True)
        for a, b in pairings:
            result = arena(
                "doubt", a, b, games=count, seed=SEED, effort=effort, options=options, runner=runner
            )
            value, low, high = (100 * figure for figure in result.figures[0]["win_rate"])
            print(f" {value:.1f} ({low:.0f}–{high:.0f}) |", end="", flush=True)
        print()


def thinking_times(effort, games):
    """CPU milliseconds for level 5's true moves, for its lies, and for all of ISMCTS's decisions."""
    spent = {"level 5, true moves": [], "level 5, lies": [], "level 5, all": [], "ismcts, all": []}
    for game in range(games):
        state, own = usoneko.start("doubt", best_of=1), game % 2
        players = {
            own: Player("5", effort).make("doubt", game),
            1 - own: bots.YARDSTICKS["ismcts"](game, effort),
        }
        while state.to_act:
            seat = state.to_act[0]
            view, began = state.view(seat), time.process_time()
            action = players[seat].act(view)
            taken = 1000 * (time.process_time() - began)
            if view.moves:
                spent["level 5, all" if seat == own else "ismcts, all"].append(taken)
                if seat == own and "-" in str(action) and action.target not in view.board:
                    spent["level 5, lies" if view.is_lie(action) else "level 5, true moves"].append(taken)
            state = state.apply(seat, action)
    return spent


def report_times():
    bots.warm_up(lambda: None)
    for effort, games in ((REDUCED_EFFORT, 30), (1.0, 10)):
        thinking_times(REDUCED_EFFORT, 1)
        for name, times in thinking_times(effort, games).items():
            margin = 2 * statistics.stdev(times) / len(times) ** 0.5
            mean, most = statistics.mean(times), max(times)
            print(f"effort {effort}, {name}: {mean:.1f} ± {margin:.1f} ms, at most {most:.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["yardsticks", "ladder", "full", "search", "time"])
    parser.add_argument("--workers", type=int)
    parser.add_argument("--games", type=int, default=1000, help="for each pairing on cats and on classic")
    args = parser.parse_args()
    runner = Runner(workers=args.workers)
    against, ladder = [(5, name) for name in YARDSTICKS], [(level + 1, level) for level in range(1, 5)]
    match args.part:
        case "yardsticks":
            table(against, RULES, args.games, REDUCED_EFFORT, runner)
        case "ladder":
            table(ladder, RULES, args.games, REDUCED_EFFORT, runner)
        case "full":
            table(against + ladder, RULES[:1], 100, 1.0, runner)
        case "search":
            for effort in (REDUCED_EFFORT, 0.25, 1.0):
                print("effort", effort)
                table([(5, "network")], RULES[:1], 100, effort, runner)
        case "time":
            report_times()


if __name__ == "__main__":
    main()
