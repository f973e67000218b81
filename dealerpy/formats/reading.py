"""What the readers share: limits, checking a deal, and gathering boards into batches."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import BinaryIO, NamedTuple

import numpy as np

from dealerpy.bridge.boards import Boards
from dealerpy.bridge.cards import (
    HOLDINGS,
    LANE,
    PACK,
    RANK_LETTERS,
    SEAT_NAMES,
    SEATS,
    STRAIN_LETTERS,
    board_dealer,
    board_vulnerability,
    parse_holding,
)
from dealerpy.errors import DealerError, Diagnostic, Source, Span
from dealerpy.text import decode

# For every format that is read whole, which is all but ZRD.
MOST_BYTES = 128_000_000
_BATCH = 4096

_holding = lru_cache(maxsize=2 * HOLDINGS)(parse_holding)


class Board(NamedTuple):
    """One board as a file gives it."""

    hands: tuple[int, ...]
    number: int | None = None
    dealer: int | None = None
    vulnerability: int | None = None


class BadBoard(ValueError):
    """Why a board cannot be read and, in a text file, the offsets of the part at fault."""

    def __init__(self, cause: str, place: tuple[int, int] = (0, 0)) -> None:
        super().__init__(cause)
        self.place = place

    def located(self, source: Source, board: int) -> DealerError:
        return DealerError(str(Diagnostic(Span(source, *self.place), f"board {board}: {self}")))


def whole(file: BinaryIO, name: str) -> bytes:
    # A pipe has no size to ask for, so the read is bounded as well.
    too_big = os.path.isfile(name) and os.path.getsize(name) > MOST_BYTES
    if too_big or len(data := file.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise DealerError(f"{name}: larger than the limit of {MOST_BYTES // 10**6} MB; split it into parts")
    return data


def whole_text(file: BinaryIO, name: str) -> Source:
    return Source(name, decode(whole(file, name), name).text.replace("\N{NO-BREAK SPACE}", " "))


def hand_of(seat: int, suits: Sequence[str], place: tuple[int, int] = (0, 0)) -> int:
    """The cards of four holdings, spades first."""
    if len(suits) != 4:
        raise BadBoard(f"{SEAT_NAMES[seat].title()}'s hand needs four suits, not {len(suits)}", place)
    try:
        spades, hearts, diamonds, clubs = map(_holding, suits)
    except ValueError as error:
        raise BadBoard(f"in {SEAT_NAMES[seat].title()}'s hand, {error}", place) from None
    return spades | hearts << LANE | diamonds << 2 * LANE | clubs << 3 * LANE


def full_deal(hands: Sequence[int], places: Sequence[tuple[int, int]] = ((0, 0),) * 4) -> tuple[int, ...]:
    """Check four hands, North first. One of them may be empty, and gets the cards left over."""
    dealt = 0
    for seat, hand in enumerate(hands):
        if hand and hand.bit_count() != 13:
            raise BadBoard(f"{SEAT_NAMES[seat].title()} has {hand.bit_count()} cards, not 13", places[seat])
        if twice := hand & dealt:
            bit = twice.bit_length() - 1
            card = STRAIN_LETTERS[bit // LANE] + RANK_LETTERS[bit % LANE]
            holders = " and ".join(SEAT_NAMES[other].title() for other in SEATS if hands[other] >> bit & 1)
            raise BadBoard(f"{holders} each have the {card}", places[seat])
        dealt |= hand
    if dealt.bit_count() < 39:
        missing = [seat for seat in SEATS if not hands[seat]]
        names = ", ".join(SEAT_NAMES[seat].title() for seat in missing)
        raise BadBoard(f"no cards for {names}; a deal needs at least three hands", places[missing[0]])
    return tuple(hand or PACK ^ dealt for hand in hands)


def once_each(boards: Iterable[Board]) -> Iterator[Board]:
    """A match record gives a board again for each table that played it."""
    seen = set()
    for board in boards:
        key = (board.number, *board.hands)
        if board.number is None or key not in seen:
            seen.add(key)
            yield board


def batches(boards: Iterable[Board]) -> Iterator[Boards]:
    """What only some of the boards state, the others get by counting on and from the usual cycle."""
    unread = iter(boards)
    number = 0
    stated = [False] * 3
    while batch := list(islice(unread, _BATCH)):
        marks = []
        for board in batch:
            number = board.number or number + 1
            dealer = board_dealer(number) if board.dealer is None else board.dealer
            vulnerable = board_vulnerability(number) if board.vulnerability is None else board.vulnerability
            marks.append((number, dealer, vulnerable))
        hands, *given = zip(*batch, strict=True)
        stated = [was or column.count(None) < len(batch) for was, column in zip(stated, given, strict=True)]
        columns = zip(stated, np.array(marks, np.int64).T.copy(), strict=True)
        numbers, dealers, vulnerabilities = (column if known else None for known, column in columns)
        yield Boards(np.array(hands, np.int64), numbers, dealers, vulnerabilities)
