"""Finding the number, level or strength of a foe that makes a fight as hard as is wanted."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.roster import npcs
from arpdesk.core.roster.bestiary import Template
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.text import percent
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import Side
from arpdesk.forecast.result import DIFFICULTIES, MIN_FIGHTS, ForecastResult
from arpdesk.forecast.simulation import Simulation
from arpdesk.forecast.worker_pool import WorkerPool

# The chance to win that each word aims at: the middle of its span.
WANTED = {"easy": 0.97, "fair": 0.875, "hard": 0.675, "deadly": 0.375}
FIGHTS = 200  # for each point of the curve
NEIGHBOURS = 2
MAX_FOES = 30
# Percentages from 10 to 1,000, each about 4 % above the last.
STRENGTHS = sorted({round(100 * 10 ** (step / 60)) for step in range(-60, 61)})
SEED = 1  # for making the foes

Curve = dict[int, ForecastResult]
Sought = Literal["number", "level", "strength"]  # the last is of a stat block's life and damage


def stat_blocks_in(encounter: Encounter) -> list[Character]:
    """Return the foes' stat blocks that can be scaled. Wounds must go on reaching a sheet."""
    fight = encounter.fight
    foes = [who for who in fight.combatants if who.side == "foes" and not who.is_summoned]
    sources = [(fight.sources[who.source_key], who.character_id) for who in foes]
    fixed = {source.id for source, linked in sources if linked and fight.status != "prepared"}
    return list({s.id: s for s, _ in sources if s.block and s.id not in fixed}.values())


@dataclass
class Balancing:
    """A kind of foe for an encounter, and what about it is to be found."""

    encounter: Encounter
    tactics: Mapping[Side, str]
    template: Template
    wanted: str
    sought: Sought
    count: int  # unless that is sought
    level: int  # likewise

    @cached_property
    def levels(self) -> tuple[int, int] | None:
        return npcs.limits(self.encounter.game, self.template, self.encounter.options)

    @cached_property
    def instead_of(self) -> str:
        """The id of the stat block that is scaled where it stands, if it is in the fight."""
        is_there = any(each.id == self.template.id for each in stat_blocks_in(self.encounter))
        return self.template.id if self.sought == "strength" and is_there else ""

    @cached_property
    def values(self) -> Sequence[int]:
        """The values that can be tried, the easiest first."""
        name, unit = self.template.name, upkeep_of(self.encounter.game).unit
        if self.sought == "number":
            return range(1, MAX_FOES + 1)
        if self.sought == "strength":
            if not (self.template.pattern and self.template.pattern.block):
                raise Refusal(f"{name} is no stat block, so it cannot be scaled.")
            return STRENGTHS
        if not self.levels:
            raise Refusal(f"{name} has no {unit.name} to set. Find its number or its strength.")
        return range(self.levels[0], self.levels[1] + 1, unit.step)

    def search(self, workers: WorkerPool, seed: int) -> Generator[Curve, None, None]:
        def simulation_at(value: int) -> Simulation:
            return Simulation.of(self.encounter, self.tactics, self.foes(value), self.instead_of)

        yield from search(workers, simulation_at, self.values, self.wanted, seed)

    def foes(self, value: int) -> list[Character]:
        """Make the foes. Five are the same four and one more, or chance would bend the curve."""
        game, template, (count, at) = self.encounter.game, self.template, self._fixed(value)
        if self.sought == "strength" and (blocks := game.blocks) and template.pattern:
            pattern = game.edited(template.pattern, lambda draft: blocks.scale(draft, value))
            if self.instead_of:  # under an id of its own, it no longer follows the original
                return [pattern.model_copy(update={"id": new_id()})]
            template = replace(template, pattern=pattern)
        made = npcs.generate(game, template, MAX_FOES, at, at, SEED, self.encounter.options)
        return [foe.model_copy(update={"name": template.name}) for foe in islice(made, count)]

    def title(self, value: int) -> str:
        """Name the foes of one value, as in "3 × Goblin, Level 4"."""
        (count, at), name = self._fixed(value), self.template.name[:40]
        level = f", {upkeep_of(self.encounter.game).unit.name} {at}" if self.levels else ""
        strength = f" at {value}%" if self.sought == "strength" else ""
        return f"{'' if self.instead_of else f'{count} × '}{name}{level}{strength}"

    def words(self, value: int, result: ForecastResult) -> str:
        return f"{self.title(value)}: the party wins {percent(result.wins)}, {result.difficulty}"

    def shortfall(self, curve: Curve) -> str:
        """Say why no value makes the fight as hard as is wanted, or return "" if one does."""
        if any(result.difficulty == self.wanted for result in curve.values()):
            return ""
        unit = upkeep_of(self.encounter.game).unit.name
        what = unit if self.sought == "level" else self.sought
        easier = [at for at, result in curve.items() if _is_easier(result, self.wanted)]
        harder = [at for at in curve if at > max(easier, default=-1)]
        nearest = [pick(among) for pick, among in ((max, easier), (min, harder)) if among]
        ends = [f"{self.title(at)} is {curve[at].difficulty}" for at in nearest]
        why = ", and ".join(ends) if ends[1:] else f"even {ends[0]}"
        return f"No {what} makes it {self.wanted}: {why}."

    def _fixed(self, value: int) -> tuple[int, int]:
        """Return the number of foes and their level."""
        count = value if self.sought == "number" else self.count
        return count, value if self.sought == "level" else self.level


def search(
    workers: WorkerPool,
    simulation_at: Callable[[int], Simulation],
    values: Sequence[int],
    wanted: str,
    seed: int,
) -> Generator[Curve, None, None]:
    """Yield the curve as it grows. Later values must be harder, so that halving finds the aim."""
    curve: Curve = {}

    def measure(place: int) -> Generator[Curve, None, None]:
        if not 0 <= place < len(values) or values[place] in curve:
            return
        simulation = simulation_at(values[place])
        for fights in (MIN_FIGHTS, FIGHTS):  # a few are enough for a point that is far off
            for result in workers.play(simulation, fights, seed):  # noqa: B007
                yield curve
            if _is_far_off(result, wanted):
                break
        curve[values[place]] = result
        yield curve

    # From the easy end in doubling steps, as large fights are slow, and then by halves.
    low, high, step = -1, len(values), 1
    while high - low > 1:
        place = min(low + step, (low + high) // 2)
        yield from measure(place)
        if _is_easier(curve[values[place]], wanted):
            low, step = place, step * 2
        else:
            high = place
    for place in range(low - NEIGHBOURS + 1, high + NEIGHBOURS):
        yield from measure(place)


def best(curve: Curve, wanted: str) -> int:
    """Return the value nearest to the aim, by its word and then by the chance to win.

    A tie goes to the one nearest to the crossing.
    """

    def distance(at: int) -> tuple[int, float, int]:
        result = curve[at]
        crossing = -at if _is_easier(result, wanted) else at
        return abs(_words_harder(result, wanted)), abs(result.wins - WANTED[wanted]), crossing

    return min(curve, key=distance)


def _words_harder(result: ForecastResult, wanted: str) -> int:
    """Return by how many words a fight is harder than is wanted. A stalemate is no win at all."""
    words = [*DIFFICULTIES, "stalemate"]
    return words.index(result.difficulty) - words.index(wanted)


def _is_easier(result: ForecastResult, wanted: str) -> bool:
    return result.wins > WANTED[wanted] and _words_harder(result, wanted) <= 0


def _is_far_off(result: ForecastResult, wanted: str) -> bool:
    (low, high), aim = result.interval, WANTED[wanted]
    is_far = result.wins in (0, 1) or abs(result.wins - aim) > 0.3
    return is_far and not low < aim < high and result.difficulty != wanted
