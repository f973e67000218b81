"""Deals as classic Dealer prints them. Each function gives one piece of text a deal."""

from collections.abc import Iterator, Sequence
from functools import cache
from time import strftime

import numpy as np

from dealerpy.bridge.boards import Boards
from dealerpy.bridge.cards import (
    SEAT_LETTERS,
    SEAT_NAMES,
    SUITS,
    VULNERABILITY_NAMES,
    Ints,
    holding,
    holding_text,
)
from dealerpy.formats.cardtext import hand_text

_COLUMN = 20
HANDS_A_ROW = 4

_PBN = (
    b'[Event "%b"]\n[Site "-"]\n[Date "%b"]\n[Board "%d"]\n[West "-"]\n[North "-"]\n[East "-"]\n[South "-"]\n'
    b'[Dealer "%b"]\n[Vulnerable "%b"]\n[Deal "N:%b %b %b %b"]\n[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n%b\n'
)


def dotted(hands: Ints) -> list[list[bytes]]:
    """As `AKJ52.Q3.KT4.987`, by deal and seat."""
    texts: list[list[bytes]] = np.ascontiguousarray(hand_text(hands)).view("S16")[..., 0].tolist()
    return texts


@cache
def _spaced(cards: int) -> bytes:
    return "".join(f"{rank} " for rank in holding_text(cards) or "-").encode()


def side_by_side(hands: Sequence[int]) -> bytes:
    """Four rows and a blank line. A suit too long for its column pushes the rest of its row along."""
    rows = []
    for suit in SUITS:
        *first, last = (_spaced(holding(hand, suit)) for hand in hands)
        rows.append(b"".join([cards.ljust(_COLUMN) for cards in first]) + last)
    return b"\n".join(rows) + b"\n\n"


def diagrams(boards: Boards) -> list[bytes]:
    assert boards.numbers is not None
    numbered = zip(boards.numbers.tolist(), boards.hands.tolist(), strict=True)
    return [b"%4d.\n" % number + side_by_side(hands) for number, hands in numbered]


def one_seat(seat: int, rows: Iterator[Ints]) -> Iterator[bytes]:
    """`print(seat)`, from rows of a board number and four hands, a line's worth at a time."""
    yield f"\n\n{SEAT_NAMES[seat].title()} hands:\n\n\n\n".encode()
    for row in rows:
        numbers = b"".join(b"%4d." % number + b" " * (_COLUMN - 5) for number in row[:, 0].tolist())
        yield numbers + b"\n" + side_by_side(row[:, 1 + seat].tolist())
    yield b"\f"


def compact(hands: Ints) -> list[bytes]:
    return [b"n %b\ne %b\ns %b\nw %b\n" % tuple(deal) for deal in dotted(hands)]


def one_line(hands: Ints, ending: bytes) -> list[bytes]:
    from dealerpy.formats.oneline import lines

    text = np.concatenate([lines(hands), np.tile(np.frombuffer(ending, np.uint8), (len(hands), 1))], axis=1)
    texts: list[bytes] = text.view(f"S{text.shape[1]}")[:, 0].tolist()
    return texts


def pbn(boards: Boards, event: str, description: str) -> list[bytes]:
    assert boards.numbers is not None and boards.dealers is not None and boards.vulnerabilities is not None
    described = b'[Description "%b"]\n' % _tag_value(description) if description else b""
    extras = [described] * len(boards)
    if boards.hand_types is not None:
        extras = [described + b'[HandType "%b"]\n' % _tag_value(name) for name in boards.hand_types]
    head = _tag_value(event), strftime("%Y.%m.%d").encode()
    seats, vulnerabilities = (
        [seat.encode() for seat in SEAT_LETTERS],
        [v.encode() for v in VULNERABILITY_NAMES],
    )
    columns = boards.numbers.tolist(), boards.dealers.tolist(), boards.vulnerabilities.tolist()
    return [
        _PBN % (*head, number, seats[dealer], vulnerabilities[vulnerability], *hands, extra)
        for number, dealer, vulnerability, hands, extra in zip(*columns, dotted(boards.hands), extras, strict=True)
    ]


def _tag_value(text: str) -> bytes:
    from dealerpy.formats.heading import one_line

    return one_line(text).replace("\\", "\\\\").replace('"', '\\"').encode()


def predeal_flags(hands: Ints, seats: Sequence[int]) -> list[bytes]:
    """DealerV2's `export`: flags that predeal these hands in another run."""
    return [
        b" ".join(b"-%b S%b,H%b,D%b,C%b" % (SEAT_LETTERS[seat].encode(), *deal[seat].split(b".")) for seat in seats)
        + b"\n"
        for deal in dotted(hands)
    ]
