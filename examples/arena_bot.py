"""A bot of your own. From this folder: usoneko arena doubt arena_bot:Sceptic random --games 20"""

import json
import random


class Sceptic:
    """Never lies, and doubts every move of three squares."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def act(self, view):
        seen = json.loads(view.to_json())
        if seen["phase"] == "setup":
            return self.rng.choice(view.legal)
        if "doubt" in seen["legal"] and seen["last"]["distance"] == 3:
            return "doubt"
        honest = [action for action in seen["legal"] if action not in (*seen["lies"], "doubt")]
        return self.rng.choice(honest or seen["legal"])
