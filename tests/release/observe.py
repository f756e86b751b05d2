"""What the present code does, as JSON. The capture script keeps these answers and the tests ask again."""

import json
import random
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer

import usoneko
from tests.release import access

_FIRST_RIICHI = 28  # mahjong's action numbers from here on are riichi, tsumo, ron and pass


def commands(command=None, name: str = "usoneko") -> dict:
    """Each command's flags by spelling, its arguments by position, and which of them must be given."""
    command = command or typer.main.get_command(access.app())
    parameters, required, position = {}, [], 0
    for parameter in command.params:
        spellings = [*parameter.opts, *parameter.secondary_opts]
        if parameter.param_type_name == "argument":
            position += 1
            spellings = [f"argument {position}"]
        required += spellings if parameter.required else []
        for spelling in spellings:
            parameters[spelling] = {
                "values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs,
                "repeats": parameter.multiple,
                "default": json.loads(json.dumps(parameter.default, default=str)),
            }
    found = {name: {"parameters": parameters, "required": sorted(required)}}
    for word, child in getattr(command, "commands", {}).items():
        found |= commands(child, f"{name} {word}")
    return found


def routes(document: dict) -> dict:
    """An OpenAPI document as facts about each route, whatever its schemas are called and however nested."""

    def facts(schema: dict, path: str, within: tuple = ()) -> Iterator[tuple[str, str]]:
        if reference := schema.get("$ref"):
            if reference not in within:
                target = document["components"]["schemas"][reference.rpartition("/")[2]]
                yield from facts(target, path, (*within, reference))
            return
        for part in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
            yield from facts(part, path, within)
        values = [schema["const"]] if "const" in schema else schema.get("enum", ())
        kinds = [] if values else schema.get("type", [])
        for kind in [kinds] if isinstance(kinds, str) else kinds:
            yield "has", f"{path}: {kind}"
        for value in values:
            yield "has", f"{path} = {json.dumps(value)}"
        for name, part in schema.get("properties", {}).items():
            yield "has", f"{path}.{name}"
            yield from facts(part, f"{path}.{name}", within)
        for name in schema.get("required", ()) if path == "body" else ():
            yield "required", f"{path}.{name}"
        if isinstance(schema.get("items"), dict):
            yield from facts(schema["items"], f"{path}[]", within)

    def route(operation: dict) -> dict:
        found = []
        for parameter in operation.get("parameters", ()):
            if parameter["in"] != "path":
                name = f"{parameter['in']} {parameter['name']}"
                found += [("has", name), *facts(parameter["schema"], name)]
                found += [("required", name)] if parameter.get("required") else []
        bodies = {"body": operation.get("requestBody", {}), "answer": operation["responses"]["200"]}
        for name, body in bodies.items():
            for media, content in body.get("content", {}).items():
                found += [("has", f"{name} in {media}"), *facts(content.get("schema", {}), name)]
        return {
            "has": {fact: True for kind, fact in found if kind == "has"},
            "required": sorted({fact for kind, fact in found if kind == "required"}),
        }

    return {
        f"{method.upper()} {re.sub(r'{[^}]*}', '{}', path)}": route(operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def views(state) -> dict:
    seats = [*range(len(state.scores)), None]
    return {f"seat {seat}": json.loads(state.view(seat).to_json()) for seat in seats}


def standing(state) -> dict:
    outcome = state.outcome and [state.outcome.winner, str(state.outcome.reason)]
    return {"to_act": [*state.to_act], "scores": [*state.scores], "outcome": outcome}


def positions(state, steps: list) -> Iterator[dict]:
    """The start and the position after each step. A view has only the events that are new in it."""
    seen = {}
    for step in [None, *steps]:
        state = state.apply(*step) if step else state
        shown = views(state)
        for seat, view in shown.items():
            view["events"], seen[seat] = view["events"][seen.get(seat, 0) :], len(view["events"])
        legal = {f"seat {seat}": state.legal(seat) for seat in state.to_act}
        # Doubt Chess has thousands of set-ups, so a long list is known by its length and a sample.
        listed = {
            seat: [len(actions), *(str(actions[i]) for i in range(0, len(actions), 1 + len(actions) // 300))]
            for seat, actions in legal.items()
        }
        yield {**standing(state), "legal": listed, "views": shown}


def house_rules(form: str, given, folder: Path) -> dict:
    """The rules in force when they are given as a built-in name, a mapping or a file's text."""
    if form == "file":
        (folder / "rules.toml").write_text(given, encoding="utf-8")
        given = folder / "rules.toml"
    return views(usoneko.start("mahjong", seed=1, house_rules=given))["seat None"]["options"]


def play(game: str, options: dict, players: list, seed: int, limit: int) -> list[str]:
    """The first actions of a match between levels and yardsticks."""
    bots = [
        usoneko.bot(game, player, seed=seed + seat)
        if isinstance(player, int)
        else access.yardsticks(game)[player](seed + seat, 0.05)
        for seat, player in enumerate(players)
    ]
    state, actions = usoneko.start(game, seed=seed, **options), []
    while state.to_act and len(actions) < limit:
        seat = state.to_act[0]
        action = bots[seat].act(state.view(seat))
        actions.append(f"{seat}: {action}")
        state = state.apply(seat, action)
    return actions


def _planes(game: str, observation) -> list[int]:
    """A checksum of each plane or row, so that a failure names the one that changed."""
    values = np.rint(np.asarray(observation, np.float64) * 10_007).astype("<i4")
    planes = np.moveaxis(values, -1, 0) if game == "doubt" else values
    return [zlib.crc32(plane.tobytes()) for plane in planes]


def _choose(game: str, legal: list[int], observation, dice: random.Random) -> int:
    """Any action in Doubt Chess. In mahjong, one that heads for a win, which chance would never reach."""
    if game == "doubt":
        return legal[int(dice.random() * len(legal))]
    if legal[-1] >= _FIRST_RIICHI:
        return legal[-2] if legal[-1] == 58 and dice.random() < 0.7 else legal[-1]
    hand = np.rint(observation[0] * 4)

    def company(card: int) -> float:
        near = [other for other in range(21) if other // 7 == card // 7 and other != card]
        return 3 * hand[card] + sum(max(0, 3 - abs(other - card)) for other in near if hand[other])

    return min(legal, key=company)


def pettingzoo(game: str, options: dict, seed: int) -> Iterator[dict]:
    from usoneko.lab.pettingzoo import env

    table, dice = env(game, **options), random.Random(seed)
    table.reset(seed=seed)
    yield {"agents": [*table.agents], "actions": int(table.action_space("player_0").n)}
    for agent in table.agent_iter():
        seen, reward, over, cut, _ = table.last()
        legal = np.flatnonzero(seen["action_mask"]).tolist()
        action = None if over or cut else _choose(game, legal, seen["observation"], dice)
        yield {
            "agent": agent,
            "arrays": {name: [str(values.dtype), *values.shape] for name, values in seen.items()},
            "planes": {other: _planes(game, table.observe(other)["observation"]) for other in table.agents},
            "mask": legal,
            "reward": round(float(reward), 6),
            "action": action,
        }
        table.step(action)


def openspiel(game: str, parameters: dict, seed: int) -> Iterator[dict]:
    import pyspiel

    import usoneko.lab.openspiel  # noqa: F401 (registers the games)

    loaded, dice = pyspiel.load_game(f"usoneko_{game}_v0", parameters), random.Random(seed)
    state, shape, seats = loaded.new_initial_state(), loaded.observation_tensor_shape(), loaded.num_players()
    yield {"parameters": loaded.get_parameters(), "actions": loaded.num_distinct_actions(), "shape": shape}
    while not state.is_terminal():
        if state.is_chance_node():
            cards, chances = zip(*state.chance_outcomes(), strict=True)
            yield {"chance": [*cards], "chances": [round(chance, 6) for chance in chances]}
            state.apply_action(dice.choices(cards, chances)[0])
            continue
        seat, legal = state.current_player(), state.legal_actions()
        tensors = [np.reshape(state.observation_tensor(other), shape) for other in range(seats)]
        yield {
            "seat": seat,
            "legal": {str(action): state.action_to_string(seat, action) for action in legal},
            "mask": legal,
            "planes": [_planes(game, tensor) for tensor in tensors],
            "observation": json.loads(state.observation_string(seat)),
        }
        state.apply_action(_choose(game, legal, tensors[seat], dice))
    yield {
        "returns": [round(value, 6) for value in state.returns()],
        "information": [json.loads(state.information_state_string(seat)) for seat in range(seats)],
    }
