"""An Arcanis combatant, and an attack on it. The attacker rolls nothing."""

from dataclasses import dataclass, field
from typing import TypeAlias

from arpdesk.core.sheet import Source, Value
from arpdesk.engine.fight import Fight
from arpdesk.engine.rules import Odds
from arpdesk.engine.table import Question, Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.derive import state_of
from arpdesk.toolkit.pool_combat import PoolCombatant

SHIELD, BLOCK, EVASIVE = "Shield", "Block", "Evasive"  # these add to AC
WARD, SHROUD = "Shield spell", "Shroud"  # these stop damage
BANDAGED = "Bandaged"


@dataclass(slots=True, kw_only=True)
class Unit(PoolCombatant):
    givers: dict[str, str] = field(default_factory=dict)  # of defences, which end at their turn
    evades_in: int = 0  # the round of its evasive action
    shroud_ready: int = 0

    @property
    def is_ship(self) -> bool:
        return bool(self.stats.character.hull)

    @property
    def state(self) -> str:
        return state_of(self.left["hp"], self.is_ship)


Battle: TypeAlias = Fight[Unit]


def armor_class(target: Unit) -> Value:
    """A block is never added to a shield."""
    ac = Value("", [Source("AC", target.stat("ac"))])
    for defence in (SHIELD if SHIELD in target.statuses else BLOCK, EVASIVE):
        ac.add(defence, target.statuses.get(defence, 0))
    return ac


def resisted(target: Unit, amount: int, type: str) -> Value:
    """Once for each attack. Of armor's resistance and a declared one, the higher counts."""
    who, damage = target.stats.character, Value("", [Source(type or "damage", amount)])
    by_armor = who.its_armor.resists if who.its_armor else {}
    resistances = {**by_armor, **dict.fromkeys(who.resists, rules.RESISTANCE)}
    damage.add(
        "resisted", -max((n for t, n in resistances.items() if rules.same_type(t, type)), default=0)
    )
    damage.add(
        "vulnerable", rules.RESISTANCE * any(rules.same_type(t, type) for t in who.vulnerable)
    )
    damage.add("as damage stops at 0", max(0, -damage.value))
    return damage


def lowest_hp(target: Unit, lethal: bool) -> int:
    if target.is_ship:
        return 0
    return rules.LETHAL_FLOOR if lethal and BANDAGED not in target.statuses else rules.LOWEST_HP


def odds(target: Unit, actions: int, type: str, lethal: bool) -> Odds:
    warded = sum(target.statuses.get(ward, 0) for ward in (WARD, SHROUD))
    damage = resisted(target, rules.DAMAGE * actions, type).value - warded
    loss = max(0, min(damage, target.left["hp"] - lowest_hp(target, lethal)))
    return Odds.of([(loss, rules.chance_to_be_hit(armor_class(target).value))])


def is_lethal(fight: Battle) -> bool:
    return bool(fight.options.lethal) and fight.opening != "sparring"


def attack(
    fight: Battle, table: Table, attacker: Unit, target: Unit, actions: int, type: str
) -> None:
    def question() -> Question:
        return Question(
            f"{target.name} rolls to defend", f"Hit on {20 - armor_class(target).value} or less."
        )

    face, ac = table.die(target, "defence", 20, question), armor_class(target)
    hit = rules.is_hit(face, ac.value)
    roll, outcome = f"{target.name} rolls {face}", "hit" if hit else "missed"
    table.note(
        lambda: f"{roll} with {ac.explanation}, hit on {20 - ac.value} or less: {outcome}",
        target,
        public=lambda: f"{roll}: {outcome}",
    )
    if hit:
        table.hit(attacker, target)
        land(fight, table, target, rules.DAMAGE * actions, type)


def land(fight: Battle, table: Table, target: Unit, amount: int, type: str) -> None:
    damage, state = resisted(target, amount, type), target.state
    for ward in (WARD, SHROUD):
        if stopped := min(damage.value, target.statuses.get(ward, 0)):
            damage.add(ward, -stopped)
            target.statuses[ward] -= stopped
            if not target.statuses[ward]:
                del target.statuses[ward]
    table.note(
        lambda: damage.explanation + f" = {damage.text}" * (len(damage.sources) > 1),
        target,
        public=lambda: damage.terms()[0],
    )
    target.change(table, "hp", -damage.value, lowest_hp(target, is_lethal(fight)))
    table.note(lambda: f"{target.name}: {target.state}" * (target.state != state), target)
