"""A match's secret key, and the shuffle derived from it. Stored matches need both to stay as they are."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def new_key(seed: int | str | None = None) -> bytes:
    """256 bits: SHA-256 of `usoneko:<seed>`, or from the operating system when there is no seed."""
    if seed is None:
        return secrets.token_bytes(32)
    return hashlib.sha256(f"usoneko:{seed}".encode()).digest()


def derive(key: bytes, label: str) -> int:
    """A 256-bit number that says nothing about the key or any other label: HMAC-SHA-256, big-endian."""
    return int.from_bytes(hmac.digest(key, label.encode(), "sha256"), "big")


def shuffled(items: Iterable[T], key: bytes, label: str) -> list[T]:
    """Fisher-Yates from the end: item i swaps with item `derive(key, "<label>:<i>") mod (i + 1)`."""
    result = list(items)
    for i in range(len(result) - 1, 0, -1):
        j = derive(key, f"{label}:{i}") % (i + 1)
        result[i], result[j] = result[j], result[i]
    return result
