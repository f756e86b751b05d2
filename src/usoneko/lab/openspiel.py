"""Importing this registers `usoneko_doubt_v0` and `usoneko_mahjong_v0` with OpenSpiel.

Needs the `openspiel` extra; see docs/research.md.
"""

import usoneko.lab.adapters.spiel  # noqa: F401

__all__: list[str] = []
