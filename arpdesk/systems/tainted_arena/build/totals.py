"""Adds up a character's stats, before its weapons and its conditions."""

from collections.abc import Mapping

from arpdesk.core.sheet import Value
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.character import ROLES, Gladiator
from arpdesk.systems.tainted_arena.build.state import Condition
from arpdesk.systems.tainted_arena.content import BODY, IN_USE, Gear, Stat, Status, Summon, Trait
from arpdesk.toolkit.ledger import base_stats

_THE_GAMES = {id: Condition(name=name, text=text) for id, (name, text) in rules.STATUSES.items()}


def labels_of(who: Gladiator) -> dict[str, str]:
    return rules.LABELS | {stat.id: stat.name for stat in who.entries(Stat)}


def stats_of(who: Gladiator) -> dict[str, Value]:
    """Return its stats with nothing in its hands but what a shield adds to Eva."""
    if who.block:
        return base_stats(labels_of(who), who.block.numbers)
    baselines = who.entry(who.summon, Summon).numbers if who.summon else rules.HUMAN
    declared = {stat.id: stat.baseline for stat in who.entries(Stat)}
    stats = base_stats(labels_of(who), baselines | declared)
    for id in filter(None, (who.race, who.summon)):
        who.entry(id, Trait).apply_to(stats, max(1, who.level("primary")))
    for role in ROLES:
        if class_ := who.class_of(role):
            starting = class_.starting_sp if role == "primary" else 0
            stats["sp"].add(f"{class_.name} to start", starting)
            class_.apply_to(stats, who.level(role))
    for ability in (ability for ability in who.abilities if ability.use == "constant"):
        ability.apply_to(stats)
    for gear in who.things(Gear, *IN_USE):
        gear.apply_to(stats)
    if not who.things(Gear, BODY) and not who.summon:
        for stat, amount in rules.CLOTHING.items():
            stats[stat].add("Clothing", amount)
    who.apply_adjustments(stats)
    return stats


def known_conditions(who: Gladiator) -> dict[str, Condition]:
    """Return the game's statuses, those of its packs, and its own boosts, by id."""
    known = dict(_THE_GAMES)
    for status in who.entries(Status):
        known[status.name] = Condition(name=status.name, modifiers=status.modifiers)
    for boost in (each for each in who.abilities if each.runs and not each.runs_on_target):
        known[boost.boost_id] = Condition(
            name=boost.name, modifiers=boost.modifiers, turns=boost.turns
        )
    return known


def conditions_of(
    who: Gladiator, statuses: Mapping[str, int], particulars: Mapping[str, Condition]
) -> dict[str, Condition]:
    """Return what each of these statuses does to the character. An unknown one is only a name."""
    known = known_conditions(who) if statuses.keys() - particulars.keys() else {}
    return {id: particulars.get(id) or known.get(id) or Condition(name=id[:500]) for id in statuses}
