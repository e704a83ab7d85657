"""The defender's part in an attack: the Evasion Roll, the shield block and the hit location."""

from collections.abc import Sequence
from fractions import Fraction

from arpdesk.core.records import record
from arpdesk.core.sheet import Source
from arpdesk.core.text import number, percent, signed
from arpdesk.engine.prompts import Choice, Offer, PlainOffers, Prompt, Question, Roll
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import ArpijiaOptions
from arpdesk.systems.arpijia.play import hitting, rolls
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.events import DefenceRolled, harms_text
from arpdesk.systems.arpijia.play.hitting import chance_to_reach, to_evade, total_of
from arpdesk.systems.arpijia.play.strike import Strike

REACTION, LOCATION = "Reaction", "Location"  # columns in the table of an attack on several


@record
class Evade(Prompt[Creature, int]):
    """Asks how many AP the target of a hit spends on an Evasion Roll. 0 takes the hit."""

    id = name = "evade"
    column = REACTION
    who: Creature
    strike: Strike
    natural: int
    options: ArpijiaOptions

    def question(self) -> Question[int]:
        who, total, blow = self.who, self.strike.total, self.strike.blow()
        margin = total - who.stat("evasion")
        verdict = hitting.judge(self.natural, margin, blow.critical_range, self.options)
        at_stake = harms_text(who, hitting.after_multipliers(who, self.strike.harms(blow, verdict)))
        title = f"{who.name} is hit by a roll of {number(total)}. Evade?"
        detail = f"Holds {who.ap} AP. Otherwise takes {at_stake or 'the hit'}"
        detail += ", as the hit is critical." if verdict.critical else "."
        return _how_many_ap(title, detail, who, total, [], "Take the hit")


@record
class Block(Prompt[Creature, int]):
    """Asks how many AP the target of a hit spends on its shield. 0 does not block."""

    id = name = "block"
    column = REACTION
    who: Creature
    strike: Strike
    stoppable: int
    is_rolled: bool

    def question(self) -> Question[int]:
        who = self.who
        title = f"Does {who.name} block {self.stoppable} damage?"
        detail = f"The shield has {who.body.armor['shield']} points. Holds {who.ap} AP."
        if self.is_rolled:
            bonus = who.sources("block")
            return _how_many_ap(title, detail, who, self.strike.total, bonus, "No block")
        choices = [Choice(1, "Block · 1 AP")] if who.ap and who.can_act else []
        standing = {"never": 0, "always": len(choices)}
        return Question(title, detail, choices, Choice(0, "No block"), standing)


@record
class DefenceRoll(Roll[Creature]):
    """The d20 of an Evasion Roll or of a rolled block."""

    sides, column = 20, REACTION
    who: Creature
    id: str
    name: str
    bonus: int
    to_reach: int

    def question(self) -> Question[int]:
        needs = rolls.needs(self.to_reach - self.bonus)
        detail = f"d20 {signed(self.bonus)} against {self.to_reach}: {needs}."
        return Question(f"{self.who.name}'s {self.name}", detail)


@record
class LocationRoll(Roll[Creature]):
    """The d20 that picks the piece of armor that is hit."""

    id, name, sides = "location", "location roll", 20
    column = LOCATION
    who: Creature
    target: Creature

    def question(self) -> Question[int]:
        places = ", ".join(f"{rules.faces_of(slot)} {slot}" for slot in rules.HIT_LOCATIONS)
        return Question(f"Where is {self.target.name} hit?", places)


def evade(fight: ArpijiaFight, table: Table, strike: Strike, natural: int) -> int | None:
    """Return the total of the target's Evasion Roll, if it makes one."""
    who = strike.target
    if not (who.ap and who.can_evade):
        table.remark("", "Cannot evade" if who.ap else "No AP", REACTION)
    elif (who.notices(strike.attacker) or _is_allowed_to_evade(table, who)) and (
        ap := _declared(table, Evade(who, strike, natural, fight.options), strike.evade_ap)
    ):
        return _roll(table, strike, "evasion_roll", "Evasion Roll", ap, [])
    return None


def _is_allowed_to_evade(table: Table, who: Creature) -> bool:
    """An unnoticed attacker denies the Evasion Roll, unless the GM allows it."""
    if table.offer(PlainOffers("unnoticed", [Offer(f"evade {who.id}", f"Let {who.name} evade")])):
        return True
    table.note(f"{who.name} has not noticed the attacker, and makes no Evasion Roll", private=True)
    table.remark("", "Attacker unnoticed", REACTION)
    return False


def pieces_hit(
    fight: ArpijiaFight, table: Table, strike: Strike, harms: Sequence[Harm]
) -> Sequence[rules.Slot]:
    """Return the pieces of armor that take a hit, in order."""
    if fight.options.armor_rules == "advanced":
        if _block(fight, table, strike, harms):
            table.remark("Shield", column=LOCATION)
            return ("shield",)
        if strike.target.body.location_matters(harms):
            attacker, target = strike.attacker, strike.target
            if attacker.is_stand_in:  # it is the attacker's die, so Willpower cannot reroll it
                face = table.roll(LocationRoll(target, target))
            else:
                face = rolls.d20(table, LocationRoll(attacker, target))
            table.note(f"Location {face}: {(slot := rules.hit_location(face))}")
            table.remark("", slot.title())
            return (slot,)
    return hitting.without_a_location(fight.options)


def _block(fight: ArpijiaFight, table: Table, strike: Strike, harms: Sequence[Harm]) -> bool:
    """Under advanced rules, 1 AP takes the hit on the shield."""
    who, is_rolled = strike.target, fight.options.block_roll
    if not (who.body.armor.get("shield") and who.ap and who.can_react):
        return False
    stoppable = sum(h.amount for h in harms if not h.magical or "shield" in who.body.stops_magic)
    prompt = Block(who, strike, stoppable, is_rolled)
    if not stoppable or not (ap := _declared(table, prompt, strike.block_ap)):
        return False
    if is_rolled:
        return _roll(table, strike, "block", "block", ap, who.sources("block")) >= strike.total
    who.ap -= 1
    table.note(f"{who.name} blocks with the shield · 1 AP", who)
    return True


def _declared(table: Table, prompt: Prompt[Creature, int], ap: int | None) -> int:
    return table.ask(prompt) if ap is None else min(ap, prompt.who.ap)


def _how_many_ap(
    title: str, detail: str, defender: Creature, total: int, bonus: Sequence[Source], no: str
) -> Question[int]:
    chances: dict[int, Fraction] = {}
    for ap in range(1, defender.ap + 1) if defender.can_act else ():
        chances[ap] = chance_to_defend(defender, total, ap, bonus)
        if chances[ap] == 1:
            break
    # "Always" spends the least that gives an even chance, or else the least that gives any.
    even = [ap for ap in chances if chances[ap] * 2 >= 1]
    worth_it = even or [ap for ap in chances if chances[ap]]
    choices = [Choice(ap, f"{ap} AP · {percent(chance)}") for ap, chance in chances.items()]
    standing = {"never": 0, "always": min(worth_it, default=0)}
    return Question(title, detail, choices, Choice(0, no), standing)


def chance_to_defend(defender: Creature, total: int, ap: int, bonus: Sequence[Source]) -> Fraction:
    """Return the chance that an Evasion Roll or a rolled block, for so many AP, stops an attack."""
    return chance_to_reach(total, total_of([*to_evade(defender, ap - 1), *bonus]))


def _roll(table: Table, strike: Strike, id: str, name: str, ap: int, bonus: list[Source]) -> int:
    defender = strike.target
    defender.ap -= ap
    bonuses = [*to_evade(defender, ap - 1), *bonus]
    added = total_of(bonuses)
    natural = rolls.d20(table, DefenceRoll(defender, id, name, added, strike.total))
    table.emit(DefenceRolled, defender, name, ap, natural, bonuses, natural + added >= strike.total)
    return natural + added
