"""How damage and healing land."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from arpdesk.core.text import titled
from arpdesk.systems.arpijia.build.character import Life
from arpdesk.systems.arpijia.content.effects import Takes
from arpdesk.systems.arpijia.rules import BODY, DEATH_AT, DRAIN_ORDER, NATURAL, Guard, Slot


class Harm(NamedTuple):
    """An amount of one type of damage."""

    amount: int
    type: str = "physical"
    magical: bool = False

    def meets(self, takes: Takes) -> bool:
        return takes.type in ("all", self.type, "magical" if self.magical else "physical")

    def after(self, multipliers: Iterable[Takes]) -> "Harm":
        """Several multipliers multiply, and the result is rounded down once."""
        amount, divisor = self.amount, 1
        for takes in multipliers:
            if self.meets(takes):
                amount, divisor = amount * takes.percent, divisor * 100
        return Harm(amount // divisor, self.type, self.magical)


Before = tuple[int, dict[Guard, int], int]  # shielding, armor and Health


@dataclass(slots=True, kw_only=True)
class Body:
    """A creature's Health, armor and shielding, and whether it is still up."""

    health: int
    max_health: int
    armor: dict[Guard, int]
    stops_magic: tuple[Slot, ...] = ()
    shielding: int = 0
    life: Life = "up"
    dying_points: int = 0
    rolls_dying: bool = True

    def copy(self) -> "Body":
        return replace(self, armor=dict(self.armor))

    def location_matters(self, harms: Iterable[Harm]) -> bool:
        """Return whether any piece on the body could stop some of it."""
        for amount, _, magical in harms:
            for slot in BODY if amount else ():
                if self.armor.get(slot) and (not magical or slot in self.stops_magic):
                    return True
        return False

    def suffer(self, harms: Iterable[Harm], slots: Sequence[Slot] = DRAIN_ORDER) -> int:
        """Damage goes to shielding, the given pieces in turn, natural armor, and then Health.

        Return how much came off its armor and its Health.
        """
        armor, lost = self.armor, self.health
        guards: Sequence[Guard] = (*slots, NATURAL) if NATURAL in armor else slots
        for left, _, magical in harms:
            if self.shielding:
                left -= (stopped := min(left, self.shielding))
                self.shielding -= stopped
            for slot in guards:
                if (points := armor.get(slot)) and (not magical or slot in self.stops_magic):
                    if left <= points:
                        armor[slot], lost = points - left, lost + left
                        break
                    armor[slot], lost, left = 0, lost + points, left - points
            else:
                self.set_health(self.health - left)
        return lost - self.health

    def losses(self, before: Before) -> Iterator[str]:
        shielding, armor, health = before
        pools = [("shielding", shielding, self.shielding)]
        guards: tuple[Guard, ...] = (*DRAIN_ORDER, NATURAL)
        pools += [(id, armor[id], self.armor[id]) for id in guards if id in armor]
        for pool, was, now in (*pools, ("health", health, self.health)):
            if was != now:
                broken = ", broken" if pool in armor and not now else ""
                yield f"{titled(pool)} {was} → {now}{broken}"

    def set_health(self, health: int) -> None:
        self.health = 0 if health < 0 else health if health < self.max_health else self.max_health
        if self.health:
            self.life, self.dying_points = "up", 0
        elif self.life == "up":
            self.life = "dying" if self.rolls_dying else "out"

    def heal(self, amount: int) -> None:
        if self.life != "dead":
            self.set_health(self.health + amount)

    def set_dying_points(self, points: int) -> None:
        self.health, self.dying_points = 0, min(points, DEATH_AT)
        self.life = "dead" if points >= DEATH_AT else "dying"
