"""Web pages: hand records, and the sheets of a bidding challenge. Written only."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from dealerpy.bridge.boards import UNSOLVED, Boards
from dealerpy.bridge.cards import SEAT_NAMES
from dealerpy.bridge.deal import Deal
from dealerpy.formats.heading import Heading
from dealerpy.formats.records import markings
from dealerpy.formats.registry import check_count


@dataclass(frozen=True, slots=True)
class _Diagram:
    deal: Deal
    number: int
    dealer: int
    vulnerability: int
    hand_type: str | None
    tricks: list[list[int]] | None  # [declarer][strain]
    par_score: int | None
    par_contract: str | None

    def vulnerable(self, seat: int) -> bool:
        return bool(self.vulnerability >> seat % 2 & 1)


def _diagrams(boards: Boards) -> Iterator[_Diagram]:
    numbers, dealers, vulnerabilities = markings(boards)
    for row, deal in enumerate(boards):
        tricks = None if boards.tricks is None else boards.tricks[row]
        yield _Diagram(
            deal,
            int(numbers[row]),
            int(dealers[row]),
            int(vulnerabilities[row]),
            hand_type=None if boards.hand_types is None else boards.hand_types[row],
            tricks=None if tricks is None or (tricks == UNSOLVED).all() else tricks.tolist(),
            par_score=None if boards.par_scores is None else int(boards.par_scores[row]),
            par_contract=None if boards.par_contracts is None else boards.par_contracts[row],
        )


class _PageWriter:
    format: str
    template: str

    def __init__(self, out: BinaryIO, heading: Heading) -> None:
        self._out = out
        self._heading = heading
        self._boards: list[_Diagram] = []

    def add(self, boards: Boards) -> None:
        check_count(self.format, len(self._boards) + len(boards))
        self._boards += _diagrams(boards)

    def finish(self) -> None:
        templates = Environment(
            loader=PackageLoader("dealerpy.formats"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        templates.globals.update(SEAT_NAMES=SEAT_NAMES, UNSOLVED=UNSOLVED)
        page = templates.get_template(self.template).render(heading=self._heading, boards=self._boards)
        self._out.write(page.encode(errors="replace") + b"\n")


class HandRecordWriter(_PageWriter):
    format = "html"
    template = "records.html"


class ChallengeWriter(_PageWriter):
    format = "print"
    template = "challenge.html"
