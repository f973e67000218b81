"""What `evalcontract` reports, worked out from how often each number of tricks was taken."""

from collections.abc import Callable
from math import nan
from typing import NamedTuple

from dealerpy.bridge.cards import NORTH, SEAT_NAMES, SOUTH, STRAINS_UPWARD
from dealerpy.bridge.scoring import Contract

_GAME_LEVELS = (4, 4, 5, 5, 3)  # by strain
_SLAM_LEVEL = 6


class ContractResult(NamedTuple):
    contract: Contract
    declarer: int
    vulnerable: bool
    tricks: list[int]  # the deals on which declarer takes 0, 1 ... 13

    @property
    def mean_score(self) -> float:
        return self._mean(lambda taken: self.contract.score(taken, self.vulnerable))

    @property
    def makes(self) -> float:
        return self._mean(lambda taken: taken >= self.contract.tricks_needed)

    def misses(self, level: int) -> float:
        """The share of deals on which this higher level would have made."""
        return self._mean(lambda taken: self.contract.level < level <= taken - 6)

    def _mean(self, value: Callable[[int], int]) -> float:
        deals = sum(self.tricks)
        return sum(value(taken) * count for taken, count in enumerate(self.tricks)) / deals if deals else nan

    def __str__(self) -> str:
        return (
            f"{self.contract} by {SEAT_NAMES[self.declarer].title()}, {'' if self.vulnerable else 'not '}vulnerable: "
            f"mean score {self.mean_score:.2f}, makes {self.makes:.2%}, "
            f"game missed {self.misses(_GAME_LEVELS[self.contract.strain]):.2%}, "
            f"slam missed {self.misses(_SLAM_LEVEL):.2%}\n"
        )


class ContractTable(NamedTuple):
    """Every contract by North and by South."""

    tricks: dict[tuple[int, int], list[int]]  # by declarer and strain

    def __str__(self) -> str:
        plays = [(seat, vulnerable) for vulnerable in (False, True) for seat in (NORTH, SOUTH)]
        lines = ["Mean score" + "".join(f"{SEAT_NAMES[s].title() + (' vul' if v else ' nv'):>11}" for s, v in plays)]
        for level in range(1, 8):
            for strain in STRAINS_UPWARD:
                contract = Contract(level, strain)
                results = (ContractResult(contract, seat, v, self.tricks[seat, strain]) for seat, v in plays)
                lines.append(f"{contract!s:10}" + "".join(f"{result.mean_score:11.2f}" for result in results))
        return "\n".join([*lines, ""])
