"""Scripted opponents for training. A style is a random set of feature weights, so no two are alike."""

import math

import numpy as np

from usoneko.core.jit import inner, jit
from usoneko.games.doubt.engine.behaviour import play
from usoneko.games.doubt.engine.layout import (
    CHANCES,
    DOUBT_ACTION,
    KING,
    MAX_ACTIONS,
    Bytes,
    Floats,
    Game,
    Games,
    Ints,
)
from usoneko.games.doubt.engine.network import features as f
from usoneko.games.doubt.engine.network.attack_maps import DANGER, AttackMaps, build_attack_maps
from usoneko.games.doubt.engine.network.encode_actions import encode_actions
from usoneko.games.doubt.engine.network.features import (
    ACTION,
    ACTION_FEATURES,
    ACTOR,
    ONE,
)
from usoneko.games.doubt.engine.rng import below, draw, uniform

_FEATURES = 16
_KING, _DECOY, _OTHERS = range(3)
_NEVER = -60.0

STYLE = np.dtype(
    [
        ("feature_weights", np.float32, (3, _FEATURES)),  # by role, then by action feature
        ("decoy", np.int32),  # which slot poses as the king
        ("flight", np.float32),  # the wish to move a piece that is under attack
        ("alert", np.int32),  # whether it takes a win in one
        ("doubt", np.float32, (7,)),  # log-odds of a doubt, by the cues in `_doubts`
        ("patience", np.int32),  # moves that it trusts before it starts doubting
        ("penalty", np.float32, (3,)),  # whom it removes: king-like, advanced, or hidden
    ],
    align=True,
)


@inner
def _between(game: Game, low: float, high: float) -> float:
    return low + (high - low) * uniform(game)


@inner
def _maybe(game: Game, chance: float, low: float, high: float) -> float:
    return _between(game, low, high) if uniform(game) < chance else 0.0


@jit
def _draw_feature_weights(game: Game, style: Game) -> None:
    honest, care = uniform(game) < 0.3, _maybe(game, 0.75, 1, 8)
    rush, guard = _maybe(game, 0.65, 1, 9), _maybe(game, 0.55, 1, 8)
    greed, hunt = _maybe(game, 0.85, 3, 14), _maybe(game, 0.5, 0, 5)
    for role in range(3):
        feature_weights = style.feature_weights[role]
        for feature in range(_FEATURES):
            feature_weights[feature] = _maybe(game, 0.3, -1, 1)
        feature_weights[f.A_LIE] = _NEVER if honest else _between(game, -6, 2)
        feature_weights[f.A_CAPTURE] = greed
        feature_weights[f.A_CAPTURES_KING] = greed
        feature_weights[f.A_DANGER] = -care * (3 if role == _KING else 1)
        feature_weights[f.A_SAME_DISTANCE] = _maybe(game, 0.4, 0, 4)
        feature_weights[f.A_SHIELD] = _maybe(game, 0.3, 0, 6)
        if role == _KING and rush == 0:
            feature_weights[f.A_BIAS] = _between(game, -8, 1)
        elif role == _KING or (role == _DECOY and uniform(game) < 0.4):
            feature_weights[f.A_NEARER] = rush
            feature_weights[f.A_BIAS] = _maybe(game, 0.7, -rush, 10)
        else:
            feature_weights[f.A_FORWARD] = _maybe(game, 0.6, -1.5, 2.5)
            feature_weights[f.A_SUPPORT] = _maybe(game, 0.5, 0, 2)
            feature_weights[f.A_THREATENS] = _maybe(game, 0.5, 0, 3)
            feature_weights[f.A_THREATENS_KING] = hunt
            feature_weights[f.A_CHASE] = _maybe(game, 0.3, 0, 3)
            feature_weights[f.A_COVER] = guard
    style.flight = _maybe(game, 0.8, 0, care)


@jit
def _draw_doubts(game: Game, style: Game) -> None:
    style.doubt[:] = 0
    style.patience = 0
    kind = uniform(game)
    if kind < 0.16:
        style.doubt[0] = -_NEVER
    elif kind < 0.36:
        style.doubt[0] = _NEVER
    elif kind < 0.52:
        style.doubt[0] = _between(game, -4.5, 2)
    else:
        style.patience = int(_maybe(game, 0.2, 0, 10))
        style.doubt[0] = _between(game, -7, -1)
        for cue in range(1, len(style.doubt)):
            style.doubt[cue] = _maybe(game, 0.45, 1, 9)


@jit
def draw_style(game: Game, style: Game) -> None:
    """Draw a new style from the game's random stream."""
    _draw_feature_weights(game, style)
    _draw_doubts(game, style)
    style.decoy = below(game, 12)
    style.alert = uniform(game) < 0.9
    for cue in range(3):
        style.penalty[cue] = _maybe(game, 0.6, 0, 12)
    if uniform(game) < 0.06:  # One who hardly cares what it plays.
        style.feature_weights[:] *= np.float32(_maybe(game, 0.5, 0, 0.2))
        style.flight = 0
        style.alert = below(game, 2)


@inner
def _doubts(game: Game, style: Game, maps: AttackMaps) -> bool:
    if game.habits[game.turn, CHANCES] < style.patience:
        return False
    slot, cues = game.doubtable, style.doubt
    lie = 1 - maps.ranges[slot, game.distance]
    steps = maps.to_goal[1 - game.turn, game.square[slot]]
    odds = cues[0] + cues[1] * lie + cues[2] * (lie > 0.999) + cues[3] * game.inconsistent
    odds += cues[4] * (steps <= 2) + cues[5] * 0.5 * (game.distance - 1)
    odds += cues[6] * maps.guess[slot, KING] * (game.distance > 1)
    known_true = lie < 0.001 and cues[0] < 0
    return bool(not known_true and uniform(game) * (1 + math.exp(-odds)) < 1)


@inner
def _score(game: Game, style: Game, maps: AttackMaps, features: Bytes, slot: int) -> float:
    if game.penalty:
        near = 1 - maps.to_goal[1 - game.turn, game.square[slot]] / game.size
        king_chance, hidden = maps.guess[slot, KING], 1 - game.shown[slot]
        return float(style.penalty[0] * 2 * king_chance + style.penalty[1] * near + style.penalty[2] * hidden)
    role = _KING if slot == maps.king else _DECOY if (slot - style.decoy) % game.size == 0 else _OTHERS
    score = 0.0
    for feature in range(_FEATURES):
        score += style.feature_weights[role, feature] * features[feature] * (1 / ONE)
    square = game.square[slot]
    if square:
        score += style.flight * maps.squares[square, DANGER] * (3 if role == _KING else 1)
    if role == _KING and style.alert and features[f.A_ONTO_GOAL]:
        score += 200
    return score


@jit
def play_styles(games: Games, which: Ints, styles: Games, attack_maps: Games) -> None:
    """In each of these games, play one action by that game's style."""
    actions = np.empty((MAX_ACTIONS, ACTION_FEATURES), np.int8)
    links = np.empty((MAX_ACTIONS, 4), np.int32)
    weights = np.empty(MAX_ACTIONS, np.float32)
    maps = attack_maps[0]
    for index in which:
        game, style = games[index], styles[index]
        build_attack_maps(game, maps)
        count = encode_actions(game, maps, actions, links, 0)
        first = int(links[0, ACTION] == DOUBT_ACTION)
        if first and (count == 1 or _doubts(game, style, maps)):
            play(game, DOUBT_ACTION)
            continue
        for row in range(first, count):
            weights[row] = _score(game, style, maps, actions[row], links[row, ACTOR])
        _exponentiate(weights[first:count])
        play(game, links[draw(game, weights, first, count), ACTION])


@jit
def _exponentiate(scores: Floats) -> None:
    best = scores.max()
    for index in range(len(scores)):
        scores[index] = math.exp(max(scores[index] - best, np.float32(-60)))
