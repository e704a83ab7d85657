"""What a character does with its actions."""

from collections.abc import Callable, Iterator
from functools import partial

from arpdesk.engine.rules import Aim, Move, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.content import DamageType
from arpdesk.systems.arcanis.play import hitting
from arpdesk.systems.arcanis.play.hitting import Battle, Unit
from arpdesk.toolkit.pool_combat import Deed

Do = Callable[[Table, Plan[Unit]], object]
WEAPON = "weapon"


def actions_left(actor: Unit) -> int:
    return max(0, actor.stat("actions") - sum(actor.done.values()))


def type_of(plan: Plan[Unit]) -> str:
    return "" if (type := plan.how.get("with", WEAPON)) == WEAPON else type


def damage_types(fight: Battle, actor: Unit) -> list[str]:
    declared = (
        t
        for f in fight.combatants
        for t in (*f.stats.character.resists, *f.stats.character.vulnerable)
    )
    named = [kind.name for kind in actor.stats.character.entries(DamageType)]
    return list(dict.fromkeys(name.lower() for name in (WEAPON, *named, *declared)))


def spend(payer: str, cost: int | None, do: Do, table: Table, plan: Plan[Unit]) -> None:
    """The payer is one of a crew, if any. With no cost, one action and those joined to it."""
    plan.actor.done[payer] = plan.actor.done.get(payer, 0) + (cost or 1 + plan.boost)
    do(table, plan)


def attacking(fight: Battle, payer: str, move: Move) -> Deed:
    def attack(table: Table, plan: Plan[Unit]) -> None:
        hitting.attack(fight, table, plan.actor, plan.targets[0], 1 + plan.boost, type_of(plan))

    return Deed(move, partial(spend, payer, None, attack))


def defend(defence: str, amount: int, table: Table, plan: Plan[Unit]) -> None:
    """It does not add to another of its kind."""
    [guarded] = plan.targets
    guarded.statuses[defence], guarded.givers[defence] = amount, plan.actor.id
    table.note(lambda: f"{guarded.name}: {defence} {amount}")


def deeds(fight: Battle, actor: Unit) -> Iterator[Deed]:
    who, left = actor.stats.character, actions_left(actor)
    spent = "" if left else f"{actor.name} has no action left."

    def deed(name: str, note: str, aim: Aim, do: Do, barred: str = "") -> Deed:
        move = Move(name, name, "1 action", note, aim, barred=spent or barred)
        move = move._replace(usually_self=name.startswith("Shield"))
        return Deed(move, partial(spend, "", 1, do))

    def defence(name: str, amount: int, note: str, aim: Aim) -> Deed:
        return deed(name, note, aim, partial(defend, name, amount))

    move = Move("attack", "Attack", "1 action", f"{rules.DAMAGE} damage an action", "enemy")
    asks = {"with": damage_types(fight, actor)} if who.can_cast else {}
    yield attacking(fight, "", move._replace(max_boost=max(0, left - 1), barred=spent, asks=asks))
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


def _heal(table: Table, plan: Plan[Unit]) -> None:
    heal(table, plan.targets[0], rules.HEALING)


def _bandage(_table: Table, plan: Plan[Unit]) -> None:
    plan.targets[0].statuses[hitting.BANDAGED] = 0


def heal(table: Table, target: Unit, amount: int) -> None:
    if target.left["hp"] < rules.LOWEST_HP:
        table.note(lambda: f"{target.name} is past healing", target)
    else:
        target.change(table, "hp", amount)
