"""What a file says about its boards as a whole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dealerpy.version import VERSION


@dataclass(frozen=True, slots=True)
class Chart:
    """A frequency table. A one-way table has no `columns`, and one count in each row of `counts`."""

    label: str
    rows: Sequence[str]
    columns: Sequence[str] | None
    counts: Sequence[Sequence[int]]  # [row][column]


@dataclass(frozen=True, slots=True)
class Heading:
    title: str | None = None
    seed: int | None = None
    script: str | None = None  # its name
    notice: str | None = None  # what the players must be told, such as that the deals are goulash
    charts: Callable[[], Sequence[Chart]] = tuple  # called only after the last board

    @property
    def generator(self) -> str:
        """What it takes, with the script, to deal the same boards again."""
        return f"dealerpy {VERSION}" + ("" if self.seed is None else f", seed {self.seed}")


def one_line(text: str | None) -> str:
    """The text with a space for each line end, control character or undecodable byte."""
    return "".join(letter if letter.isprintable() else " " for letter in text or "").strip()
