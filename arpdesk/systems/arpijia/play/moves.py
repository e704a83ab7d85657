"""Everything that a creature can do on its turn: what its button says, and what it does."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.core.text import signed
from arpdesk.engine.rules import Aim, Move, Plan, aimed, check
from arpdesk.engine.table import Choice, Question, Table
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.play import abilities, conditions, rolls
from arpdesk.systems.arpijia.play.attack import attack
from arpdesk.systems.arpijia.play.creature import Battle, Creature, Held
from arpdesk.systems.arpijia.play.hitting import Cause, to_hit, total_of
from arpdesk.systems.arpijia.play.resolving import resolve
from arpdesk.systems.arpijia.play.stats import Technique

MOVE = "move"
DRAW_AP = 1


class Deed(NamedTuple):
    """A move that is no ability."""

    id: str
    name: str
    ap: int
    note: str
    do: Callable[[Battle, Table, Creature, Sequence[Creature], int], None]
    aim: Aim = "self"


def moves_of(fight: Battle, actor: Creature) -> list[Move]:
    techniques = [_button(fight, actor, technique) for technique in actor.stats.techniques.values()]
    deeds = [
        Move(
            deed.id,
            deed.name,
            f"{deed.ap} AP",
            deed.note,
            deed.aim,
            max_boost=max(0, actor.ap - deed.ap) if deed.id == MOVE else None,
            barred=abilities.unable(fight, actor, deed.ap),
            is_routine=False,
            usually_self=deed.aim == "ally",
        )
        for deed in _deeds(actor)
    ]
    return [*techniques, *deeds]


def instants_of(fight: Battle, actor: Creature) -> list[Move]:
    usable = (t for t in actor.stats.instants if abilities.is_possible(fight, actor, t))
    return [_button(fight, actor, technique) for technique in usable]


def use(fight: Battle, table: Table, plan: Plan[Creature]) -> None:
    actor, move, targets, extra_ap, _, overruled = plan
    if technique := actor.stats.techniques.get(move):
        extra_ap *= technique.is_attack
        if not targets and technique.ability.use == "instant":
            targets = abilities.aim(fight, table, actor, technique, ())
        targets = aimed(actor, technique.ability.target, targets)
        if objection := abilities.barred(fight, actor, technique, extra_ap):
            check(table, objection, overruled)
        if technique.is_attack:
            attack(fight, table, actor, technique, targets, extra_ap)
        else:
            abilities.use_ability(fight, table, actor, technique, targets)
    else:
        _do(fight, table, plan)


def _do(fight: Battle, table: Table, plan: Plan[Creature]) -> None:
    actor = plan.actor
    if not (deed := next((deed for deed in _deeds(actor) if deed.id == plan.move), None)):
        raise Refusal(f"{actor.name} cannot do that.")
    extra_ap, targets = plan.boost * (deed.id == MOVE), aimed(actor, deed.aim, plan.targets)
    check(table, abilities.unable(fight, actor, deed.ap + extra_ap), plan.overruled)
    stack = f" + {extra_ap} stacked" if extra_ap else ""
    table.head(lambda: f"{actor.name}: {deed.name} · {deed.ap} AP{stack}", actor, *targets)
    actor.ap = max(0, actor.ap - deed.ap - extra_ap)
    deed.do(fight, table, actor, targets, extra_ap)


def _button(fight: Battle, actor: Creature, technique: Technique) -> Move:
    ability, price = technique.ability, abilities.price(actor, technique)
    text = actor.stats.words(ability)
    notes = ["Instant" if ability.use == "instant" else "", text]
    if technique.is_attack:
        notes = [
            f"{signed(total_of(to_hit(actor, technique, None, 0)))} to hit",
            "cost doubled" if price != technique.ap else "",
            technique.weapon.name if technique.weapon and len(actor.in_hand) > 1 else "",
            "several" if ability.target == "enemies" else "",
        ]
    text += f" Once a {ability.limit}." if ability.limit else ""
    return Move(
        technique.id,
        ability.name,
        f"{price} AP" + (f" + {ability.willpower} W" if ability.willpower else ""),
        " · ".join(filter(None, notes)),
        ability.target,
        text + (" (Starter content.)" if ability.origin == "starter" else ""),
        max_boost=max(0, actor.ap - price) if technique.is_attack else None,
        barred=abilities.barred(fight, actor, technique),
        is_routine=technique.is_attack,
    )


def _deeds(actor: Creature) -> Iterator[Deed]:
    stats, feet = actor.stats, max(0, actor.stat("movement"))
    yield Deed(MOVE, "Move", rules.doubled_cost(1, actor.moves), f"{feet} ft", _move)
    for held in actor.conditions:
        if (condition := held.condition).escape:
            id = f"escape {condition.id}"
            yield Deed(
                id, condition.escape, condition.escape_ap, condition.name, partial(_escape, held)
            )
    for id, (item, count) in stats.items.items():
        if left := count - actor.consumed.get(id, 0):
            yield Deed(f"use {id}", item.name, 0, f"{left} carried", partial(_use_up, id), "ally")
    for id, weapon in stats.weapons.items():
        if id in actor.in_hand:
            yield Deed(f"drop {id}", f"Drop {weapon.name}", 0, "in hand", partial(_drop, id))
        else:
            yield Deed(
                f"draw {id}",
                f"Draw {weapon.name}",
                DRAW_AP,
                stats.words(weapon),
                partial(_draw, id),
            )
    yield Deed("duel", "Duel", 0, "any two attributes", _duel, "enemy")


def _move(_fight: Battle, table: Table, actor: Creature, _: object, extra_ap: int) -> None:
    actor.moves += 1
    feet = max(0, actor.stat("movement"))
    stacked = f", stacked to {rules.stack_feet(feet, extra_ap)} ft" if extra_ap else ""
    table.note(lambda: f"{feet} ft{stacked}")


def _escape(held: Held, _fight: Battle, table: Table, actor: Creature, *_: object) -> None:
    conditions.end(table, actor, lambda other: other.condition.id == held.condition.id)


def _use_up(
    id: str, fight: Battle, table: Table, actor: Creature, targets: Sequence[Creature], _: int
) -> None:
    item, _count = actor.stats.items[id]
    actor.consumed[id] = actor.consumed.get(id, 0) + 1
    table.note(lambda: f"For the GM: {item.gm}" if item.gm else "")
    resolve(fight, table, Cause.of(item.name, actor), item.effects, targets[0])


def _hold(actor: Creature, in_hand: Sequence[str]) -> None:
    actor.in_hand = tuple(in_hand)
    actor.stats = actor.stats.holding(actor.in_hand)
    actor.set_ap(actor.ap)


def _drop(id: str, _fight: Battle, _table: Table, actor: Creature, *_: object) -> None:
    _hold(actor, [other for other in actor.in_hand if other != id])


def _draw(id: str, _fight: Battle, table: Table, actor: Creature, *_: object) -> None:
    """Whatever there is no hand left for is dropped, which is free."""
    weapons, held = actor.stats.weapons, [*actor.in_hand, id]
    hands = 2 - ("shield" in actor.body.armor)
    dropped = []
    while len(held) > 1 and sum(weapons[each].hands for each in held) > hands:
        dropped.append(weapons[held.pop(0)].name)
    table.note(lambda: f"Drops {', '.join(dropped)}" if dropped else "")
    _hold(actor, held)


def _duel(
    _fight: Battle, table: Table, actor: Creature, targets: Sequence[Creature], _: int
) -> None:
    def attribute_of(who: Creature) -> str:
        ids = [id for id in who.stats.sheet.attributes if id not in rules.NOT_FOR_DUELS]
        choices = [Choice(id, f"{who.stats.words.name(id)} {signed(who.stat(id))}") for id in ids]
        return str(
            table.choose(who, "duel", lambda: Question(f"What does {who.name} add?", "", choices))
        )

    rolls.duel(table, actor, attribute_of(actor), targets[0], attribute_of(targets[0]))
