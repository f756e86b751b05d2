"""What the site needs from elsewhere. Each file is pinned by its hash, and kept in the user's cache."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from usoneko.core.errors import UsonekoError
from usoneko.core.text import Text

_WHEEL = "cp314-cp314-pyemscripten_2026_0_wasm32.whl"
_PIP = (sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:")
_FOR_PYODIDE = (
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
    "--disable-pip-version-check",
)
# By name: the file, the command that fetches it, and its SHA-256.
FILES = {
    "pyodide": (
        "pyodide-314.0.8.tgz",
        ("npm", "pack", "--silent", "pyodide@314.0.8"),
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ),
    "msgspec": (
        f"msgspec-0.23.0-{_WHEEL}",
        (*_PIP, *_FOR_PYODIDE, "msgspec==0.23.0"),
        "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    ),
    "numpy": (
        f"numpy-2.6.0rc1-{_WHEEL}",
        (*_PIP, *_FOR_PYODIDE, "numpy==2.6.0rc1"),
        "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
    ),
}
_TOOLS = {"node": "Node.js", "npm": "Node.js", "wasm-ld": "lld"}


def check_tools() -> None:
    for tool, package in _TOOLS.items():
        if not shutil.which(tool):
            text = Text(
                "building the site needs {tool}, which comes with {package}", tool=tool, package=package
            )
            raise UsonekoError("missing_tool", text)


def fetch(name: str, cache: Path) -> Path:
    file, (program, *arguments), digest = FILES[name]
    path = cache / file
    if not path.exists():
        subprocess.run(
            [shutil.which(program) or program, *arguments], cwd=cache, stdout=subprocess.DEVNULL, check=False
        )
    if not path.exists() or hashlib.sha256(path.read_bytes()).hexdigest() != digest:
        path.unlink(missing_ok=True)
        raise UsonekoError(
            "bad_download", Text("{file} could not be fetched, or is not the file that was pinned", file=file)
        )
    return path
