"""An Arcanis combatant, and an attack on it. The attacker rolls nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from arpdesk.core.blocks.phases import Phased, phase_line
from arpdesk.core.sheet import Source, Value
from arpdesk.engine.fight import Fight
from arpdesk.engine.odds import Odds
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import ArcanisOptions, Citizen
from arpdesk.systems.arcanis.build.derive import ArcanisSheet, declared, state_of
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
Damage: TypeAlias = Sequence[tuple[int, str]]  # each amount with its type, or "" for a weapon's


@dataclass(slots=True, kw_only=True)
class Fighter(PoolCombatant[Citizen, ArcanisSheet, StatId]):
    """A character or an airship in a fight. A ship counts its actions for each crew member."""

    givers: dict[str, str] = field(default_factory=dict)  # of defences, which end at their turn
    # How many of its own turns must start for a defence to end, if its giver is not in the fight.
    ends_in: dict[str, int] = field(default_factory=dict)
    # The actions with a limit that it has used since its turn began, and since the fight began.
    this_round: dict[str, int] = field(default_factory=dict)
    this_fight: dict[str, int] = field(default_factory=dict)
    evades_in: int = 0  # the round in which its evasive action counts
    shroud_ready: int = 0  # the round in which it can shroud again
    phase: int = 0  # how many of a stat block's phases have begun

    @property
    def stage(self) -> Phased | None:
        """A stat block as its phases have left it."""
        stages = self.stats.sheet.stages
        return stages[min(self.phase, len(stages) - 1)] if stages else None

    def stat(self, id: StatId) -> int:
        if stage := self.stage:
            return stage.block.numbers.get(id, rules.STARTS[id])
        return self.stats.sheet.attributes[id].value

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
    types = declared(who, target.stage)
    if any(rules.same_type(t, type) for t in types["immune"]):
        damage.add("immune", -amount)
        return damage
    by_armor = who.its_armor.resists if who.its_armor else {}
    resistances = [*by_armor.items(), *((t, rules.RESISTANCE) for t in types["resists"])]
    highest = max((n for t, n in resistances if rules.same_type(t, type)), default=0)
    damage.add("resisted", -highest)
    if any(rules.same_type(t, type) for t in types["vulnerable"]):
        damage.add("vulnerable", rules.RESISTANCE)
    damage.add("as damage stops at 0", max(0, -damage.value))
    return damage


def lowest_hp(target: Fighter, lethal: bool) -> int:
    """Return the HP below which damage cannot take the target."""
    if target.stats.sheet.is_ship:
        return 0
    return rules.LETHAL_FLOOR if lethal and BANDAGED not in target.statuses else rules.LOWEST_HP


def in_words(damage: Damage) -> str:
    """Return an attack's damage as a player says it, such as "15 fire damage"."""
    return (" and ".join(f"{n} {type}".strip() for n, type in damage) or "no") + " damage"


def odds(target: Fighter, attack: Damage, lethal: bool) -> Odds:
    """Return the exact odds of one attack."""
    stopped = sum(target.statuses.get(defence, 0) for defence in (SHIELD_SPELL, SHROUD))
    damage = sum(resisted(target, *part).value for part in attack) - stopped
    loss = max(0, min(damage, target.left["hp"] - lowest_hp(target, lethal)))
    return Odds.of([(loss, rules.chance_to_be_hit(armor_class(target).value))])


def is_lethal(fight: ArcanisFight) -> bool:
    return fight.options.lethal and fight.opening != "sparring"


def is_hit(table: Table, target: Fighter) -> bool:
    """Have the target of an attack roll to defend, and return whether it is hit."""
    ac, title = armor_class(target), f"{target.name} rolls to defend"
    needs = f"on {max(0, 20 - ac.value)} or less"
    face = table.roll(PlainRoll(target, "defence", "defence roll", 20, 1, title, f"Hit {needs}."))
    hit, roll = rules.is_hit(face, ac.value), f"{target.name} rolls {face}"
    end = ": hit" if hit else ": missed"
    table.note(f"{roll} with {ac.explanation}, hit {needs}{end}", target, public=roll + end)
    return hit


def after_defences(target: Fighter, amount: int, type: str) -> tuple[Value, dict[str, int]]:
    """Return the damage that would reach HP, and how much each defence would stop."""
    damage, stopped = resisted(target, amount, type), {}
    for defence in (each for each in (SHIELD_SPELL, SHROUD) if each in target.statuses):
        stopped[defence] = min(damage.value, target.statuses[defence])
        damage.add(STATUSES[defence][0], -stopped[defence])
    return damage, stopped


def take_damage(
    fight: ArcanisFight,
    table: Table,
    target: Fighter,
    amount: int,
    type: str,
    dealer: Fighter | None = None,
) -> None:
    """Send damage through resistance, a shield spell and a shroud, and then to HP."""
    (damage, stopped), state = after_defences(target, amount, type), target.state
    for defence, used in stopped.items():
        target.statuses[defence] -= used
        if not target.statuses[defence]:
            del target.statuses[defence]
    total = f" = {damage.text}" if len(damage.sources) > 1 else ""
    if total or target.has_secret_numbers:  # of whom a missing line would tell the players more
        table.note(damage.explanation + total, target, public=damage.terms()[0])
    lost = target.change(table, "hp", -damage.value, lowest_hp(target, is_lethal(fight)))
    table.count_damage(dealer, target, lost)
    if target.state != state:
        table.note(f"{target.name}: {target.state}", target)
    begin_phases(table, target)


def begin_phases(table: Table, who: Fighter) -> None:
    """Begin each phase that a stat block's HP has reached, if it is still up."""
    stages, maximum = who.stats.sheet.stages, who.maximum("hp")
    for phase in stages[0].block.phases_in_order(maximum)[who.phase :] if stages else ():
        if who.state or who.left["hp"] > phase.threshold(maximum):
            return
        who.phase += 1
        table.note(f"{who.name} enters phase {who.phase + 1}", who)
        table.note(phase_line(phase, "HP"), private=True)
        table.note(" · ".join(stages[who.phase].changes), private=True)
        who.change(table, "hp", stages[who.phase].healing)
