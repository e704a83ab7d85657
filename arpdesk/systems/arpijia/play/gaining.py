"""Conditions that are added by hand: one from the packs, or one that is made on the spot."""

import re
import zlib
from dataclasses import replace

from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold, look_up
from arpdesk.engine.sheet_commands import Gain
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.build.conditions import STEADY, SURPRISED, time_left, with_secrecy
from arpdesk.systems.arpijia.content.describe import Describer
from arpdesk.systems.arpijia.content.effects import Modifier
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play import conditions
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.stand_ins import stand_in

_MODIFIER = re.compile(r"([-−+]) ?(\d{1,6})(?!d?\d) ?(.+)")
_UNTIL_NEXT_TURN = re.compile(r"(?i)(?:^|,? )until (?:my |your |the )?next turn$")
_OTHER_NAMES = {"evade": "evade", "block": "block", "speed": "movement", "ft": "movement"}


def gain(fight: ArpijiaFight, table: Table, who: Creature, typed: Gain, known_id: str) -> None:
    """Give a creature the condition of this id or, if there is none, the one that was typed."""
    if known_id == SURPRISED.id:
        if typed.is_secret:
            raise Refusal("Surprise cannot be secret, since it costs a turn.")
        who.surprised = True
        table.heading(f"{who.name} is surprised", who)
        return
    condition = conditions.named(fight, who, known_id) if known_id else made_up(who, typed)
    giver = _giver(fight, who, typed, condition)
    active = conditions.from_giver(fight, giver, who, condition)
    active = replace(active, giver_name=active.giver_name or typed.giver, is_secret=typed.is_secret)
    if typed.number:
        active = replace(active, turns=typed.number, is_timed=not condition.ends)
    conditions.add(who, active)
    source = f" from {active.giver_name}" if active.giver_name else ""
    lasts = time_left(condition, active.turns, active.is_timed)
    if source and not giver.is_stand_in and (active.ends, active.turns) == ("giver_turn", 1):
        lasts = f"until {giver.name}'s turn"
    lasts = with_secrecy(lasts, typed.is_secret)
    heading = ", ".join(filter(None, [f"{who.name} gains {condition.name}{source}", lasts]))
    words = Describer(conditions.known_entries(fight, who), who.stats.sheet.attributes)
    text = words.with_power(active.damage, active.spirit)(condition)
    if typed.is_secret:
        table.secret(f"{heading}. {text}".strip(), who)
        return
    table.heading(heading, who, *([giver] if source else []))
    table.note(text)
    if not known_id and any(modifier.stat == "damage" for modifier in condition.modifiers):
        table.note("Damage is your multiplier. For a flat amount, type “attack damage” instead.")


def _giver(fight: ArpijiaFight, who: Creature, typed: Gain, condition: Condition) -> Creature:
    """Someone at the table has the baseline Damage and Spirit, since no sheet can know theirs."""
    if typed.giver_id:
        return fight.combatant(typed.giver_id)
    if not typed.giver:
        return conditions.unnamed_giver(who, condition)
    visible = (c for c in fight.combatants if fold(c.name) == fold(typed.giver) and not c.hidden)
    return next(visible, stand_in(who, ""))


def made_up(who: Creature, typed: Gain) -> Condition:
    """Make a condition from words such as "+2 to hit, -5 movement"."""
    stats = {id: value.label for id, value in who.stats.sheet.values().items() if id not in STEADY}
    names = {key: id for id, label in stats.items() if id != "armor_total" for key in (label, id)}
    effect, is_brief = _UNTIL_NEXT_TURN.subn("", typed.effect or "")
    modifiers = []
    for part in filter(None, re.split(r" *(?:,| and ) *", effect)):
        if not (match := _MODIFIER.fullmatch(part)):
            raise Refusal(f"“{part}” is not a change such as “+2 to hit” or “-5 movement”.")
        word = re.sub(r"^to (?!hit|be hit)", "", fold(match[3]))
        stat = look_up(word, names | _OTHER_NAMES, "number that a condition can change called")
        modifiers.append(Modifier(stat=stat, amount=int(match[2]) * (1 if match[1] == "+" else -1)))
    if not (name := _UNTIL_NEXT_TURN.sub("", typed.name)[:100]):
        raise Refusal("Give the condition a name before the colon.")
    id = f"made-{zlib.crc32(repr((fold(name), modifiers, is_brief)).encode()):08x}"
    harmful = any((each.amount < 0) != (each.stat == "exposed") for each in modifiers)
    return Condition(
        kind="condition",
        id=id,
        name=name,
        origin="homebrew",
        modifiers=tuple(modifiers),
        ends="giver_turn" if is_brief else None,
        harmful=harmful or not modifiers,
    )
