"""Changing a creature by hand: typed damage, pools, states and conditions."""

from typing import cast

from arpdesk.core.errors import Refusal
from arpdesk.core.model import LARGEST
from arpdesk.core.sheet import ConditionLine, Pool
from arpdesk.core.text import sentence
from arpdesk.engine.rules import Toggle
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.build.character import Life
from arpdesk.systems.arpijia.build.conditions import SURPRISED, time_left, with_secrecy
from arpdesk.systems.arpijia.content.describe import Describer, duration
from arpdesk.systems.arpijia.content.entries import Condition, DamageType
from arpdesk.systems.arpijia.play import conditions, quick, resolving
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.events import harms_text
from arpdesk.systems.arpijia.rules import DEATH_AT, Guard


def apply_typed(fight: ArpijiaFight, table: Table, target: Creature, text: str) -> None:
    """Apply the damage as one blow, and then any healing."""
    parts = quick.parse(text, target.stats.hero.entries(DamageType))
    if hurts := [part for part in parts if isinstance(part, quick.Hurt)]:
        harms, slots = [hurt.harm for hurt in hurts], {hurt.slot for hurt in hurts if hurt.slot}
        if len(slots) > 1:
            raise Refusal("Name one piece of armor at most.")
        table.heading(f"{target.name} takes {harms_text(target, harms)}", target)
        resolving.hurt(fight, table, target, harms, *slots)
    for amount in (part for part in parts if isinstance(part, int)):
        if target.body.life == "dead":
            raise Refusal(f"{target.name} is dead, and healing does not undo that. Use Revive.")
        table.heading(f"{target.name} heals {amount}", target)
        resolving.heal(table, target, amount)


def pools(creature: Creature) -> dict[str, Pool]:
    body, sheet = creature.body, creature.stats.sheet
    return {
        "health": Pool("Health", body.health, body.max_health),
        "ap": Pool("AP", creature.ap, creature.ap_limit),
        "willpower": Pool("Willpower", creature.willpower, max(0, creature.stat("willpower"))),
        "shielding": Pool("Shielding", body.shielding, LARGEST),
        "dying": Pool("Dying points", body.dying_points, DEATH_AT),
        **{
            slot: Pool(sheet.pools[slot].label, left, sheet.pools[slot].max)
            for slot, left in body.armor.items()
        },
    }


def set_pool(fight: ArpijiaFight, creature: Creature, pool: str, value: int) -> None:
    body, value = creature.body, max(0, min(value, pools(creature)[pool].max))
    body.rolls_dying = creature.is_pc or fight.options.npcs_roll_dying
    was_up = creature.is_up
    match pool:
        case "health":
            body.set_health(value)
        case "ap":
            creature.ap = value
        case "willpower":
            creature.willpower = value
        case "shielding":
            body.shielding = value
        case "dying":
            if value or not creature.is_up:
                body.set_dying_points(value)
        case _:
            body.armor[cast(Guard, pool)] = value
    if was_up and not creature.is_up:
        resolving.drop(creature)


def set_life(_fight: ArpijiaFight, creature: Creature, life: str) -> None:
    body = creature.body
    if life == "up":
        creature.ap = creature.ap if creature.is_up else 0  # as if it had stabilised
        body.set_health(max(1, body.health))
    else:
        body.health, body.life = 0, cast(Life, life)
        body.dying_points = min(body.dying_points, DEATH_AT - 1) if life == "dying" else 0
        resolving.drop(creature)


def condition_lines(fight: ArpijiaFight, creature: Creature) -> list[ConditionLine]:
    """Return a creature's conditions as the GM reads them, which names even a hidden giver."""
    lines = [SURPRISED] if creature.surprised else []
    if not creature.conditions and not creature.inflicted:
        return lines
    words = Describer(conditions.known_entries(fight, creature), creature.stats.sheet.attributes)
    for held, suffix in ((creature.conditions, ""), (creature.inflicted, " on a foe")):
        for active in held:
            entry, giver = active.condition, fight.get(active.giver)
            lasts = time_left(entry, active.turns, active.is_timed)
            name = giver.name if giver and giver is not creature else active.giver_name
            if giver and active.ends == "giver_turn" and active.turns == 1:
                lasts = f"until {giver.name}'s turn"
            text = words.with_power(active.damage, active.spirit)(entry)
            lasts = with_secrecy(lasts, active.is_secret)
            lines.append(ConditionLine(entry.id, entry.name + suffix, lasts, name, text))
    return lines


def toggles(fight: ArpijiaFight, creature: Creature) -> list[Toggle]:
    known = conditions.known_entries(fight, creature)
    words = Describer(known, creature.stats.sheet.attributes)
    active = {each.condition.id for each in (*creature.conditions, *creature.inflicted)}

    def text(entry: Condition) -> str:
        giver = conditions.unnamed_giver(creature, entry)
        does = words.with_power(giver.stat("damage"), giver.stat("spirit"))(entry)
        return f"{does} {sentence(duration(entry))}".strip()

    found = [
        Toggle(id, entry.name, text(entry), id in active)
        for id, entry in known.items()
        if isinstance(entry, Condition)
    ]
    found.append(Toggle(SURPRISED.id, SURPRISED.name, SURPRISED.text, creature.surprised))
    return sorted(
        found, key=lambda toggle: (not toggle.on, toggle.id != "knocked-down", toggle.name)
    )


def toggle(fight: ArpijiaFight, creature: Creature, id: str, on: bool) -> None:
    if id == SURPRISED.id:
        creature.surprised = on
    elif on:
        condition = conditions.named(fight, creature, id)
        conditions.give(fight, conditions.unnamed_giver(creature, condition), creature, condition)
    else:
        creature.set_conditions(conditions.without(creature.conditions, id))
        creature.inflicted = conditions.without(creature.inflicted, id)
