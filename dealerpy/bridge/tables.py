"""Small tables of holdings and shapes, for arithmetic on many hands at once."""

from math import comb

import numpy as np

from dealerpy.bridge.cards import HOLDINGS, LANE, SUITS, Bits, lengths
from dealerpy.bridge.shapes import SHAPES

EVERY_HOLDING = np.arange(HOLDINGS)
LENGTH = lengths(EVERY_HOLDING).astype(np.uint8)

# Holdings by length, then by value. The k-card holdings within the lowest n ranks are therefore
# the first C(n, k) from FIRST_OF_LENGTH[k].
BY_LENGTH = np.argsort(LENGTH, kind="stable").astype(np.uint16)
FIRST_OF_LENGTH = np.searchsorted(LENGTH[BY_LENGTH], np.arange(14))

CHOOSE = np.array([[comb(n, k) for k in range(16)] for n in range(53)])

SHAPE_LENGTHS = np.array(SHAPES)  # [shape, suit]
SHAPE_LANES = SHAPE_LENGTHS @ (1 << LANE * np.array(SUITS))


def length_code(lanes: Bits) -> Bits:
    """The first three suit lengths, gathered into 12 bits. Given the total, they fix the fourth."""
    code: Bits = ((lanes * 0x1_0010_0100) >> 32) & 0xFFF
    return code


SHAPE_OF_CODE = np.zeros(1 << 12, np.int16)
SHAPE_OF_CODE[length_code(SHAPE_LANES)] = np.arange(len(SHAPES))
