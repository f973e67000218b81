"""LIN, the format of Bridge Base Online: a run of `xx|value|` pairs."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from dealerpy.bridge.boards import Boards
from dealerpy.bridge.cards import EAST, NORTH, SOUTH, WEST
from dealerpy.errors import Source
from dealerpy.formats.cardtext import hand_text
from dealerpy.formats.heading import Heading, one_line
from dealerpy.formats.reading import BadBoard, Board, batches, full_deal, hand_of, once_each, whole_text
from dealerpy.formats.records import chosen, chunks, digits, joined, markings

# The order of the hands, and of the dealer digits 1 to 4.
_SEATS = (SOUTH, WEST, NORTH, EAST)
_DEALER_DIGITS = [str(_SEATS.index(seat) + 1) for seat in sorted(_SEATS)]


class LinWriter:
    def __init__(self, out: BinaryIO, heading: Heading) -> None:
        self._out = out
        self._caption = _value(" - ".join(filter(None, (heading.title, heading.notice))))
        # Outside every board, so that the seed is not put before the players.
        out.write(b"st|" + _value(heading.generator) + b"|\r\n")

    def add(self, boards: Boards) -> None:
        for chunk in chunks(boards):
            numbers, dealers, vulnerabilities = markings(chunk)
            number = digits(numbers)
            hands = hand_text(chunk.hands[:, _SEATS[:3]], b"HDC")
            record = joined(
                *(b"qx|o", number, b"|pn|South,West,North,East|st|", self._caption),
                *(b"|md|", chosen(_DEALER_DIGITS, dealers)),
                *(b"S", hands[:, 0], b",S", hands[:, 1], b",S", hands[:, 2]),
                *(b",|rh||ah|Board ", number, b"|sv|", chosen(list("oneb"), vulnerabilities), b"|pg||\r\n"),
            )
            self._out.write(record)

    def finish(self) -> None:
        """The format has no ending."""


def _value(text: str) -> bytes:
    # LIN has no escapes, and some readers take any "pn|" for the start of a board.
    return re.sub("pn$", "pn ", one_line(text).replace("|", "/")).encode()


_PAIR = re.compile(r"\b([A-Za-z]{2})[ \t]*+\|([^|]*+)\|?")
_HAND = re.compile(r"(?:S([^SHDC]*+))?(?:H([^SHDC]*+))?(?:D([^SHDC]*+))?(?:C([^SHDC]*+))?")
_NUMBERS = {
    "ah": re.compile(r"\s*(?:board\s*+)?([0-9]{1,9})\s*$|\s*board\s*+([0-9]{1,9})\b", re.IGNORECASE),
    "qx": re.compile(r"\s*[oc]?([0-9]{1,9})\b", re.IGNORECASE),
}
_VULNERABILITIES = {"": 0, "o": 0, "0": 0, "-": 0, "n": 1, "s": 1, "e": 2, "w": 2, "b": 3}

_Pairs = dict[str, re.Match[str]]


def read(file: BinaryIO, name: str) -> Iterator[Boards]:
    return batches(once_each(_boards(whole_text(file, name))))


def _boards(source: Source) -> Iterator[Board]:
    number = 0
    for pairs in _tables(source.text):
        if "md" not in pairs:
            continue
        stated = _number(pairs)
        number = stated or number + 1
        try:
            dealer, hands = _deal(pairs["md"])
            yield Board(hands, stated, dealer, _vulnerability(pairs.get("sv")))
        except BadBoard as error:
            raise error.located(source, number) from None


def _tables(text: str) -> Iterator[_Pairs]:
    """The pairs that matter here, for each playing of a board."""
    pairs: _Pairs = {}
    for pair in _PAIR.finditer(text):
        tag = pair[1].lower()
        if tag not in ("qx", "md", "ah", "sv"):
            continue
        # Without qx, a tag that comes round again is the only sign of a new board.
        if tag == "qx" or (tag in pairs and "md" in pairs and (tag == "md" or "qx" not in pairs)):
            yield pairs
            pairs = {}
        if tag not in pairs or "md" not in pairs:
            pairs[tag] = pair
    yield pairs


def _number(pairs: _Pairs) -> int | None:
    for tag, pattern in _NUMBERS.items():
        if tag in pairs and (match := pattern.match(pairs[tag][2])):
            return int(match[match.lastindex or 0]) or None
    return None


def _vulnerability(pair: re.Match[str] | None) -> int | None:
    if pair is None:
        return None
    letter = pair[2].strip().lower()
    if letter not in _VULNERABILITIES:
        raise BadBoard(f"{letter[:20]!r} is not a vulnerability (o, n, e or b)", pair.span(2))
    return _VULNERABILITIES[letter]


def _deal(pair: re.Match[str]) -> tuple[int | None, tuple[int, ...]]:
    value = pair[2].lstrip()
    start = pair.end(2) - len(value)
    dealer = None
    if value.startswith(tuple("01234")):
        dealer = (None, *_SEATS)[int(value[0])]
        value, start = value[1:], start + 1
    hands, places = [0] * 4, [pair.span(2)] * 4
    for seat, cards in zip(_SEATS, value.rstrip(", \n").split(",", 3), strict=False):
        places[seat] = (start, start + len(cards))
        start += len(cards) + 1
        suits = _HAND.fullmatch("".join(cards.upper().split()).replace("-", ""))
        if not suits:
            raise BadBoard("a hand must have the form SAKQHJ92DT85C7643", places[seat])
        hands[seat] = hand_of(seat, suits.groups(""), places[seat])
    return dealer, full_deal(hands, places)
