"""Comma-separated values for spreadsheets: one row a board. Written only."""

from collections.abc import Iterator
from itertools import product
from typing import BinaryIO

from dealerpy.bridge.boards import UNSOLVED, Boards
from dealerpy.bridge.cards import SEAT_LETTERS, SEAT_NAMES, SEATS, STRAIN_NAMES, STRAINS, VULNERABILITY_NAMES
from dealerpy.formats.cardtext import Text, hand_text
from dealerpy.formats.heading import Heading, one_line
from dealerpy.formats.records import chosen, chunks, digits, joined, markings, spelled

_TRICKS = ["", *map(str, range(14))]


class CsvWriter:
    """The first boards decide which optional columns there are."""

    def __init__(self, out: BinaryIO, heading: Heading) -> None:
        self._out = out
        about = {"title": heading.title, "notice": heading.notice, "generator": heading.generator}
        self._about = {name: _cell(text) for name, text in about.items() if text}
        self._names: list[str] = []

    def add(self, boards: Boards) -> None:
        for chunk in chunks(boards):
            columns = dict(_columns(chunk)) | self._about
            if not self._names:
                self._begin(list(columns))
            cells = [piece for name in self._names for piece in (b",", columns.get(name, b""))]
            self._out.write(joined(*cells[1:], b"\r\n"))

    def finish(self) -> None:
        if not self._names:
            self._begin(["board", "dealer", "vulnerable", *SEAT_NAMES, *self._about])

    def _begin(self, names: list[str]) -> None:
        self._names = names
        self._out.write(",".join(names).encode() + b"\r\n")


def _columns(boards: Boards) -> Iterator[tuple[str, bytes | Text]]:
    numbers, dealers, vulnerabilities = markings(boards)
    yield "board", digits(numbers)
    yield "dealer", chosen(list(SEAT_LETTERS), dealers)
    yield "vulnerable", chosen(VULNERABILITY_NAMES, vulnerabilities)
    hands = hand_text(boards.hands)
    for seat in SEATS:
        yield SEAT_NAMES[seat], hands[:, seat]
    if boards.hand_types is not None:
        yield "hand_type", spelled(boards.hand_types, _cell)
    if boards.par_scores is not None:
        yield "par_score", spelled(boards.par_scores, lambda score: b"%d" % score)
    if boards.par_contracts is not None:
        yield "par_contract", spelled(boards.par_contracts, _cell)
    if boards.tricks is not None:
        for seat, strain in product(SEATS, STRAINS):
            counts = chosen(_TRICKS, boards.tricks[:, seat, strain] - UNSOLVED)
            yield f"{SEAT_NAMES[seat]}_{STRAIN_NAMES[strain]}", counts


def _cell(text: str | None) -> bytes:
    line = one_line(text).replace('"', '""')
    # Spreadsheets would run such a cell as a formula, quoted or not.
    guard = "'" if line.startswith(("=", "+", "-", "@")) else ""
    return f'"{guard}{line}"'.encode()
