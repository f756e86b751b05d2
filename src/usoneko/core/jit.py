"""Numba with a cache that is safe to trust. Importing this module imports Numba."""

import hashlib
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

F = TypeVar("F", bound=Callable[..., Any])


@cache
def cache_folder(package: Path) -> Path | None:
    """A writable folder named by a hash of the package's kernel sources, or None if there is none.

    Numba's own cache notices edits only in the file that defines a function, not in those it calls.
    """
    digest = hashlib.sha256(f"{numba.__version__} {sys.version}".encode())
    for path in sorted(package.rglob("*.py")):
        source = path.read_bytes()
        if b"usoneko.core.jit" in source:
            digest.update(source)
    folder = platformdirs.user_cache_path("usoneko") / f"kernel-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def jit_with(**options: Any) -> Callable[[F], F]:
    """`numba.njit` with options. Constants that kernels read belong in files that import this module."""

    def decorate(function: F) -> F:
        folder = cache_folder(Path(function.__code__.co_filename).parent)
        before = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder or before)  # read once, as the function is decorated
        try:
            return cast(F, numba.njit(cache=folder is not None, nogil=True, **options)(function))
        finally:
            numba.config.CACHE_DIR = before

    return decorate


def jit(function: F) -> F:
    return jit_with()(function)


def is_compiled(package: Path) -> bool:
    """Whether an earlier run left compiled code for this package, so that a command can warn of the wait."""
    folder = cache_folder(package)
    return folder is not None and any(folder.rglob("*.nbi"))
