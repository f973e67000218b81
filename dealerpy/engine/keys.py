"""From one seed, independent random keys for each use of chance."""

import hashlib

import numpy as np

from dealerpy.bridge.cards import Ints


def secret(seed: int, purpose: str, size: int) -> bytes:
    return hashlib.shake_256(f"dealerpy {seed} {purpose}".encode()).digest(size)


def keys(seed: int, purpose: str, count: int) -> Ints:
    return np.frombuffer(secret(seed, purpose, 8 * count), "<i8").astype(np.int64)
