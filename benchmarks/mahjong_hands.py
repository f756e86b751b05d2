"""How long a Half Mahjong hand lasts among first opponents, and what the referee costs.

python benchmarks/mahjong_hands.py [--matches 500] [--players 4]
"""

import argparse
import json
import statistics
import time

import usoneko
from usoneko.games.mahjong.bots.first_opponent import FirstOpponent


def play(players, seed):
    state, bot = usoneko.start("mahjong", players=players, seed=seed), FirstOpponent()
    while state.to_act:
        seat = state.to_act[0]
        state = state.apply(seat, bot.act(state.view(seat)))
    return state


def ratio(tops, bottoms):
    """Of the sums, with half a 95% interval. Matches are the independent units, not hands."""
    mean = sum(tops) / sum(bottoms)
    residuals = [top - mean * bottom for top, bottom in zip(tops, bottoms, strict=True)]
    return mean, 1.96 * statistics.stdev(residuals) / statistics.mean(bottoms) / len(tops) ** 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--players", type=int, default=4)
    args = parser.parse_args()

    hands, discards, draws, steps, playing, refereeing = [], [], [], [], [], []
    for seed in range(args.matches):
        began = time.process_time()
        state = play(args.players, seed)
        played = time.process_time()
        again = usoneko.start("mahjong", players=args.players, seed=seed)
        for seat, action in state.steps:
            again = again.apply(seat, action)
        refereeing.append((time.process_time() - played) * 1e6)
        playing.append((played - began) * 1e3)

        events = json.loads(state.view(None).to_json())["events"]
        results = [event["kind"] for event in events if event["type"] == "result"]
        hands.append(len(results))
        draws.append(100 * results.count("draw"))
        discards.append(sum(event["type"] == "discard" for event in events))
        steps.append(len(state.steps))

    ones = [1] * args.matches
    print(f"{args.matches} matches of {args.players} players, {sum(hands)} hands; 95% intervals")
    for label, tops, bottoms in [
        ("discards a hand", discards, hands),
        ("hands a match", hands, ones),
        ("% of hands drawn", draws, hands),
        ("ms of CPU a match, with the bots", playing, ones),
        ("µs of CPU an action, replayed by the referee alone", refereeing, steps),
    ]:
        print("{:6.1f} ± {:.1f}  {}".format(*ratio(tops, bottoms), label))


if __name__ == "__main__":
    main()
