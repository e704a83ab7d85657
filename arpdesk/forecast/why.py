"""Why a forecast came out as it did: who dealt and took the damage, and what was never used."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from arpdesk.core.roster.thing_names import with_count
from arpdesk.engine.fight import SIDES, AnyCombatant, Side
from arpdesk.engine.joining import make_combatant
from arpdesk.forecast.result import ForecastResult, Namesakes
from arpdesk.forecast.simulation import Simulation
from arpdesk.forecast.tally import namesakes_of


class Sample(NamedTuple):
    """A fight that is worth reading, and the share of all fights that go no worse than it."""

    title: str
    share: float
    text: str


SAMPLES = {
    "typical": Sample("A typical fight", 0.5, "Half of the fights go as badly as this, or worse."),
    "bad": Sample("A bad fight", 0.95, "One fight in twenty goes as badly as this, or worse."),
}


class Part(NamedTuple):
    """The part that some namesakes play together in an average fight."""

    name: str
    side: Side
    dealt: float
    taken: float
    uses: dict[str, float]  # how often, by the name of each action, the most used first
    never_used: list[str]

    @property
    def lines(self) -> list[str]:
        """A sentence on what they use, and one on what they never do, if there is anything."""
        uses = (f"{name} {n:.1f}" if n > 0.05 else f"{name} <0.1" for name, n in self.uses.items())
        lists = {"Uses": ", ".join(uses), "Never used": ", ".join(self.never_used)}
        return [f"{label}: {names}" for label, names in lists.items() if names]


def parts(simulation: Simulation, result: ForecastResult) -> list[Part]:
    """Return everyone's part, side by side, with those who deal the most first."""
    everyone, fights = list(_everyone(simulation)), result.fights
    counts = Counter(map(namesakes_of, everyone))
    known: dict[Namesakes, list[str]] = {key: [] for key in (*counts, *result.taken, *result.dealt)}
    for who in everyone:
        known[namesakes_of(who)] += simulation.rules.repertoire(simulation.fight, who)

    def part(key: Namesakes) -> Part:
        used = sorted((-n, name) for (who, name), n in result.uses.items() if who == key)
        uses = {name: -n / fights for n, name in used}
        unused = [name for name in dict.fromkeys(known[key]) if name not in uses]
        damage = result.dealt[key] / fights, result.taken[key] / fights
        return Part(with_count(key[1], counts[key] or 1), key[0], *damage, uses, unused)

    return sorted(map(part, known), key=lambda p: (SIDES.index(p.side), -p.dealt, p.name))


def lingering(result: ForecastResult) -> str:
    """Say how much of a fight's damage is nobody's blow, if any is."""
    amount = (result.taken.total() - result.dealt.total()) / result.fights
    return f"Poison, bleeding and the like deal another {amount:,.0f}." if amount >= 0.5 else ""


def _everyone(simulation: Simulation) -> Iterator[AnyCombatant]:
    """Yield those who fight from the start, and then those who are to come in waves."""
    for side in SIDES:
        yield from simulation.side(side)
    for member in (each for wave in simulation.fight.waves_to_come for each in wave.members):
        who = make_combatant(simulation.rules, simulation.fight, member.source_key, 0)
        who.side = member.side
        yield who
