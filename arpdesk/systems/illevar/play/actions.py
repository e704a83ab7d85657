"""A turn is one action, which plays a card. A check is free."""

from collections.abc import Iterator
from functools import partial

from arpdesk.core.sheet import Value
from arpdesk.engine.rules import Asks, Move, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.content import CARRIED, Ability, Item, Playable
from arpdesk.systems.illevar.play import playing
from arpdesk.systems.illevar.play.playing import Battle, Player
from arpdesk.systems.illevar.rules import CHECKED
from arpdesk.toolkit.pool_combat import Deed


def cards_of(who: Adventurer) -> dict[str, Playable]:
    items = {owned.id: item for owned, item in who.owned(Item, CARRIED) if item.is_playable}
    return {card.id: card for card in (*who.weapons, *who.abilities)} | items


def deeds(fight: Battle, actor: Player) -> Iterator[Deed]:
    counts = {owned.id: owned.count for owned in actor.stats.character.gear}
    for id, card in cards_of(actor.stats.character).items():
        if left := counts.get(id, 1) - actor.consumed.get(id, 0):
            cost = (
                f"{card.cost} pt" if isinstance(card, Ability) else f"{left} left" * (id in counts)
            )
            move = Move(id, card.name, cost, card.words, card.aim, card.words)
            yield Deed(move._replace(barred=_barred(actor, card)), partial(_play, fight, id, card))
    asks: Asks = {"stat": CHECKED, "against": range(1, 100)}
    yield Deed(Move("check", "Check", "", "against the Storyteller's number", asks=asks), _check)


def _barred(actor: Player, card: Playable) -> str:
    if "action" in actor.done:
        return f"{actor.name} has no action left."
    if isinstance(card, Ability) and actor.has("Silence"):
        return f"{actor.name} is silenced."
    if isinstance(card, Ability) and card.cost > actor.left["ability_points"]:
        return f"That needs {card.cost} ability points."
    return ""


def _play(fight: Battle, id: str, card: Playable, table: Table, plan: Plan[Player]) -> None:
    actor = plan.actor
    actor.done["action"] = 1
    if isinstance(card, Ability):
        actor.change(table, "ability_points", -card.cost)
    elif isinstance(card, Item):
        actor.consumed[id] = actor.consumed.get(id, 0) + 1
    for target in plan.targets:
        playing.play(fight, table, actor, card, target)


def _check(table: Table, plan: Plan[Player]) -> None:
    stat, bonus = plan.how.get("stat", CHECKED[0]), Value("")
    bonus.add(stat, plan.actor.stat(stat.lower()))
    playing.check(table, plan.actor, "check", bonus, int(plan.how.get("against", 1)))
