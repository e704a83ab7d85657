"""An Arcanis combatant, and an attack on it. The attacker rolls nothing."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from arpdesk.core.sheet import Source, Value
from arpdesk.engine.fight import Fight
from arpdesk.engine.odds import Odds
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import ArcanisOptions, Citizen
from arpdesk.systems.arcanis.build.derive import ArcanisSheet, state_of
from arpdesk.toolkit.pool_combat import PoolCombatant

SHIELD, BLOCK, EVASIVE = "shield", "block", "evasive"
SHIELD_SPELL, SHROUD, BANDAGED = "shield_spell", "shroud", "bandaged"
STATUSES = {
    SHIELD: ("Shield", "Adds to AC."),
    BLOCK: ("Block", "Adds to AC, unless a shield does."),
    EVASIVE: ("Evasive", "Adds to AC."),
    SHIELD_SPELL: ("Shield spell", "Stops damage."),
    SHROUD: ("Shroud", "Stops damage."),
    BANDAGED: ("Bandaged", "HP does not fall below −10."),
}
StatId = Literal["hp", "actions", "ac"]


@dataclass(slots=True, kw_only=True)
class Fighter(PoolCombatant[Citizen, ArcanisSheet, StatId]):
    """A character or an airship in a fight. A ship counts its actions for each crew member."""

    givers: dict[str, str] = field(default_factory=dict)  # of defences, which end at their turn
    raised: dict[str, str] = field(default_factory=dict)  # whom its own defences guard, by kind
    evades_in: int = 0  # the round in which its evasive action counts
    shroud_ready: int = 0  # the round in which it can shroud again

    @property
    def state(self) -> str:
        return state_of(self.left["hp"], self.stats.sheet.is_ship)


ArcanisFight: TypeAlias = Fight[Fighter, ArcanisOptions]


def armor_class(target: Fighter) -> Value:
    """Return the target's present AC. A block is never added to a shield."""
    ac = Value("", [Source("AC", target.stat("ac"))])
    for defence in (SHIELD if SHIELD in target.statuses else BLOCK, EVASIVE):
        ac.add(STATUSES[defence][0], target.statuses.get(defence, 0))
    return ac


def resisted(target: Fighter, amount: int, type: str) -> Value:
    """Return one attack's damage after the target's highest resistance and any vulnerability."""
    who, damage = target.stats.character, Value("", [Source(type or "damage", amount)])
    by_armor = who.its_armor.resists if who.its_armor else {}
    resistances = {**by_armor, **dict.fromkeys(who.resists, rules.RESISTANCE)}
    highest = max((n for t, n in resistances.items() if rules.same_type(t, type)), default=0)
    damage.add("resisted", -highest)
    if any(rules.same_type(t, type) for t in who.vulnerable):
        damage.add("vulnerable", rules.RESISTANCE)
    damage.add("as damage stops at 0", max(0, -damage.value))
    return damage


def lowest_hp(target: Fighter, lethal: bool) -> int:
    """Return the HP below which damage cannot take the target."""
    if target.stats.sheet.is_ship:
        return 0
    return rules.LETHAL_FLOOR if lethal and BANDAGED not in target.statuses else rules.LOWEST_HP


def odds(target: Fighter, actions: int, type: str, lethal: bool) -> Odds:
    """Return the exact odds of one attack of so many joined actions."""
    stopped = sum(target.statuses.get(defence, 0) for defence in (SHIELD_SPELL, SHROUD))
    damage = resisted(target, rules.DAMAGE * actions, type).value - stopped
    loss = max(0, min(damage, target.left["hp"] - lowest_hp(target, lethal)))
    return Odds.of([(loss, rules.chance_to_be_hit(armor_class(target).value))])


def is_lethal(fight: ArcanisFight) -> bool:
    return fight.options.lethal and fight.opening != "sparring"


def is_hit(table: Table, target: Fighter) -> bool:
    """Have the target of an attack roll to defend, and return whether it is hit."""
    ac, title = armor_class(target), f"{target.name} rolls to defend"
    needs = f"on {20 - ac.value} or less"
    face = table.roll(PlainRoll(target, "defence", "defence roll", 20, 1, title, f"Hit {needs}."))
    hit, roll = rules.is_hit(face, ac.value), f"{target.name} rolls {face}"
    end = ": hit" if hit else ": missed"
    table.note(f"{roll} with {ac.explanation}, hit {needs}{end}", target, public=roll + end)
    return hit


def take_damage(fight: ArcanisFight, table: Table, target: Fighter, amount: int, type: str) -> None:
    """Send damage through resistance, a shield spell and a shroud, and then to HP."""
    damage, state = resisted(target, amount, type), target.state
    for defence in (SHIELD_SPELL, SHROUD):
        if stopped := min(damage.value, target.statuses.get(defence, 0)):
            damage.add(STATUSES[defence][0], -stopped)
            target.statuses[defence] -= stopped
            if not target.statuses[defence]:
                del target.statuses[defence]
    total = f" = {damage.text}" if len(damage.sources) > 1 else ""
    table.note(damage.explanation + total, target, public=damage.terms()[0])
    target.change(table, "hp", -damage.value, lowest_hp(target, is_lethal(fight)))
    if target.state != state:
        table.note(f"{target.name}: {target.state}", target)
