"""The policy, value and belief network, in NumPy.

Every piece goes through the same two layers, and after each the pieces are pooled into a context.
Each piece then outputs a weight for each action feature, and those score its own actions.
"""

import hashlib
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from usoneko.core.errors import OptionError
from usoneko.core.files import check_size
from usoneko.core.jit import PORTABLE, jit_with
from usoneko.core.text import Text, printable
from usoneko.games.doubt.engine.layout import Floats
from usoneko.games.doubt.engine.network.encoder import Batch
from usoneko.games.doubt.engine.network.features import (
    ACTION_FEATURES,
    GAME_FEATURES,
    ONE,
    PIECE_FEATURES,
    POOLS,
    VERSION,
)
from usoneko.games.doubt.engine.network.setups import TABLE_SHAPE

PIECE_WIDTH, CONTEXT_WIDTH = 64, 128
# A piece's outputs: its weight for each action feature, the scores for capturing it and for threatening it,
# and the log-odds of its four faces.
AS_VICTIM, AS_THREATENED, FACE_ODDS = ACTION_FEATURES, ACTION_FEATURES + 1, ACTION_FEATURES + 2
PIECE_OUTPUTS = FACE_ODDS + 4
VALUE, DOUBT_ODDS = 0, 1
PIECE_BIAS = "tastes"  # the name that released files store it under

SHAPES: dict[str, tuple[int, ...]] = {
    "piece1": (PIECE_FEATURES, PIECE_WIDTH),
    "context1": (POOLS * PIECE_WIDTH + GAME_FEATURES, CONTEXT_WIDTH),
    "spread": (CONTEXT_WIDTH, PIECE_WIDTH),
    "piece2": (PIECE_WIDTH, PIECE_WIDTH),
    "context2": (POOLS * PIECE_WIDTH + CONTEXT_WIDTH, CONTEXT_WIDTH),
    "piece_out": (PIECE_WIDTH, PIECE_OUTPUTS),
    "overall_out": (CONTEXT_WIDTH, 2),
    PIECE_BIAS: (PIECE_OUTPUTS,),
    "setup": TABLE_SHAPE,
}
SHIPPED = Path(__file__).with_name("weights.npz")
_MAX_BYTES = 5 << 20
BLOCK = 160
INPUT_SCALE = np.float32(1 / ONE)


class Layers(NamedTuple):
    """One forward pass. Play reads the two outputs; training needs the rest for gradients."""

    pieces1: Floats
    pooled1: Floats
    context1: Floats
    pieces2: Floats
    pooled2: Floats
    context2: Floats
    piece_out: Floats  # decision, slot, output
    overall_out: Floats  # decision, output

    @property
    def values(self) -> Floats:
        """The expected result for the side to act, from -1 to 1."""
        return np.clip(self.overall_out[:, VALUE], -1, 1)


@cache
def _zeros(bits: int) -> Floats:
    return np.zeros(1 << bits, np.float32)


def _rectified(values: Floats) -> Floats:
    # NumPy's maximum is five times as fast against an array as against a scalar.
    zeros = _zeros(values.size.bit_length())[: values.size].reshape(values.shape)
    np.maximum(values, zeros, out=values)
    return values


@jit_with(fastmath=True, error_model="numpy")
def _sparse_product(rows: Floats, matrix: Floats, out: Floats) -> None:
    """For the browser, which has no BLAS. Most inputs are 0, and the rest are taken four at a time."""
    used = np.zeros(rows.shape[1] + 4, np.uint32)
    factors = np.zeros(rows.shape[1] + 4, np.float32)
    for row in range(len(rows)):
        count = 0
        for inner in range(rows.shape[1]):
            used[count], factors[count] = inner, rows[row, inner]
            count += rows[row, inner] != 0
        for column in range(out.shape[1]):
            out[row, column] = 0
        for spare in range(count, count + 4):
            factors[spare] = 0
        for at in range(0, count, 4):
            a, b, c, d = factors[at], factors[at + 1], factors[at + 2], factors[at + 3]
            i, j, k, m = used[at], used[at + 1], used[at + 2], used[at + 3]
            for column in range(out.shape[1]):
                out[row, column] += (
                    a * matrix[i, column]
                    + b * matrix[j, column]
                    + c * matrix[k, column]
                    + d * matrix[m, column]
                )


def product(rows: Floats, matrix: Floats) -> Floats:
    """rows @ matrix, in blocks that are small enough for BLAS to skip repacking them."""
    out = np.empty((len(rows), matrix.shape[1]), np.float32)
    if PORTABLE:
        _sparse_product(rows, matrix, out)
        return out
    whole = len(rows) - len(rows) % BLOCK
    blocks = rows[:whole].reshape(-1, BLOCK, rows.shape[1])
    np.matmul(blocks, matrix, out=out[:whole].reshape(-1, BLOCK, matrix.shape[1]))
    np.matmul(rows[whole:], matrix, out=out[whole:])
    return out


_whole = product if PORTABLE else np.matmul  # for the products that are too short to gain from blocks


@dataclass(frozen=True, eq=False)
class Network:
    weights: dict[str, Floats]

    def __call__(self, batch: Batch) -> Layers:
        weights = self.weights
        count, slots, _ = batch.pieces.shape
        inputs = batch.pieces.reshape(count * slots, -1).astype(np.float32)
        pieces1 = _rectified(product(inputs, weights["piece1"] * INPUT_SCALE))
        pooled = batch.pools @ pieces1.reshape(count, slots, -1)
        pooled1 = np.hstack([pooled.reshape(count, -1), batch.overall * INPUT_SCALE])
        context1 = _rectified(_whole(pooled1, weights["context1"]))
        mixed = product(pieces1, weights["piece2"]).reshape(count, slots, -1)
        mixed += _whole(context1, weights["spread"])[:, None]
        pieces2 = _rectified(mixed).reshape(count * slots, -1)
        pooled2 = np.hstack([(batch.pools @ mixed).reshape(count, -1), context1])
        context2 = _rectified(_whole(pooled2, weights["context2"]))
        piece_out = product(pieces2, weights["piece_out"]).reshape(count, -1)
        piece_out += np.tile(weights[PIECE_BIAS], slots)
        return Layers(
            pieces1,
            pooled1,
            context1,
            pieces2,
            pooled2,
            context2,
            piece_out.reshape(count, slots, -1),
            context2 @ weights["overall_out"],
        )

    def copy(self) -> "Network":
        return Network({name: values.copy() for name, values in self.weights.items()})

    def digest(self) -> str:
        return hashlib.sha256(b"".join(values.tobytes() for values in self.weights.values())).hexdigest()

    def save(self, path: Path) -> None:
        arrays = {"encoder": np.array(VERSION), **self.weights}
        with path.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Network":
        refusal = Text("{path} does not hold weights for this network", path=printable(str(path)))
        try:
            with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
                assert stored.zip is not None
                check_size(sum(entry.file_size for entry in stored.zip.infolist()), _MAX_BYTES)
                version = int(stored["encoder"])
                weights = {name: stored[name].astype(np.float32) for name in SHAPES}
        except (ValueError, KeyError, TypeError, EOFError, MemoryError, zipfile.BadZipFile) as error:
            raise OptionError("bad_weights", refusal) from error
        sound = all(
            values.shape == SHAPES[name] and np.isfinite(values).all() for name, values in weights.items()
        )
        if version != VERSION or not sound:
            raise OptionError("bad_weights", refusal)
        return cls(weights)

    @classmethod
    def untrained(cls, random: np.random.Generator) -> "Network":
        weights = {}
        for name, shape in SHAPES.items():
            hidden = len(shape) == 2 and not name.endswith("_out")
            spread = (1.5 / shape[0]) ** 0.5 if hidden else 0.0
            weights[name] = random.normal(0, spread, shape).astype(np.float32)
        return cls(weights)


@cache
def shipped() -> Network:
    return Network.load(SHIPPED)
