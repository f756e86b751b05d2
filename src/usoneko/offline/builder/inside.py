"""Runs under Pyodide: checks the kernels and bots against native runs, and packs the code as bytecode.

Only the browser's own Python can write its bytecode, and compiling on a phone would take seconds each visit.
"""

import gzip
import importlib.util
import io
import marshal
import pickle
import sys
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from usoneko.games import library
from usoneko.offline import kernels
from usoneko.offline.compute import use_compiled_kernels

WORK = Path("/stage")
_LEAST_ALIKE = 0.99  # rounding may tip a close choice
_UNUSED = (
    "_pyrepl", "dbm", "doctest", "email", "ftplib", "http", "imaplib", "mailbox", "multiprocessing", "pdb",
    "pydoc", "_pydecimal", "_pydatetime", "_pyio", "smtplib", "unittest", "wsgiref", "xml", "pickletools",
)  # fmt: skip


def agree(native: Any, compiled: Any) -> bool:
    """Whole numbers exactly; fractions as nearly as another order of adding allows."""
    native, compiled = np.asarray(native), np.asarray(compiled)
    if native.dtype.names:
        return all(agree(native[name], compiled[name]) for name in native.dtype.names)
    if native.dtype.kind == "f":
        return native.shape == compiled.shape and np.allclose(native, compiled, 1e-4, 1e-4, equal_nan=True)
    return bool(np.array_equal(native, compiled))


def check_kernels(samples: list[bytes]) -> None:
    checked = set()
    for sample in samples:
        name, before, after, result = pickle.loads(zlib.decompress(sample))
        args = [np.array([each])[0] if isinstance(each, np.void) else each for each in pickle.loads(before)]
        if not (agree(result, kernels.call(name, *args)) and all(map(agree, after, args))):
            sys.exit(f"{name} differs from the native kernel")
        checked.add(name)
    if missed := kernels.library()[1].keys() - checked:
        sys.exit(f"never checked: {sorted(missed)}")
    print(f"All {len(checked)} kernels agree with the native ones.")


def check_decisions(decisions: list[Any]) -> None:
    """The Python around the kernels can differ too, as NumPy's default integer has 32 bits here."""
    same = sum(
        str(library.bot(game, level, seed=seed, effort=effort).act(view)) == action
        for game, level, seed, effort, view, action in decisions
    )
    print(f"{same} of {len(decisions)} decisions are the native ones.")
    if same < _LEAST_ALIKE * len(decisions):
        sys.exit("the bots play otherwise than natively")


def pack(name: str, files: Iterable[tuple[str, bytes]]) -> None:
    """A zip file that is gzipped whole, which is a quarter smaller than one compressed file by file."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as packed:
        for path, content in sorted(files):
            if path.endswith(".py"):
                code = compile(content, path, "exec", dont_inherit=True, optimize=2)
                path, content = f"{path}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            packed.writestr(zipfile.ZipInfo(path), content)  # undated, so that a build can be repeated
    (WORK / name).write_bytes(gzip.compress(buffer.getvalue(), 9, mtime=0))


def files_in(folder: Path) -> list[tuple[str, bytes]]:
    found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return [(path.relative_to(folder).as_posix(), path.read_bytes()) for path in found]


if __name__ == "__main__":
    use_compiled_kernels()
    samples, decisions = pickle.loads((WORK / "samples.pickle").read_bytes())
    check_kernels(samples)
    check_decisions(decisions)
    with zipfile.ZipFile(WORK / "pyodide" / "python_stdlib.zip") as standard:
        pack(
            "stdlib.pack",
            [(name, standard.read(name)) for name in standard.namelist() if not name.startswith(_UNUSED)],
        )
    app = files_in(WORK / "app")
    for_engine = [each for each in app if each[0].endswith((".npz", ".wasm"))]
    pack("app.pack", [each for each in app if each not in for_engine])
    pack("engine.pack", files_in(WORK / "engine") + for_engine)
