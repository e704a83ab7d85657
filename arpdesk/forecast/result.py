"""What a number of simulated fights came to."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil, sqrt
from operator import add
from typing import Literal, NamedTuple, TypeAlias, TypeVar, get_args

from arpdesk.core.text import percent
from arpdesk.engine.fight import Side

Ending = Literal["wins", "draws", "losses"]  # for the party, the best first
_ENDINGS = get_args(Ending)
Namesakes: TypeAlias = tuple[Side, str]  # such as all the goblins of one side
Z_95 = 1.959964
MIN_FIGHTS = 40  # fewer are too few for a word on the difficulty


class Difficulty(NamedTuple):
    """What a fight must keep to for a word, in shares of the fights."""

    wins: float  # at least
    someone_dies: float  # at most
    someone_drops: float  # at most


# A fight gets the first word that it keeps to. These are arpdesk's, and no game's.
DIFFICULTIES = {
    "trivial": Difficulty(0.995, 0.005, 0.1),
    "easy": Difficulty(0.95, 0.05, 0.5),
    "fair": Difficulty(0.8, 0.2, 1),
    "hard": Difficulty(0.55, 0.5, 1),
    "deadly": Difficulty(0.2, 1, 1),
    "hopeless": Difficulty(0, 1, 1),
}


class Outcome(NamedTuple):
    """How one fight went for the party. A worse one sorts later."""

    ending: int  # its place in `Ending`
    deaths: int
    drops: int
    tenths_lost: int  # of the party's life and armor


T = TypeVar("T", int, Outcome)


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
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    firsts: dict[Outcome, int] = field(default_factory=dict)  # the lowest number of such a fight
    dealt: Counter[Namesakes] = field(default_factory=Counter)
    taken: Counter[Namesakes] = field(default_factory=Counter)
    uses: Counter[tuple[Namesakes, str]] = field(default_factory=Counter)  # by an action's name

    def __bool__(self) -> bool:
        return bool(self.fights)

    def count(
        self, number: int, ending: Ending, rounds: int, fates: Mapping[str, Fate], at_stake: int
    ) -> None:
        """Add the fight of this number. `at_stake` is the life and armor that the party had."""
        self.endings[ending] += 1
        self.rounds[rounds] += 1
        self._add(fates)
        drops, deaths, life, armor = map(sum, zip(Fate(), *fates.values(), strict=True))
        tenths = max(0, min(10, 10 * (life + armor) // max(1, at_stake)))
        outcome = Outcome(_ENDINGS.index(ending), deaths, drops, tenths)
        self.outcomes[outcome] += 1
        self._meet(outcome, number)

    def merge(self, other: "ForecastResult") -> None:
        for name in ("endings", "rounds", "outcomes", "dealt", "taken", "uses"):
            getattr(self, name).update(getattr(other, name))
        self._add(other.sums)
        for outcome, number in other.firsts.items():
            self._meet(outcome, number)

    def _meet(self, outcome: Outcome, number: int) -> None:
        self.firsts[outcome] = min(number, self.firsts.get(outcome, number))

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
        return _at(self.rounds, share)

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

    def is_within(self, margin: float) -> bool:
        """Return whether both ends of the interval are this near to the chance to win."""
        return all(abs(end - self.wins) <= margin for end in self.interval)

    @property
    def someone_dies(self) -> float:
        return sum(n for outcome, n in self.outcomes.items() if outcome.deaths) / self.fights

    @property
    def someone_drops(self) -> float:
        return sum(n for outcome, n in self.outcomes.items() if outcome.drops) / self.fights

    @property
    def difficulty(self) -> str:
        if self.draws > 0.5:
            return "stalemate"
        wins, dies, drops = self.wins, self.someone_dies, self.someone_drops
        return next(
            word
            for word, bound in DIFFICULTIES.items()
            if wins >= bound.wins and dies <= bound.someone_dies and drops <= bound.someone_drops
        )

    @property
    def verdict(self) -> str:
        low, high = self.interval
        word = self.difficulty if self.has_enough_fights else "too few fights to judge"
        return f"The party wins {percent(self.wins)} ({low:.1%} to {high:.1%}): {word}"

    @property
    def cost(self) -> str:
        """Say how often the fight costs the party a member, which the difficulty weighs too."""
        if not self.someone_drops:
            return "Nobody drops."
        dies = f", and dies in {percent(self.someone_dies)}" if self.someone_dies else ""
        return f"Someone drops in {percent(self.someone_drops)} of fights{dies}."

    def fight_at(self, share: float) -> int:
        """Return the number of a fight such that this share of the fights go no worse."""
        return self.firsts[_at(self.outcomes, share)]

    def fate(self, id: str) -> Fate:
        return Fate(*(total / self.fights for total in self.sums[id]))


def _at(counts: Counter[T], share: float) -> T:
    """Return the value at which this share of the counts is reached, from the lowest up."""
    values, wanted = sorted(counts), share * counts.total()
    reached = accumulate(counts[value] for value in values)
    return next(value for value, by in zip(values, reached, strict=True) if by >= wanted)
