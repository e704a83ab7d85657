"""What a character does with its actions."""

from collections.abc import Callable, Iterator
from functools import partial

from arpdesk.engine.actions import Action, Aim, Circumstance, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.content import DamageType
from arpdesk.systems.arcanis.play import hitting
from arpdesk.systems.arcanis.play.hitting import BLOCK, SHIELD, SHIELD_SPELL, ArcanisFight, Fighter

Perform = Callable[[Table, Plan[Fighter]], object]
ATTACK, HEAL, BANDAGE, WEAPON = "attack", "heal", "bandage", "weapon"
DUELS = {"duel": "A duel: no healing", "sparring": "Sparring: no healing, never lethal"}


def actions_left(actor: Fighter) -> int:
    return max(0, actor.stat("actions") - sum(actor.done.values()))


def type_of(plan: Plan[Fighter]) -> str:
    """Return the damage type of a planned attack. A weapon's has none."""
    return "" if (type := plan.circumstances.get("with", WEAPON)) == WEAPON else type


def damage_types(fight: ArcanisFight, actor: Fighter) -> dict[str, Circumstance]:
    """Return the choice of a type. Characters store types as words, so the words are the ids."""
    names = [WEAPON, *(kind.name for kind in actor.stats.character.entries(DamageType))]
    for each in fight.combatants:
        names += each.stats.character.resists + each.stats.character.vulnerable
    return {"with": Circumstance("With", {name.lower(): name.capitalize() for name in names})}


def attack(fight: ArcanisFight, by: str, table: Table, plan: Plan[Fighter]) -> None:
    """Make one attack of the joined actions. On a ship, `by` is the crew member who pays."""
    actor, joined = plan.actor, 1 + plan.boost
    actor.done[by] = actor.done.get(by, 0) + joined
    for target in plan.targets:
        if hitting.is_hit(table, target):
            table.hit(actor, target)
            hitting.take_damage(fight, table, target, rules.DAMAGE * joined, type_of(plan))


def defend(defence: str, amount: int, table: Table, plan: Plan[Fighter]) -> None:
    """Give the target a defence, in the place of any other of its kind."""
    [guarded] = plan.targets
    guarded.statuses[defence], guarded.givers[defence] = amount, plan.actor.id
    plan.actor.raised[defence] = guarded.id
    table.note(f"{guarded.name}: {hitting.STATUSES[defence][0]} {amount}")


def heal(table: Table, target: Fighter, amount: int) -> None:
    if target.left["hp"] < rules.LOWEST_HP:
        table.note(f"{target.name} is past healing", target)
    else:
        target.change(table, "hp", amount)


def character_actions(fight: ArcanisFight, actor: Fighter) -> Iterator[Action[Fighter]]:
    """Yield the attack, and whatever else the character's background and gear allow."""
    who, left = actor.stats.character, actions_left(actor)
    spent = "" if left else f"{actor.name} has no action left."

    def action(id: str, name: str, note: str, aim: Aim, do: Perform) -> Action[Fighter]:
        made = Action(id, name, "1 action", note, aim, perform=partial(_pay_for, do), barred=spent)
        made.usually_self = id in (SHIELD, SHIELD_SPELL)
        if id == HEAL and fight.opening in DUELS:
            made.barred = spent or "There is no healing in a duel or in sparring."
        elif id in (SHIELD, SHIELD_SPELL) and id in actor.raised:
            made.barred = spent or f"A {name.lower()} defends one person in a round."
        return made

    def defence(id: str, amount: int, effect: str, aim: Aim) -> Action[Fighter]:
        do = partial(defend, id, amount)
        return action(id, hitting.STATUSES[id][0], f"{effect}{amount}", aim, do)

    note, do = f"{rules.DAMAGE} damage an action", partial(attack, fight, "")
    strike = Action(ATTACK, "Attack", "1 action", note, "enemy", perform=do, barred=spent)
    strike.max_boost = max(0, left - 1)
    strike.circumstances = damage_types(fight, actor) if who.can_cast else {}
    yield strike
    if who.healer:
        yield action(HEAL, "Heal", f"{rules.HEALING} HP", "ally", _heal)
    if who.shield:
        yield defence(SHIELD, rules.SHIELD, "AC +", "ally")
    if who.can_cast:
        yield defence(SHIELD_SPELL, rules.SHIELD_SPELL, "stops ", "ally")
    if who.can_block:
        yield defence(BLOCK, rules.BLOCK, "AC +", "self")
    yield action(BANDAGE, "Bandage", "keeps HP from falling below −10", "ally", _bandage)


def _pay_for(do: Perform, table: Table, plan: Plan[Fighter]) -> None:
    """Spend one of the actor's own actions, and then do the thing."""
    plan.actor.done[""] = plan.actor.done.get("", 0) + 1
    do(table, plan)


def _heal(table: Table, plan: Plan[Fighter]) -> None:
    heal(table, plan.targets[0], rules.HEALING)


def _bandage(_table: Table, plan: Plan[Fighter]) -> None:
    plan.targets[0].statuses[hitting.BANDAGED] = 0
