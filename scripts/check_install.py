"""Installs Usoneko in a clean environment outside the checkout, and plays both games there at level 5.

Checks a freshly built wheel or, with --git, what `pip install git+file://…` makes of the last commit.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--git", action="store_true", help="install from the repository, not a wheel")
    from_git = parser.parse_args().git
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        tools = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        source = f"git+{ROOT.as_uri()}" if from_git else str(build_wheel(folder))
        quiet = ["--quiet", "--disable-pip-version-check", "--no-compile"]
        subprocess.run([tools / "pip", "install", *quiet, "-c", ROOT / "constraints.txt", source], check=True)
        # Nothing but the environment is on PATH, so there is no Node and no compiler to lean on.
        bare = {**os.environ, "PATH": str(tools), "PYTHONPATH": ""}
        trial = [tools / "python", "-I", ROOT / "scripts" / "try_installed.py"]
        subprocess.run(trial, cwd=folder, env=bare, check=True)


def build_wheel(folder: Path) -> Path:
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    (wheel,) = folder.glob("*.whl")
    print(f"Built {wheel.name}, {wheel.stat().st_size / 1e6:.1f} MB", flush=True)
    return wheel


if __name__ == "__main__":
    main()
