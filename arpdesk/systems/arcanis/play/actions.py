"""What a character does with its actions, besides attacking."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from arpdesk.core.blocks.lines import healing_in
from arpdesk.core.blocks.model import Power
from arpdesk.core.text import counted, fold
from arpdesk.engine.actions import Action, Aim, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.play import defences, hitting
from arpdesk.systems.arcanis.play.attacks import actions_left, pay, why_not
from arpdesk.systems.arcanis.play.hitting import BLOCK, SHIELD, SHIELD_SPELL, ArcanisFight, Fighter

Perform = Callable[[Table, Plan[Fighter]], object]
HEAL, BANDAGE = "heal", "bandage"
DUELS = {"duel": "A duel: no healing", "sparring": "Sparring: no healing, never lethal"}
NO_HEALING = "There is no healing in a duel or in sparring."


def defend(defence: str, table: Table, plan: Plan[Fighter]) -> None:
    [guarded] = plan.targets
    defences.give(guarded, defence, plan.actor)
    plan.actor.this_round[defence] = 1
    name, effect = hitting.STATUSES[defence][0], defences.effect_of(defence)
    if guarded.is_stand_in:
        table.announce(f"{name} for {guarded.name}: {effect}, until my next turn.")
    else:
        table.note(f"{name} for {guarded.name}: {effect}")


def heal(table: Table, target: Fighter, amount: int) -> None:
    if target.left["hp"] < rules.LOWEST_HP:
        table.note(f"{target.name} is past healing", target)
    else:
        state = target.state
        target.change(table, "hp", amount)
        table.note(f"{target.name} is back up" if target.state != state else "", target)


def character_actions(fight: ArcanisFight, actor: Fighter) -> Iterator[Action[Fighter]]:
    """Yield what the character's background and gear allow, and a stat block's own abilities."""
    who, left = actor.stats.character, actions_left(actor)
    spent = why_not(actor, "", 1, None, left)

    def action(
        id: str, name: str, note: str, aim: Aim, do: Perform, barred: str
    ) -> Action[Fighter]:
        made = Action(id, name, "1 action", note, aim, perform=partial(_pay_for, do))
        made.barred, made.usually_self = spent or barred, id in defences.SHARED
        return made

    def defence(id: str, aim: Aim) -> Action[Fighter]:
        name, is_raised = hitting.STATUSES[id][0], id in defences.SHARED and id in actor.this_round
        barred = "It is for one person in a round." if is_raised else ""
        return action(id, name, defences.effect_of(id), aim, partial(defend, id), barred)

    if who.healer:
        barred = NO_HEALING if fight.opening in DUELS else ""
        yield action(HEAL, "Heal", f"{rules.HEALING} HP to someone else", "ally", _heal, barred)
    if who.shield:
        yield defence(SHIELD, "ally")
    if who.can_cast:
        yield defence(SHIELD_SPELL, "ally")
    if who.can_block:
        yield defence(BLOCK, "self")
    yield action(BANDAGE, "Bandage", "HP stays at −10 or more", "ally", _bandage, "")
    for power in actor.stage.block.powers if actor.stage else ():
        if power.is_action:
            yield _power_action(fight, actor, power)


def _pay_for(do: Perform, table: Table, plan: Plan[Fighter]) -> None:
    pay(plan.actor, plan.action, 1)
    do(table, plan)


def _heal(table: Table, plan: Plan[Fighter]) -> None:
    """A lone sheet has no other target than the healer, so the healing is said aloud."""
    [target] = plan.targets
    if target.is_stand_in or (plan.from_sheet and target is plan.actor):
        whom = target.name if target.is_stand_in else "a teammate"
        table.announce(f"{rules.HEALING} HP of healing for {whom}.")
    else:
        heal(table, target, rules.HEALING)


def _bandage(table: Table, plan: Plan[Fighter]) -> None:
    [target] = plan.targets
    target.statuses[hitting.BANDAGED] = 0
    tell = table.announce if target.is_stand_in else table.note
    tell(f"The HP of {target.name} cannot fall below −10.")


def id_of(power: Power) -> str:
    return f"power {fold(power.name)}"


def healing_of(power: Power) -> int:
    """Return what a stat block's ability heals, if it starts with words like "Heal 15"."""
    return healing_in(re.split(r"[.;,] |\.$| and ", power.text)[0])


def _power_action(fight: ArcanisFight, actor: Fighter, power: Power) -> Action[Fighter]:
    """Return a stat block's ability, of which only the healing is applied."""
    id, cost, healing = id_of(power), power.cost or 0, healing_of(power)

    def perform(table: Table, plan: Plan[Fighter]) -> None:
        pay(plan.actor, id, cost, power.limit)
        table.note(power.text, private=not fight.is_solo)
        heal(table, plan.actor, healing)

    barred = why_not(actor, id, cost, power.limit, actions_left(actor))
    barred = barred or (NO_HEALING if healing and fight.opening in DUELS else "")
    card = id, power.name, counted(cost, "action"), power.text
    return Action(*card, text=power.text, perform=perform, barred=barred)
