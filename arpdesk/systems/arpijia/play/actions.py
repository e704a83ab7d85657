"""Everything that a creature can do on its turn: what its card says, and what it does."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from arpdesk.core.text import signed
from arpdesk.engine.actions import Action, Aim, Plan
from arpdesk.engine.prompts import Choice, PlainPrompt, Question
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.play import abilities, conditions, rolls
from arpdesk.systems.arpijia.play.attack import attack
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.events import damage_words
from arpdesk.systems.arpijia.play.hitting import Cause, stacked_harms, to_hit, total_of
from arpdesk.systems.arpijia.play.resolving import resolve
from arpdesk.systems.arpijia.play.stats import Technique

MOVE, DUEL = "move", "duel"
GEAR_ACTIONS = ("use", "draw", "drop")  # the first words of their ids
DRAW_AP = 1
Perform = Callable[[Table, Plan[Creature]], None]


def technique_action(
    fight: ArpijiaFight, actor: Creature, technique: Technique
) -> Action[Creature]:
    ability, price = technique.ability, abilities.price(actor, technique)
    if (text := actor.stats.card_texts.get(technique.id)) is None:
        text = actor.stats.card_texts[technique.id] = actor.stats.words(ability)
    notes = ["Instant" if ability.use == "instant" else "", text]
    if technique.is_attack:
        notes = [
            f"{signed(total_of(to_hit(actor, technique, None, 0)))} to hit",
            damage_words(actor, stacked_harms(actor, technique, None, 0)),
            technique.weapon.name if technique.weapon and len(actor.in_hand) > 1 else "",
            "several" if ability.target == "enemies" else "",
        ]
    text += f" Once a {ability.limit}." if ability.limit else ""
    return Action(
        technique.id,
        ability.name,
        f"{'doubled: ' if price != technique.ap else ''}{price} AP"
        + (f" + {ability.willpower} W" if ability.willpower else ""),
        " · ".join(filter(None, notes)),
        ability.target,
        text + (" (Starter content.)" if ability.origin == "starter" else ""),
        perform=partial(use_technique, fight),
        max_boost=max(0, actor.ap - price) if technique.is_attack else None,
        barred=abilities.barred(fight, actor, technique),
        is_routine=technique.is_attack,
        picks_targets=ability.use == "instant",
    )


def use_technique(fight: ArpijiaFight, table: Table, plan: Plan[Creature]) -> None:
    actor, technique = plan.actor, plan.actor.stats.techniques[plan.action]
    if technique.is_attack:
        attack(fight, table, actor, technique, plan.targets, plan.boost, plan.circumstances)
    else:
        targets = plan.targets or abilities.pick_targets(fight, table, actor, technique)
        abilities.use_ability(fight, table, actor, technique, targets)


def other_actions(fight: ArpijiaFight, actor: Creature) -> Iterator[Action[Creature]]:
    """Yield the actions that are no ability: moving, escaping, items, weapons and duels."""

    def action(
        id: str, name: str, ap: int, note: str, do: Perform, aim: Aim = "self"
    ) -> Action[Creature]:
        return Action(
            id,
            name,
            f"{ap} AP",
            note,
            aim,
            perform=partial(_pay_for, name, ap, do),
            max_boost=max(0, actor.ap - ap) if id == MOVE else None,
            barred=abilities.unable(fight, actor, ap),
            is_free_on_a_sheet=not ap and actor.can_act,
            is_routine=False,
            usually_self=aim == "ally",
        )

    stats, feet = actor.stats, max(0, actor.stat("movement"))
    yield action(MOVE, "Move", move_cost(actor), f"{feet} ft", _move)
    for each in (active.condition for active in actor.conditions if active.condition.escape):
        escape = partial(_escape, each.id)
        yield action(f"escape {each.id}", each.escape, each.escape_ap, each.name, escape)
    for id, (item, count) in stats.items.items():
        if left := count - actor.consumed.get(id, 0):
            if (use := f"use {id}") not in stats.card_texts:
                stats.card_texts[use] = stats.words.effects(item.effects, on_self=True)
            note = f"×{left} · {stats.card_texts[use]}"
            yield action(use, item.name, 0, note, partial(_use_up, fight, id), "ally")
    for id, weapon in () if stats.hero.block else stats.weapons.items():
        if id in actor.in_hand:
            yield action(f"drop {id}", f"Drop {weapon.name}", 0, "in hand", partial(_drop, id))
        else:
            draw = partial(_draw, id)
            yield action(f"draw {id}", f"Draw {weapon.name}", DRAW_AP, stats.words(weapon), draw)
    yield action(DUEL, "Duel", 0, "You and a foe each roll an attribute", _duel, "enemy")


def move_cost(actor: Creature) -> int:
    return rules.doubled_cost(1, actor.moves)


def _pay_for(name: str, ap: int, do: Perform, table: Table, plan: Plan[Creature]) -> None:
    actor, extra_ap = plan.actor, plan.boost if plan.action == MOVE else 0
    stack = f" + {extra_ap} stacked" if extra_ap else ""
    table.heading(f"{actor.name}: {name} · {ap} AP{stack}", actor, *plan.targets)
    actor.ap = max(0, actor.ap - ap - extra_ap)
    do(table, plan)


def _move(table: Table, plan: Plan[Creature]) -> None:
    plan.actor.moves += 1
    feet = max(0, plan.actor.stat("movement"))
    stacked = f", stacked to {rules.stack_feet(feet, plan.boost)} ft" if plan.boost else ""
    table.note(f"{feet} ft{stacked}")


def _escape(id: str, table: Table, plan: Plan[Creature]) -> None:
    conditions.end(table, plan.actor, lambda active: active.condition.id == id)


def _use_up(fight: ArpijiaFight, id: str, table: Table, plan: Plan[Creature]) -> None:
    actor, (item, _) = plan.actor, plan.actor.stats.items[id]
    actor.consumed[id] = actor.consumed.get(id, 0) + 1
    table.count_use(actor, item.name)
    table.note(f"For the GM: {item.gm}" if item.gm else "")
    resolve(fight, table, Cause.of(item.name, actor), item.effects, plan.targets[0])


def _hold(actor: Creature, in_hand: Sequence[str]) -> None:
    actor.in_hand = tuple(in_hand)
    actor.set_stats(actor.stats.holding(actor.in_hand))
    actor.keep_within_limits()  # the weapon may have raised one


def _drop(id: str, _table: Table, plan: Plan[Creature]) -> None:
    _hold(plan.actor, [other for other in plan.actor.in_hand if other != id])


def _draw(id: str, table: Table, plan: Plan[Creature]) -> None:
    """Whatever there is no hand left for is dropped, which is free."""
    actor, dropped = plan.actor, []
    weapons, held = actor.stats.weapons, [*actor.in_hand, id]
    hands = 1 if "shield" in actor.body.armor else 2
    while len(held) > 1 and sum(weapons[each].hands for each in held) > hands:
        dropped.append(weapons[held.pop(0)].name)
    table.note(f"Drops {', '.join(dropped)}" if dropped else "")
    _hold(actor, held)


def _duel(table: Table, plan: Plan[Creature]) -> None:
    def attribute_of(who: Creature) -> str:
        ids = [id for id in who.stats.sheet.attributes if id not in rules.NOT_FOR_DUELS]
        choices = [
            Choice(id, f"{who.stats.words.name(id)} {signed(who.attribute(id))}") for id in ids
        ]
        question = Question(f"What does {who.name} add?", "", choices)
        return table.ask(PlainPrompt(who, "duel", "duel", question))

    for defender in plan.targets:
        own, against = (
            attribute_of(plan.actor),
            "" if defender.is_stand_in else attribute_of(defender),
        )
        rolls.duel(table, plan.actor, own, defender, against)
