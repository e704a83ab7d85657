"""The figures of each attack. The sheet, the cards, the odds and the dice all read these."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, cast, get_args

from arpdesk.core.blocks.model import BlockAttack
from arpdesk.core.content import distinct
from arpdesk.core.dice import MAX_SIDES
from arpdesk.core.sheet import Source, Value, explain_all
from arpdesk.core.text import signed
from arpdesk.systems.tainted_arena.build.character import Gladiator
from arpdesk.systems.tainted_arena.build.state import Condition
from arpdesk.systems.tainted_arena.content import BARE_HANDS, Ability, Arm, Summon, Weapon
from arpdesk.systems.tainted_arena.rules import LABELS, Edge, Element, damage_name

STRIKING = ("atk", "acc", "hit")
IN_THE_BLOCK = "in the stat block"


class Attack(NamedTuple):
    """One attack: d100 plus `hit` to hit, and then 1d(`atk`) plus `acc` for damage."""

    name: str
    atk: Value
    acc: Value
    hit: Value
    edge: Edge
    element: Element
    origin: str = "homebrew"
    deals_damage: bool = True

    @property
    def die(self) -> int:
        return max(1, min(self.atk.value, MAX_SIDES))

    @property
    def bonus(self) -> int:
        return self.acc.value

    @property
    def dice(self) -> str:
        return f"1d{self.die}{signed(self.bonus)}"

    @property
    def kind(self) -> str:
        return damage_name(self.edge, self.element)

    @property
    def text(self) -> str:
        """The attack as a sheet lists it."""
        damage = f", {self.dice} damage, {self.kind.replace(' ', ', ')}"
        return f"d100{signed(self.hit.value)} to hit{damage if self.deals_damage else ''}"

    @property
    def sources(self) -> str:
        return explain_all(self.atk, self.acc, self.hit)

    def under(self, conditions: Collection[Condition]) -> "Attack":
        """Return the attack as these boosts and statuses change it."""
        if not conditions:
            return self
        atk, acc, hit = (changed_by(conditions, id, getattr(self, id)) for id in STRIKING)
        return self._replace(atk=atk, acc=acc, hit=hit)

    def made_with(self, ability: Ability) -> "Attack":
        """Return the attack of an ability that builds on this one."""
        return self._replace(
            name=ability.name,
            acc=_plus(self.acc, [Source(ability.name, ability.damage or 0)]),
            hit=_plus(self.hit, [Source(ability.name, ability.hit)]),
            element=self.element if ability.element == "none" else ability.element,
            origin=ability.origin,
            deals_damage=ability.damage is not None,
        )


def changed_by(conditions: Iterable[Condition], stat: str, value: Value) -> Value:
    return _plus(value, (Source(each.name, each.amount(stat)) for each in conditions))


def _plus(value: Value, sources: Iterable[Source]) -> Value:
    return Value(value.label, [*value.sources, *(each for each in sources if each.amount)])


def unarmed(who: Gladiator) -> Weapon:
    return who.entry(who.summon, Summon).plain_attack if who.summon else BARE_HANDS


def arms_of(who: Gladiator) -> list[Arm]:
    """Return what it can attack with. Techniques use the first, and anyone can punch."""
    held = distinct(who.arms)
    weapons = [arm for arm in held if isinstance(arm, Weapon)]
    return [*held, unarmed(who)] if weapons else [unarmed(who), *held]


def with_arm(who: Gladiator, stats: Mapping[str, Value], swung: Arm) -> Attack:
    """Return the plain attack with a weapon or a shield, given the stats without any.

    A shield's Atk counts only when it bashes, and then no weapon's does.
    """
    is_weapon = isinstance(swung, Weapon) and swung.id != BARE_HANDS.id
    both = is_weapon and who.options.dual_wield == "both"
    counted = [arm for arm in who.arms if isinstance(arm, Weapon)] if both else [swung]
    atk, acc, hit = (
        _plus(stats[id], (Source(arm.name, getattr(arm, id)) for arm in counted)) for id in STRIKING
    )
    return Attack(swung.name, atk, acc, hit, swung.edge, swung.element, swung.origin)


def from_line(line: BlockAttack) -> Attack:
    """Return the attack that a stat block's line describes."""
    part = next(iter(line.damage), None)
    amounts = (part.die, part.amount, line.hit) if part else (0, 0, line.hit)
    atk, acc, hit = (
        Value(LABELS[id], [Source(IN_THE_BLOCK, n)])
        for id, n in zip(STRIKING, amounts, strict=True)
    )
    words = part.type.split("-") if part else []
    element = cast(Element, next((word for word in words if word in get_args(Element)), "none"))
    edge: Edge = "sharp" if "sharp" in words else "blunt"
    return Attack(line.name, atk, acc, hit, edge, element, deals_damage=bool(part))
