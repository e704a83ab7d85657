"""An attack that arrives from the table as numbers: "17 for 45 blade"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Amount
from arpdesk.core.records import record
from arpdesk.core.text import number, percent
from arpdesk.engine import typed
from arpdesk.engine.commands import Command
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.build.attacks import PLAIN_ATTACK
from arpdesk.systems.arpijia.content.effects import Damage
from arpdesk.systems.arpijia.content.entries import DamageType
from arpdesk.systems.arpijia.play import abilities, attack, hitting, quick
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.defence import chance_to_defend
from arpdesk.systems.arpijia.play.events import damage_words
from arpdesk.systems.arpijia.play.stand_ins import stand_in
from arpdesk.systems.arpijia.play.stats import Technique
from arpdesk.systems.arpijia.play.strike import Strike

HOW = "Type an attack on you as “17 for 45 blade”, and add “evade 2” or “block” to react."
_LINE = re.compile(r"(?i)([-−]?\d{1,6})(?:(?: to hit)?,? for| to hit,?(?= d?\d)) (.+)")
_ENDING = re.compile(
    r"(?i)(.+?),? (?:(evade|dodge|block)(?: (?:stack |\+)?(\d{1,2}))?"
    r"|(?:critical on a )?(?:natural|nat) ?20|critical|crit)"
)
DefenceAp = Annotated[int, Field(ge=0, le=100)] | None


@record
class Attacked(Command, kind="attacked"):
    """Take an attack whose total and damage the GM has called out.

    Each defence has all the AP that is spent on it. With None, the defender is asked.
    """

    from_sheet = True
    id: str
    total: Amount
    damage: str  # such as "45 blade 12 necrotic"
    evade_ap: DefenceAp = 0
    block_ap: DefenceAp = 0
    is_natural_20: bool = False

    def run(self, rules: AnyRules, fight: ArpijiaFight, table: Table) -> None:
        who = fight.combatant(self.id)
        if objection := self.objection(fight, who):
            raise Refusal(objection)
        table.heading(f"{who.name} is attacked: {number(self.total)} for {self.damage}", who)
        damage, sums = typed.with_dice_rolled(table, who, self.damage)
        table.note(sums)
        strike = replace(self.strike(who, damage), evade_ap=self.evade_ap, block_ap=self.block_ap)
        attack.defend(fight, table, strike, 20 if self.is_natural_20 else 0)

    def strike(self, who: Creature, damage: str) -> Strike:
        """Return the attack as a stand-in's, with damage that has no dice left in it."""
        parts = quick.parse(f"-{damage}", who.stats.hero.entries(DamageType))
        harms = [part.harm for part in parts if isinstance(part, quick.Hurt) and not part.slot]
        if len(harms) < len(parts):
            raise Refusal(
                "An attack's damage is only amounts and types, and a die picks the place. "
                "If the GM has rolled it, end the line with that die, as in “dice 20”."
            )
        return Strike(stand_in(who, "the attacker"), _technique(harms), who, 0, self.total)

    def objection(self, fight: ArpijiaFight, who: Creature) -> str:
        """Return why the defender cannot take the attack, or react to it as it wants to."""
        evade, block = self.evade_ap or 0, self.block_ap or 0
        if evade and not who.can_evade:
            return f"{who.name} cannot evade just now."
        if block and (objection := block_objection(fight, who)):
            return objection
        if block > 1 and not fight.options.block_roll:
            return "A block costs 1 AP, and can be stacked only if blocks are rolled."
        if evade + block > who.ap:
            return abilities.too_dear(who, evade + block)
        return abilities.target_objection("enemy", who)


class Preview(NamedTuple):
    """What an attack would do, and what each reaction to it is worth."""

    hits: bool
    words: str
    chance_to_evade: Fraction
    block: str


def preview(fight: ArpijiaFight, who: Creature, attacked: Attacked) -> Preview:
    """Work out an attack before it is taken. Damage that is still dice is left as it was typed."""
    total, evasion = attacked.total, who.stat("evasion")
    hits = total > evasion
    compared = "Hit: {} beats Evasion {}." if hits else "Miss: {} does not beat Evasion {}."
    words = compared.format(number(total), number(evasion))
    block = ""
    if hits and not re.search(r"(?i)(?<![^\W\d])d\d|\d[-+]\d", attacked.damage):
        strike = attacked.strike(who, attacked.damage)
        verdict = hitting.judge(20 * attacked.is_natural_20, total - evasion, 0, fight.options)
        dealt = strike.harms(strike.blow(), verdict)
        landing = hitting.after_multipliers(who, dealt)
        why = [
            trait.name for trait, takes in who.current.takes if any(h.meets(takes) for h in dealt)
        ]
        (body := who.body.copy()).suffer(landing, ["shield"])
        block = f"{who.body.health - body.health} gets through"
        words += f" {damage_words(who, landing) or 'No damage'}" + (
            f", with {', '.join(why)}." if why else "."
        )
    if fight.options.block_roll:
        block = percent(chance_to_defend(who, total, attacked.block_ap or 1, who.sources("block")))
    return Preview(hits, words, chance_to_defend(who, total, attacked.evade_ap or 1, []), block)


def block_objection(fight: ArpijiaFight, who: Creature) -> str:
    if fight.options.armor_rules != "advanced":
        return "Only the advanced armor rules have blocks. A shield is part of the pool here."
    if not who.body.armor.get("shield"):
        return f"{who.name} has no shield to block with, or it is broken."
    return "" if who.can_react else f"{who.name} cannot block just now."


def parse(who: Creature, line: str) -> Attacked | None:
    """Read "17 for 45 blade evade 2" or "17 to hit, 45 Blade". Return None for any other shape."""
    if not (match := _LINE.fullmatch(line)):
        if re.match(r"(?i)\d+ (?:for|to hit)\b", line):
            raise Refusal(HOW)
        return None
    damage, ap, is_natural_20 = match[2], {"evade": 0, "block": 0}, False
    while ending := _ENDING.fullmatch(damage):
        damage = ending[1]
        if ending[2]:
            ap[ending[2].lower().replace("dodge", "evade")] = 1 + int(ending[3] or 0)
        else:
            is_natural_20 = True
    if not re.match(r"(?i)d?\d", damage) or re.search(r"(?i)\b(?:evade|block)\b", damage):
        raise Refusal(HOW)
    total = int(match[1].replace("−", "-"))
    return Attacked(who.id, total, damage, ap["evade"], ap["block"], is_natural_20)


def _technique(harms: Sequence[Harm]) -> Technique:
    effects = tuple(Damage(do="damage", flat=harm.amount, type=harm.type) for harm in harms)
    return Technique.of(PLAIN_ATTACK.model_copy(update={"id": repr(harms), "effects": effects}))
