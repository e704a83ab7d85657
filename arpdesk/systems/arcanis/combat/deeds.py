"""What a character does with its actions, and an airship with its crew's."""

from collections.abc import Callable, Iterator, Sequence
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


def deeds(fight: Battle, actor: Combatant) -> Iterator[Deed]:
    return _ships(fight, actor) if actor.is_ship else _characters(fight, actor)


def _types(fight: Battle, actor: Combatant) -> list[str]:
    declared = (
        t for f in fight.fighters for t in (*f.kit.character.resists, *f.kit.character.vulnerable)
    )
    named = [kind.name for kind in actor.kit.character.entries(DamageType)]
    return list(dict.fromkeys(name.lower() for name in (WEAPON, *named, *declared)))


def _spending(payer: str, cost: int | None, do: Do, table: Table, plan: Plan[Combatant]) -> None:
    """With no cost, one action and those joined to it."""
    plan.actor.done[payer] = plan.actor.done.get(payer, 0) + (cost or 1 + plan.boost)
    do(table, plan)


def _attack(fight: Battle, table: Table, plan: Plan[Combatant]) -> None:
    hitting.attack(fight, table, plan.targets[0], 1 + plan.boost, type_of(plan))


def _defend(defence: str, amount: int, table: Table, plan: Plan[Combatant]) -> None:
    """It does not add to another of its kind."""
    [guarded] = plan.targets
    guarded.statuses[defence], guarded.givers[defence] = amount, plan.actor.id
    table.note(lambda: f"{guarded.name}: {defence} {amount}")


def _characters(fight: Battle, actor: Combatant) -> Iterator[Deed]:
    who, left = actor.kit.character, actions_left(actor)
    spent = "" if left else f"{actor.name} has no action left."

    def deed(name: str, note: str, aim: Aim, do: Do, barred: str = "") -> Deed:
        move = Move(
            name,
            name,
            "1 action",
            note,
            aim,
            barred=spent or barred,
            usually_self=name.startswith("Shield"),
        )
        return Deed(move, partial(_spending, "", 1, do))

    asks = {"with": _types(fight, actor)} if who.can_cast else {}
    attack = Move(
        "attack",
        "Attack",
        "1 action",
        f"{rules.DAMAGE} damage an action",
        "enemy",
        "",
        max(0, left - 1),
        spent,
        asks=asks,
    )
    yield Deed(attack, partial(_spending, "", None, partial(_attack, fight)))
    if who.healer:
        in_duel = "There is no healing in a duel." * (fight.opening == "duel")
        yield deed(
            "Heal",
            f"{rules.HEALING} HP",
            "ally",
            lambda t, p: heal(t, p.targets[0], rules.HEALING),
            in_duel,
        )
    if who.shield:
        yield deed(
            "Shield", f"AC +{rules.SHIELD}", "ally", partial(_defend, hitting.SHIELD, rules.SHIELD)
        )
    if who.can_cast:
        yield deed(
            "Shield spell",
            f"stops {rules.WARD}",
            "ally",
            partial(_defend, hitting.WARD, rules.WARD),
        )
    if not who.shield and not who.can_cast:
        yield deed(
            "Block", f"AC +{rules.BLOCK}", "self", partial(_defend, hitting.BLOCK, rules.BLOCK)
        )
    yield deed(
        "Bandage",
        "keeps HP from falling below −10",
        "ally",
        lambda _, p: p.targets[0].statuses.update({hitting.BANDAGED: 0}),
    )


def heal(table: Table, target: Combatant, amount: int) -> None:
    if target.left["hp"] < rules.LOWEST_HP:
        table.note(lambda: f"{target.name} is past healing", target)
    else:
        target.change(table, "hp", amount)


def _ships(fight: Battle, ship: Combatant) -> Iterator[Deed]:
    hands = ship.kit.character.crew
    names = [hand.name for hand in hands]
    crew = {h.name + f" {n}" * (names.count(h.name) > 1): h for n, h in enumerate(hands, 1)}

    def whole_turn(name: str, note: str, seats: Sequence[str], do: Do, barred: str = "") -> Deed:
        """It takes all of one crew member's actions."""
        idle = [id for id, hand in crew.items() if hand.seat in seats and id not in ship.done]

        def spend(table: Table, plan: Plan[Combatant]) -> None:
            id = plan.how.get("by") or next(iter(idle), "")
            table.note(lambda: f"By {id}: {note}")
            _spending(id, crew[id].actions if id in crew else 1, do, table, plan)

        nobody = "Nobody who could do it has a whole turn left." * (not idle)
        return Deed(
            Move(
                name,
                name,
                "a turn",
                note,
                barred=barred or nobody,
                asks={"by": idle} if idle else {},
            ),
            spend,
        )

    for id, hand in crew.items():
        if (left := hand.actions - ship.done.get(id, 0)) > 0:
            move = Move(
                f"attack {id}",
                f"{hand.name} attacks",
                "1 action",
                f"{left} left",
                "enemy",
                "",
                left - 1,
            )
            move = move._replace(asks={"with": _types(fight, ship)})
            yield Deed(move, partial(_spending, id, None, partial(_attack, fight)))
    yield whole_turn(
        "Repair",
        f"{rules.REPAIR} HP",
        ("crew", "pilot", "captain"),
        lambda t, _: ship.change(t, "hp", rules.REPAIR),
    )
    again = "One evasive action counts each round." * (ship.evades_in > fight.round)
    yield whole_turn(
        "Evasive action",
        f"AC +{ship.kit.character.its_hull.evasive} next round",
        ("pilot", "captain"),
        partial(_evade, fight),
        again,
    )
    waiting = f"It is ready in round {ship.shroud_ready}." * (ship.shroud_ready > fight.round)
    yield whole_turn(
        "Shroud", f"stops {rules.SHROUD} in all", ("captain",), partial(_shroud, fight), waiting
    )


def _evade(fight: Battle, _table: Table, plan: Plan[Combatant]) -> None:
    plan.actor.evades_in = fight.round + 1


def _shroud(fight: Battle, table: Table, plan: Plan[Combatant]) -> None:
    plan.actor.shroud_ready = fight.round + rules.SHROUD_ROUNDS
    _defend(hitting.SHROUD, rules.SHROUD, table, plan)
