"""Hands and deals one at a time, for people to read."""

from dataclasses import dataclass

from dealerpy.bridge import evaluators, shapes
from dealerpy.bridge.cards import CLUBS, DIAMONDS, HEARTS, SEAT_LETTERS, SPADES, SUITS, holding, holding_text


@dataclass(frozen=True, slots=True)
class Hand:
    """Thirteen cards. `str` gives PBN's form, such as `AKJ52.Q3.KT4.987`."""

    bits: int

    def suit(self, suit: int) -> str:
        return holding_text(holding(self.bits, suit))

    @property
    def spades(self) -> str:
        return self.suit(SPADES)

    @property
    def hearts(self) -> str:
        return self.suit(HEARTS)

    @property
    def diamonds(self) -> str:
        return self.suit(DIAMONDS)

    @property
    def clubs(self) -> str:
        return self.suit(CLUBS)

    @property
    def shape(self) -> shapes.Shape:
        return tuple(holding(self.bits, suit).bit_count() for suit in SUITS)

    @property
    def hcp(self) -> int:
        """On the 4-3-2-1 scale, whatever a script's `pointcount` says."""
        return evaluators.Evaluator(evaluators.hcp)(self.bits)

    @property
    def controls(self) -> int:
        return evaluators.Evaluator(evaluators.controls)(self.bits)

    @property
    def losers(self) -> int:
        return evaluators.Evaluator(evaluators.losers)(self.bits)

    @property
    def freakness(self) -> int:
        return shapes.freakness(self.shape)

    def __str__(self) -> str:
        return ".".join(self.suit(suit) for suit in SUITS)

    def __repr__(self) -> str:
        return f"<Hand {self}>"


@dataclass(frozen=True, slots=True)
class Deal:
    north: Hand
    east: Hand
    south: Hand
    west: Hand

    @classmethod
    def of(cls, hands: list[int]) -> "Deal":
        """From four bit masks, North first."""
        return cls(*map(Hand, hands))

    def __getitem__(self, seat: int) -> Hand:
        return (self.north, self.east, self.south, self.west)[seat]

    def pbn(self, first: int = 0) -> str:
        """The value of PBN's Deal tag, clockwise from the seat `first`."""
        return f"{SEAT_LETTERS[first]}:" + " ".join(str(self[(first + turn) % 4]) for turn in range(4))

    def __str__(self) -> str:
        return self.pbn()

    def __repr__(self) -> str:
        return f"<Deal {self}>"
