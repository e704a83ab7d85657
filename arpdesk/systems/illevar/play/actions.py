"""What a creature can do in its turn. Playing a card is its one action, and a check is free."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from arpdesk.core.sheet import Value
from arpdesk.core.text import counted
from arpdesk.engine.actions import Action, Circumstance, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.illevar.build.stat_block import BlockCard
from arpdesk.systems.illevar.content import Ability, Item, Playable
from arpdesk.systems.illevar.play import calling_out, playing
from arpdesk.systems.illevar.play.combatant import Creature, IllevarFight
from arpdesk.systems.illevar.rules import CHECKED

CHECK = "check"
NUMBERS = range(1, 100)  # that the Storyteller can set for a check
_GROUPS = {"weapon": "Weapons", "ability": "Hand", "item": "Items"}
_TERMS = {
    "stat": Circumstance("Stat", CHECKED),
    "against": Circumstance("Against", NUMBERS, usual=8),
}


class Objection(NamedTuple):
    """Why a card cannot be played, for the card itself and for a message."""

    in_brief: str
    sentence: str


_NONE = Objection("", "")


def list_actions(fight: IllevarFight, actor: Creature) -> Iterator[Action[Creature]]:
    counts = {owned.id: owned.count for owned in actor.stats.character.gear}
    for id, (card, words) in actor.stats.sheet.cards.items():
        if left := counts.get(id, 1) - actor.consumed.get(id, 0):
            stock = f"{left} left" if id in counts else ""
            cost = f"{card.cost} pt" if isinstance(card, Ability) and card.cost else stock
            play, barred = partial(_play, fight, card), objection(actor, card).sentence
            action = Action(id, card.name, cost, words, card.aim, perform=play, barred=barred)
            action.text, action.group = f"{words}.", _GROUPS[card.kind]
            yield action
    note = "against the Storyteller's number"
    yield Action(CHECK, "Check", "", note, perform=_check, circumstances=_TERMS, group="Free")


def objection(actor: Creature, card: Playable) -> Objection:
    """Return why the actor cannot play this card now. Both texts are empty if it can."""
    if not actor.left["hp"]:
        return Objection("Out of the fight", f"{actor.name} cannot act.")
    if "action" in actor.done:
        return Objection("No action left", f"{actor.name} has no action left.")
    if actor.has("Freeze"):
        return Objection("Frozen", f"{actor.name} is frozen.")
    if not isinstance(card, Ability):
        return _NONE
    if card.can_be_silenced and actor.has("Silence"):
        return Objection("Silenced", f"{actor.name} is silenced.")
    if card.id in actor.spent:
        return Objection("Used in this fight", "That works once a fight.")
    if card.cost > (left := actor.left["ability_points"]):
        needs = f"That needs {counted(card.cost, 'ability point')}, and {actor.name} has {left}."
        return Objection(f"Needs {counted(card.cost - left, 'more point')}", needs)
    return _NONE


def _play(fight: IllevarFight, card: Playable, table: Table, plan: Plan[Creature]) -> None:
    actor = plan.actor
    if fight.active is actor or not fight.is_solo:  # out of combat, nobody counts actions
        actor.done["action"] = 1
    if isinstance(card, Ability):
        actor.change(table, "ability_points", -card.cost)
    elif isinstance(card, Item):
        actor.consumed[plan.action] = actor.consumed.get(plan.action, 0) + 1
    if isinstance(card, BlockCard):
        actor.spent += (card.id,) if card.limit == "fight" and card.id not in actor.spent else ()
        table.note(card.text, private=actor.has_secret_numbers)
    is_for_an_absent_ally = plan.circumstances.get("on") == "other" and actor in plan.targets
    if plan.from_sheet or is_for_an_absent_ally:
        calling_out.play(fight, table, card, plan)
    else:
        for target in table.each(plan.targets):
            playing.play(fight, table, actor, card, target)


def terms_of_check(plan: Plan[Creature]) -> tuple[Value, int | None]:
    """Return the bonus of a planned check, and the number that it must reach if that is known."""
    stat = plan.actor.stats.sheet.attributes[plan.circumstances.get("stat", "strength")]
    (bonus := Value("")).add(stat.label, stat.value)
    against = plan.circumstances.get("against")
    return bonus, int(against) if against else None


def _check(table: Table, plan: Plan[Creature]) -> None:
    bonus, number = terms_of_check(plan)
    if plan.from_sheet or number is None:
        calling_out.check(table, plan.actor, plan.circumstances.get("stat", "strength"), number)
    else:
        playing.check(table, plan.actor, CHECK, bonus, number)
