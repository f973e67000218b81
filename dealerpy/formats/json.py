"""JSON for other programs: one object, with each board on a line of its own. Written only."""

import json
from collections.abc import Iterator
from typing import BinaryIO

from dealerpy.bridge.boards import UNSOLVED, Boards
from dealerpy.bridge.cards import SEAT_LETTERS, SEAT_NAMES, SEATS, STRAIN_NAMES, STRAINS, VULNERABILITY_NAMES
from dealerpy.formats.cardtext import Text, hand_text
from dealerpy.formats.heading import Chart, Heading
from dealerpy.formats.records import chosen, chunks, digits, joined, markings, spelled
from dealerpy.version import VERSION

_TRICKS = ["null", *map(str, range(14))]


class JsonWriter:
    def __init__(self, out: BinaryIO, heading: Heading) -> None:
        self._out = out
        self._heading = heading
        self._begun = False
        about = {
            "generator": "dealerpy",
            "version": VERSION,
            # As text, since many JSON readers would round a 128-bit number.
            "seed": None if heading.seed is None else str(heading.seed),
            "script": heading.script,
            "title": heading.title,
            "notice": heading.notice,
        }
        out.write(_value(about).removesuffix(b"}") + b', "boards": [')

    def add(self, boards: Boards) -> None:
        for chunk in chunks(boards):
            records = joined(b",\n", *_columns(chunk))
            self._out.write(records if self._begun else records.removeprefix(b","))
            self._begun = True

    def finish(self) -> None:
        tables = [_table(chart) for chart in self._heading.charts()]
        self._out.write(b'\n], "frequencies": ' + _value(tables) + b"}\n")


def _value(value: object) -> bytes:
    return json.dumps(value).encode()


def _table(chart: Chart) -> dict[str, object]:
    columns = None if chart.columns is None else list(chart.columns)
    counts = [list(map(int, row)) for row in chart.counts]
    return {"label": chart.label, "rows": list(chart.rows), "columns": columns, "counts": counts}


def _key(name: str, place: int) -> bytes:
    """What comes before the value at this place in an object."""
    return (b", " if place else b"{") + _value(name) + b": "


def _columns(boards: Boards) -> Iterator[bytes | Text]:
    numbers, dealers, vulnerabilities = markings(boards)
    yield from (b'{"board": ', digits(numbers), b', "dealer": "', chosen(list(SEAT_LETTERS), dealers))
    yield from (b'", "vulnerable": "', chosen(VULNERABILITY_NAMES, vulnerabilities), b'", "hands": ')
    hands = hand_text(boards.hands)
    for seat in SEATS:
        yield from (_key(SEAT_NAMES[seat], seat), b'"', hands[:, seat], b'"')
    yield b"}"
    if boards.hand_types is not None:
        yield from (b', "hand_type": ', spelled(boards.hand_types, _value))
    if boards.par_scores is not None:
        yield from (b', "par_score": ', spelled(boards.par_scores, _value))
    if boards.par_contracts is not None:
        yield from (b', "par_contract": ', spelled(boards.par_contracts, _value))
    if boards.tricks is not None:
        yield b', "tricks": '
        for seat in SEATS:
            yield _key(SEAT_NAMES[seat], seat)
            for strain in STRAINS:
                yield _key(STRAIN_NAMES[strain], strain)
                yield chosen(_TRICKS, boards.tricks[:, seat, strain] - UNSOLVED)
            yield b"}"
        yield b"}"
    yield b"}"
