"""The typed lines that only Illevar has, and their commands."""

import re
from collections.abc import Iterator

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Amount
from arpdesk.core.records import record
from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import fold, look_up, number, whole_number
from arpdesk.engine.commands import Command
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.sheet_commands import EndMyTurn, RollDice, UseFromSheet
from arpdesk.engine.table import Table
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.content import read_statuses
from arpdesk.systems.illevar.play import actions, playing
from arpdesk.systems.illevar.play.combatant import Creature, IllevarFight

HOW = "Type an attack on you as “8 for 7”, with any statuses after it, as in “8 for 7 Poison 3”."
_ATTACK = re.compile(r"(?i)([-−]?\d{1,6})(?:(?: to hit)?,? for| to hit,?) (.+)")
_DAMAGE = re.compile(r"(?i)([-−]?\d{1,6})(?: damage)?(?:,? (.+))?")
_CHECK = re.compile(r"(?i)(\S+)(?: (?:against |vs\.? )?(\S+))?")


@record
class Attacked(Command, kind="illevar_attacked"):
    """Take an attack whose total, damage and statuses the Storyteller has called out."""

    from_sheet = True
    id: str
    total: Amount
    damage: Amount  # before the bearer's armor and statuses
    statuses: str = ""  # as they were typed

    def run(self, rules: AnyRules, fight: IllevarFight, table: Table) -> None:
        who, statuses = fight.combatant(self.id), read_statuses(self.statuses)
        if not who.left["hp"]:
            raise Refusal(f"{who.name} is out of the fight already.")
        if fight.is_solo and fight.active is who:  # nobody attacks in another's turn
            EndMyTurn(self.id).run(rules, fight, table)  # type: ignore[arg-type]
        table.heading(
            f"{who.name} is attacked: {number(self.total)} for {number(self.damage)}", who
        )
        score, is_foe = who.stat("hit_score"), who.has_secret_numbers
        if self.total < score:
            table.note(f"It misses the hit score of {score}", who, public="It misses")
            return
        taken = playing.damage_taken(Value("", [Source("damage", self.damage)]), who)
        table.note(f"It hits: {taken.explanation} = {taken.text}", private=is_foe)
        playing.wound(table, who, taken.value)
        playing.give(fight, table, who, statuses)


@record
class Refill(Command, kind="illevar_refill"):
    """Give back every ability point, which happens when the Storyteller says so."""

    id: str

    def run(self, rules: AnyRules, fight: IllevarFight, table: Table) -> None:
        who = fight.combatant(self.id)
        table.heading(f"{who.name}'s ability points return", who)
        who.change(table, "ability_points", who.maximum("ability_points"))


def command_for(who: Creature, line: str) -> Command | None:
    word, _, rest = line.lower().partition(" ")
    if attack := _ATTACK.fullmatch(line):
        if not (rest_of := _DAMAGE.fullmatch(attack[2])):
            raise Refusal(HOW)
        return Attacked(who.id, whole_number(attack[1]), whole_number(rest_of[1]), rest_of[2] or "")
    if word == "check" or (word == "roll" and fold(rest) in rules.CHECKED):
        return _check(who, rest)
    if line.lower() in ("initiative", "roll initiative"):
        return RollDice(who.id, "d10+agility")
    if word == "refill" and rest in ("", "points", "ability points"):
        return Refill(who.id)
    return None


def completions() -> Iterator[str]:
    yield from ("check", "initiative", "refill")
    yield from (f"check {stat}" for stat in rules.CHECKED)


def _check(who: Creature, text: str) -> Command:
    if not (typed := _CHECK.fullmatch(text)):
        raise Refusal("Type a stat and any number to reach, as in “check agility 8”.")
    how = {"stat": look_up(typed[1], {label: id for id, label in rules.CHECKED.items()}, "stat")}
    if typed[2]:
        if (against := whole_number(typed[2])) not in actions.NUMBERS:
            raise Refusal(f"The number to reach must be from 1 to {actions.NUMBERS[-1]}.")
        how["against"] = str(against)
    return UseFromSheet(who.id, actions.CHECK, circumstances=how)
