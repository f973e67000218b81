"""One deal a line, as classic Dealer's `printoneline` writes it."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from dealerpy.bridge.boards import Boards
from dealerpy.bridge.cards import SEAT_LETTERS, SEAT_NAMES, Ints
from dealerpy.errors import Source
from dealerpy.formats.cardtext import Text, hand_text
from dealerpy.formats.heading import Heading, one_line
from dealerpy.formats.reading import BadBoard, Board, batches, full_deal, hand_of, whole_text
from dealerpy.formats.records import chunks, side_by_side


def lines(hands: Ints) -> Text:
    """Each deal as 76 bytes, which end in a space and have no line end."""
    text = hand_text(hands)
    return side_by_side(b"n ", text[:, 0], b" e ", text[:, 1], b" s ", text[:, 2], b" w ", text[:, 3], b" ")


class OnelineWriter:
    def __init__(self, out: BinaryIO, heading: Heading) -> None:
        self._out = out
        # Programs that read this format expect only deals, so nothing less pressing is added.
        if heading.notice:
            out.write(f"# {one_line(heading.notice)}\n".encode())

    def add(self, boards: Boards) -> None:
        for chunk in chunks(boards):
            self._out.write(side_by_side(lines(chunk.hands), b"\n").tobytes())

    def finish(self) -> None:
        """The format has no ending."""


_LINE = re.compile(r"^[ \t]*+([^#%\n].*)", re.MULTILINE)
_HAND = re.compile(r"([NESWnesw])[ \t]++([^\s.]*+\.\S*+)[ \t]*+")
# Other lines are statistics or the trailer; but one with a hand in it must not be lost in silence.
_ANY_HAND = re.compile(r"(?<![\w.])(?=[\w.]{15})(?:[0-9AKQJT]*+\.){3}", re.IGNORECASE)


def read(file: BinaryIO, name: str) -> Iterator[Boards]:
    return batches(_boards(whole_text(file, name)))


def _boards(source: Source) -> Iterator[Board]:
    text = source.text
    places = (line.span(1) for line in _LINE.finditer(text))
    deals = (place for place in places if _HAND.match(text, *place) or _ANY_HAND.search(text, *place))
    for number, place in enumerate(deals, 1):
        try:
            yield Board(_deal(text, *place))
        except BadBoard as error:
            raise error.located(source, number) from None


def _deal(text: str, start: int, end: int) -> tuple[int, ...]:
    hands, places = [0] * 4, [(start, end)] * 4
    while hand := _HAND.match(text, start, end):
        seat = SEAT_LETTERS.index(hand[1].upper())
        if hands[seat]:
            raise BadBoard(f"{SEAT_NAMES[seat].title()} has two hands", hand.span(1))
        places[seat] = hand.span(2)
        hands[seat] = hand_of(seat, hand[2].replace("-", "").split("."), places[seat])
        start = hand.end()
    if not any(hands):
        form = "n HAND e HAND s HAND w HAND"
        raise BadBoard(f"expected '{form}'; if this is a PBN file, end its name in .pbn", (start, end))
    return full_deal(hands, places)
