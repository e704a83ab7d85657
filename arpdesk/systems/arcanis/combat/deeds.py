"""What a character does with its actions."""

from collections.abc import Callable, Iterator
from functools import partial

from arpdesk.core.combat.rules import Aim, Move, Plan
from arpdesk.core.combat.skirmish import Deed
from arpdesk.core.combat.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.combat import hitting
from arpdesk.systems.arcanis.combat.hitting import Battle, Combatant
from arpdesk.systems.arcanis.content import DamageType

Do = Callable[[Table, Plan[Combatant]], object]
WEAPON = "weapon"


def actions_left(actor: Combatant) -> int:
    return max(0, actor.stat("actions") - sum(actor.done.values()))


def type_of(plan: Plan[Combatant]) -> str:
    return "" if (type := plan.how.get("with", WEAPON)) == WEAPON else type


def damage_types(fight: Battle, actor: Combatant) -> list[str]:
    declared = (
        t for f in fight.fighters for t in (*f.kit.character.resists, *f.kit.character.vulnerable)
    )
    named = [kind.name for kind in actor.kit.character.entries(DamageType)]
    return list(dict.fromkeys(name.lower() for name in (WEAPON, *named, *declared)))


def spend(payer: str, cost: int | None, do: Do, table: Table, plan: Plan[Combatant]) -> None:
    """The payer is one of a crew, if any. With no cost, one action and those joined to it."""
    plan.actor.done[payer] = plan.actor.done.get(payer, 0) + (cost or 1 + plan.boost)
    do(table, plan)


def attacking(fight: Battle, payer: str, move: Move) -> Deed:
    def attack(table: Table, plan: Plan[Combatant]) -> None:
        hitting.attack(fight, table, plan.actor, plan.targets[0], 1 + plan.boost, type_of(plan))

    return Deed(move, partial(spend, payer, None, attack))


def defend(defence: str, amount: int, table: Table, plan: Plan[Combatant]) -> None:
    """It does not add to another of its kind."""
    [guarded] = plan.targets
    guarded.statuses[defence], guarded.givers[defence] = amount, plan.actor.id
    table.note(lambda: f"{guarded.name}: {defence} {amount}")


def deeds(fight: Battle, actor: Combatant) -> Iterator[Deed]:
    who, left = actor.kit.character, actions_left(actor)
    spent = "" if left else f"{actor.name} has no action left."

    def deed(name: str, note: str, aim: Aim, do: Do, barred: str = "") -> Deed:
        move = Move(name, name, "1 action", note, aim, barred=spent or barred)
        move = move._replace(usually_self=name.startswith("Shield"))
        return Deed(move, partial(spend, "", 1, do))

    def defence(name: str, amount: int, note: str, aim: Aim) -> Deed:
        return deed(name, note, aim, partial(defend, name, amount))

    move = Move("attack", "Attack", "1 action", f"{rules.DAMAGE} damage an action", "enemy")
    asks = {"with": damage_types(fight, actor)} if who.can_cast else {}
    yield attacking(fight, "", move._replace(most_boost=max(0, left - 1), barred=spent, asks=asks))
    if who.healer:
        in_duel = "There is no healing in a duel." * (fight.opening == "duel")
        yield deed("Heal", f"{rules.HEALING} HP", "ally", _heal, in_duel)
    if who.shield:
        yield defence(hitting.SHIELD, rules.SHIELD, f"AC +{rules.SHIELD}", "ally")
    if who.can_cast:
        yield defence(hitting.WARD, rules.WARD, f"stops {rules.WARD}", "ally")
    if who.can_block:
        yield defence(hitting.BLOCK, rules.BLOCK, f"AC +{rules.BLOCK}", "self")
    yield deed("Bandage", "keeps HP from falling below −10", "ally", _bandage)


def _heal(table: Table, plan: Plan[Combatant]) -> None:
    heal(table, plan.targets[0], rules.HEALING)


def _bandage(_table: Table, plan: Plan[Combatant]) -> None:
    plan.targets[0].statuses[hitting.BANDAGED] = 0


def heal(table: Table, target: Combatant, amount: int) -> None:
    if target.left["hp"] < rules.LOWEST_HP:
        table.note(lambda: f"{target.name} is past healing", target)
    else:
        target.change(table, "hp", amount)
