"""What a creature can do in its turn. Playing a card is its one action, and a check is free."""

from collections.abc import Iterator
from functools import partial

from arpdesk.core.sheet import Value
from arpdesk.engine.actions import Action, Circumstance, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.content import CARRIED, Ability, Item, Playable
from arpdesk.systems.illevar.play import playing
from arpdesk.systems.illevar.play.combatant import Creature, IllevarFight
from arpdesk.systems.illevar.rules import CHECKED

CHECK = "check"
_TERMS = {
    "stat": Circumstance("Stat", CHECKED),
    "against": Circumstance("Against", range(1, 100), usual=8),
}
# On a lone sheet, a card for an ally may be meant for someone who is not in the program.
_RECEIVER = {"on": Circumstance("On", {"self": "Oneself", "other": "Someone else"})}


def cards_of(who: Adventurer) -> dict[str, Playable]:
    """Return the cards that a character can play, by the id of the action that plays each."""
    items = {owned.id: item for owned, item in who.owned(Item, CARRIED) if item.is_playable}
    return {card.id: card for card in (*who.weapons, *who.abilities)} | items


def list_actions(fight: IllevarFight, actor: Creature) -> Iterator[Action[Creature]]:
    counts = {owned.id: owned.count for owned in actor.stats.character.gear}
    for id, card in cards_of(actor.stats.character).items():
        if left := counts.get(id, 1) - actor.consumed.get(id, 0):
            stock, words = f"{left} left" if id in counts else "", card.words
            cost = f"{card.cost} pt" if isinstance(card, Ability) else stock
            play, barred = partial(_play, fight, card), _barred(actor, card)
            action = Action(
                id, card.name, cost, words, card.aim, words, perform=play, barred=barred
            )
            action.circumstances = _RECEIVER if fight.is_solo and card.aim == "ally" else {}
            yield action
    note = "against the Storyteller's number"
    yield Action(CHECK, "Check", "", note, perform=_check, circumstances=_TERMS)


def _barred(actor: Creature, card: Playable) -> str:
    """Return why the actor cannot play this card now, or "" if it can."""
    if "action" in actor.done:
        return f"{actor.name} has no action left."
    if isinstance(card, Ability) and actor.has("Silence"):
        return f"{actor.name} is silenced."
    if isinstance(card, Ability) and card.cost > actor.left["ability_points"]:
        return f"That needs {card.cost} ability points."
    return ""


def _play(fight: IllevarFight, card: Playable, table: Table, plan: Plan[Creature]) -> None:
    actor = plan.actor
    actor.done["action"] = 1
    if isinstance(card, Ability):
        actor.change(table, "ability_points", -card.cost)
    elif isinstance(card, Item):
        actor.consumed[plan.action] = actor.consumed.get(plan.action, 0) + 1
    for target in () if plan.circumstances.get("on") == "other" else table.each(plan.targets):
        playing.play(fight, table, actor, card, target)


def terms_of_check(plan: Plan[Creature]) -> tuple[Value, int]:
    """Return the bonus of a planned check, and the number that it must reach."""
    stat = plan.actor.stats.sheet.attributes[plan.circumstances.get("stat", "strength")]
    (bonus := Value("")).add(stat.label, stat.value)
    return bonus, int(plan.circumstances.get("against", 1))


def _check(table: Table, plan: Plan[Creature]) -> None:
    playing.check(table, plan.actor, CHECK, *terms_of_check(plan))
