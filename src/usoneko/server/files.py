"""Serves the scripts, styles and art."""

import hashlib
import mimetypes
from functools import cache

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from usoneko.pages.render import FOLDERS

# Windows takes these from its registry, which often has them wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


@cache
def versioned_static() -> str:
    """The name under which pages load the static folder. It changes with any file, so browsers keep them."""
    digest = hashlib.sha256()
    for path in sorted(FOLDERS["static"].rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return f"static-{digest.hexdigest()[:10]}"


def mounts() -> list[Mount]:
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    folders = {**FOLDERS, versioned_static(): FOLDERS["static"]}
    return [Mount(f"/{name}", StaticFiles(directory=folder)) for name, folder in folders.items()]


def is_file(path: str) -> bool:
    return path.startswith(("/static", "/art/"))


def cache_control(path: str, status: int) -> str:
    if path.startswith(f"/{versioned_static()}/") and status in (200, 304):
        return "public, max-age=31536000, immutable"
    return "no-cache" if is_file(path) else "no-store"
