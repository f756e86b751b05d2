"""What many tests share."""

import json
import random
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def vectors(name):
    lines = (ROOT / "tests" / "vectors" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def random_play(state, seed):
    """Every state of a match played at random, from the given one to the last."""
    rng = random.Random(seed)
    yield state
    while state.to_act:
        seat = rng.choice(state.to_act)
        state = state.apply(seat, rng.choice(state.legal(seat)))
        yield state


def run_usoneko(*args, **options):
    command = [sys.executable, "-m", "usoneko", *map(str, args)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
