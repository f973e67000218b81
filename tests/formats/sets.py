"""Boards for the tests, and short ways to write and read them."""

import io
from dataclasses import replace

import numpy as np

from dealerpy.bridge.boards import Boards
from dealerpy.bridge.cards import board_dealer, board_vulnerability, card, parse_holding
from dealerpy.formats import registry
from dealerpy.formats.heading import Heading

PACK = [card(suit, rank) for suit in range(4) for rank in range(13)]
DEAL = "N:.AKQ32.KJ54.T987 AKQJ.JT9.AQT.AKQ T9876.876.987.J6 5432.54.632.5432"
ONE_SUIT_EACH = "N:.AKQJT98765432.. ..AKQJT98765432. AKQJT98765432... ...AKQJT98765432"
AWKWARD_TITLES = [
    "<script>alert('x')</script>",
    'say "hello", \\ then ] {',
    "a|md|1S|b ends in pn",
    'two\r\n\r\n[Board "9"]\x00\tlines',
    "Бридж 橋牌 Łódź",
    "Café à deux",
    "=1+1",
    "#",
    "{{ 7 * 7 }} &amp;",
]


def marked(hands, first=1, **columns):
    numbers = np.arange(len(hands)) + first
    boards = Boards(np.array(hands, np.int64), numbers, board_dealer(numbers), board_vulnerability(numbers))
    return replace(boards, **{name: np.array(column) for name, column in columns.items()})


def hands_of(deal):
    suits = [hand.split(".") for hand in deal.removeprefix("N:").split()]
    return [sum(parse_holding(ranks) << 16 * suit for suit, ranks in enumerate(hand)) for hand in suits]


def shuffled(count, first=1):
    packs = np.random.default_rng(count).permuted(np.tile(PACK, (count, 1)), axis=1)
    return marked(packs.reshape(count, 4, 13).sum(axis=2), first)


def analysed(boards):
    """With every optional column, filled with arbitrary values."""
    count = len(boards)
    return replace(
        boards,
        tricks=np.random.default_rng(1).integers(0, 14, (count, 4, 5), np.int8),
        par_scores=np.resize([-420, 90], count),
        par_contracts=np.resize(np.array(["4S E", "1NT N"], object), count),
        hand_types=np.resize(np.array(["Stayman", "Transfer"], object), count),
    )


def written(format, boards, **heading):
    """In three batches, one of them empty."""
    out = io.BytesIO()
    writer = registry.writer(format, out, Heading(**heading))
    for part in (boards[:0], boards[:3], boards[3:]):
        writer.add(part)
    writer.finish()
    return out.getvalue()


def read(path, data=None):
    if data is not None:
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    return Boards.join(list(registry.read(path)))


def deals(boards):
    return [str(deal) for deal in boards]


def marks(boards):
    return np.stack([boards.numbers, boards.dealers, boards.vulnerabilities], axis=1).tolist()
