"""What a number of simulated fights came to."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil, sqrt
from operator import add
from typing import Literal, NamedTuple

from arpdesk.core.text import percent

Ending = Literal["wins", "losses", "draws"]  # for the party
Z_95 = 1.959964
MIN_FIGHTS = 40  # fewer are too few for a word on the difficulty
# Each word, with the least chance to win that it covers. These are arpdesk's, and no game's.
DIFFICULTIES = {
    "trivial": 0.995,
    "easy": 0.95,
    "fair": 0.8,
    "hard": 0.55,
    "deadly": 0.2,
    "hopeless": 0,
}


class Fate(NamedTuple):
    """What befalls one of the party: in one fight, summed over many, or on average."""

    drops: float = 0
    dies: float = 0
    life_lost: float = 0
    armor_lost: float = 0

    def cost(self, life: str) -> str:
        """Put the losses into words. Those who end better off than they began lose nothing."""
        armor = f" and {self.armor_lost:.0f} armor" if self.armor_lost >= 0.5 else ""
        return f"dies {percent(self.dies)}, loses {max(0, self.life_lost):.0f} {life}{armor}"


@dataclass
class ForecastResult:
    """The totals of many fights. They are whole counts, so the order of adding cannot matter."""

    endings: Counter[Ending] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    sums: dict[str, Fate] = field(default_factory=dict)  # by combatant

    def __bool__(self) -> bool:
        return bool(self.fights)

    def count(self, ending: Ending, rounds: int, fates: Mapping[str, Fate]) -> None:
        self.endings[ending] += 1
        self.rounds[rounds] += 1
        self._add(fates)

    def merge(self, other: "ForecastResult") -> None:
        self.endings += other.endings
        self.rounds += other.rounds
        self._add(other.sums)

    def _add(self, fates: Mapping[str, Fate]) -> None:
        for id, fate in fates.items():
            self.sums[id] = Fate(*map(add, self.sums.get(id, Fate()), fate))

    @property
    def fights(self) -> int:
        return self.endings.total()

    @property
    def wins(self) -> float:
        return self.endings["wins"] / self.fights

    @property
    def draws(self) -> float:
        return self.endings["draws"] / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95 % interval, which unlike the usual one holds near certainty."""
        p, spread = self.wins, Z_95**2 / self.fights
        middle = (p + spread / 2) / (1 + spread)
        half = sqrt(spread * p * (1 - p) + spread**2 / 4) / (1 + spread)
        return min(p, max(0.0, middle - half)), max(p, min(1.0, middle + half))

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / self.fights

    def rounds_at(self, share: float) -> int:
        """Return the round by which this share of the fights has ended."""
        lengths = sorted(self.rounds)
        ended = accumulate(self.rounds[length] for length in lengths)
        return next(n for n, by in zip(lengths, ended, strict=True) if by >= share * self.fights)

    def histogram(self, max_columns: int) -> dict[str, float]:
        """Return the share of fights in each span of rounds. The two ends take in the rare ones."""
        low, high = self.rounds_at(0.02), self.rounds_at(0.98)
        width = ceil((high - low + 1) / max_columns)
        starts = range(low, high + 1, width)
        names = [str(start) if width == 1 else f"{start}–{start + width - 1}" for start in starts]
        if len(starts) > 1 and min(self.rounds) < low:
            names[0] = f"≤{starts[1] - 1}"
        if len(starts) > 1 and max(self.rounds) >= starts[-1] + width:
            names[-1] = f"{starts[-1]}+"
        shares = dict.fromkeys(names, 0.0)
        for length, count in self.rounds.items():
            shares[names[min(max(0, length - low) // width, len(names) - 1)]] += count / self.fights
        return shares

    @property
    def has_enough_fights(self) -> bool:
        """Two wins out of two do not make a fight trivial."""
        return self.fights >= MIN_FIGHTS

    @property
    def difficulty(self) -> str:
        if self.draws > 0.5:
            return "stalemate"
        word = next(word for word, minimum in DIFFICULTIES.items() if self.wins >= minimum)
        someone_drops = sum(fate.drops for fate in self.sums.values()) > 0.1 * self.fights
        return "easy" if word == "trivial" and someone_drops else word

    def fate(self, id: str) -> Fate:
        return Fate(*(total / self.fights for total in self.sums[id]))
