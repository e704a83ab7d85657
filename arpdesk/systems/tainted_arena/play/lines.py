"""The typed lines that only Tainted Arena has. docs/tainted-arena.md lists them."""

import re
from dataclasses import replace
from typing import cast

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Amount
from arpdesk.core.records import record
from arpdesk.core.text import fold, look_up, number, whole_number
from arpdesk.engine import duels, lines, typed
from arpdesk.engine import sheet_commands as sheet
from arpdesk.engine.commands import Command, SetStandingAnswer
from arpdesk.engine.fight import AnyFight
from arpdesk.engine.rules import ASK_NEVER_ALWAYS, AnyRules
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena.content import Summon
from arpdesk.systems.tainted_arena.play import hitting, reactions, summons
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.systems.tainted_arena.play.reactions import COUNTERSPELL, REACTION
from arpdesk.systems.tainted_arena.rules import ELEMENT_NAMES, Edge, Element

HOW = "Type an attack on you as “67 for 12 sharp fire”, with its hit roll and its damage."
_ATTACK = re.compile(
    r"(?i)(?:(?P<total>[-−]?\d{1,6})(?:(?: to hit)?,? for| to hit,?)|interpose(?: for)?) "
    r"(?P<damage>d?\d.*?)(?P<words>(?:,? (?:ranged|react))*)"
)
_AGAINST = re.compile(
    r"(?i)(use .+?) (?:against|vs\.?|eva)(?: eva)? (-?\d{1,6}(?:,? -?\d{1,6})*)( \D*)?"
)
_STANDING = re.compile(r"(?i)(reaction|counterspell)s?(?: (.*))?")


def kind_named(words: str) -> tuple[Element, Edge]:
    """Read the words after an amount of damage, such as "sharp fire"."""
    names = {name: name for name in ("sharp", "blunt", *ELEMENT_NAMES)}
    typed_words = (word for word in fold(words).split() if word != "damage")
    named = [look_up(word, names, "edge or element") for word in typed_words]
    elements = (ELEMENT_NAMES[name] for name in named if name in ELEMENT_NAMES)
    return next(elements, "none"), "sharp" if "sharp" in named else "blunt"


def damage_named(text: str) -> tuple[int, Element, Edge]:
    if not (match := re.fullmatch(r"(\d{1,6})(?![\d.])(\D*)", text)):
        raise Refusal(HOW)
    return int(match[1]), *kind_named(match[2])


@record
class Attacked(Command, kind="arena_attacked"):
    """Take an attack that someone has posted. With no `total`, the combatant has interposed."""

    from_sheet = True
    id: str
    total: Amount | None
    damage: str  # such as "12 sharp fire"
    is_ranged: bool = False
    reacts: bool = False  # without being asked

    def target(self, fight: ArenaFight) -> Duelist:
        """Return who is attacked. Only a ranged attack gets past a greater summon."""
        who = fight.combatant(self.id)
        return who if self.is_ranged else summons.greater_summon_of(fight, who) or who

    def run(self, rules: AnyRules, fight: ArenaFight, table: Table) -> None:
        who = self.target(fight)
        if who.is_dead or (self.total is None and not who.can_act):
            raise Refusal(
                f"{who.name} is {'dead' if who.is_dead else 'stunned, and cannot interpose'}."
            )
        if fight.is_solo and not (done := fight.combatant(self.id).done).get("attacked"):
            done["attacked"] = 1
            table.section("Attacks taken")  # the next post starts here
        how = "interposes" if self.total is None else f"is attacked: {number(self.total)}"
        table.heading(f"{who.name} {how} for {self.damage}", who)
        damage, sums = typed.with_dice_rolled(table, who, self.damage)
        table.note(sums)
        amount, element, edge = damage_named(damage)
        standing = who.standing_answers
        who.standing_answers = standing | ({REACTION: "always"} if self.reacts else {})
        if self._hits(table, who):
            hitting.suffer(fight, table, who, None, amount, element, edge)
        else:
            reactions.fire(fight, table, who, "missed")
        who.standing_answers = standing

    def _hits(self, table: Table, who: Duelist) -> bool:
        if self.total is None:
            return True
        hits = hitting.beats(self.total, eva := who.value("eva").value)
        verdict = "It hits" if hits else "It misses"
        table.note(f"{verdict} Eva {number(eva)}", who, public=verdict)
        return hits


@record
class UseAgainst(Command, kind="arena_use_against"):
    """Run a `use` line against targets of which only the Eva is known."""

    from_sheet = True
    id: str
    line: str
    evas: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        if fight.is_duel:
            raise Refusal("A duel knows each Eva. Leave the number out.")
        who = fight.combatant(self.id)
        use = lines.command_for(rules, fight, who, self.line)
        if not isinstance(use, sheet.UseFromSheet) or not cast(Duelist, who).attack(use.action):
            raise Refusal("Only an attack is made against an Eva.")
        action = next(each for each in rules.actions(fight, who) if each.id == use.action)
        if " " in self.evas and action.aim != "enemies":
            raise Refusal(f"{action.name} is not aimed at several targets.")
        replace(use, circumstances={**use.circumstances, "evas": self.evas}).run(
            rules, fight, table
        )


@record
class ForSummon(Command, kind="arena_for_summon"):
    """Run a line that starts with the name of one of a combatant's summons."""

    from_sheet = True
    id: str
    line: str

    def run(self, rules: AnyRules, fight: ArenaFight, table: Table) -> None:
        summon, rest = self._summon(fight)
        if fold(rest) == "vanishes":
            table.heading(f"{fight.combatant(self.id).name} lets a summon go", summon)
            summons.dismiss(table, summon)
            return
        command = lines.command_for(rules, cast(AnyFight, fight), summon, rest)
        allowed = sheet.UseFromSheet, sheet.TypedOnSheet, sheet.Gain, sheet.Lose, sheet.RollDice
        if not isinstance(command, (*allowed, Attacked, UseAgainst)):
            raise Refusal(f"“{rest[:100]}” is for the summoner. Type it without the summon's name.")
        duels.aimed(rules, cast(AnyFight, fight), command).run(rules, fight, table)

    def _summon(self, fight: ArenaFight) -> tuple[Duelist, str]:
        """Return the summon and the rest of the line. In "wolf 2 for 9", the 2 is a hit roll."""
        who = fight.combatant(self.id)
        named = {
            summons.short_name(each, who).lower(): each for each in summons.summons_of(fight, who)
        }
        for name in sorted(named, key=len, reverse=True):
            rest = self.line[len(name) + 1 :]
            if self.line.lower().startswith(f"{name} ") and not re.match("(?i)for |to hit", rest):
                return named[name], rest
        there = f"{who.name} controls {', '.join(map(str.title, named)) or 'no summon'}."
        raise Refusal(f"{there} Start with a summon's name, as in “wolf use Rend” or “wolf -5”.")


def command_for(who: Duelist, line: str) -> Command | None:
    if attack := _ATTACK.fullmatch(line):
        total, words = attack["total"], attack["words"].lower()
        hit_roll = whole_number(total) if total else None
        return Attacked(who.id, hit_roll, attack["damage"], "ranged" in words, "react" in words)
    if re.match(r"(?i)\d+ (?:for|to hit)\b|interpose\b", line):
        raise Refusal(f"{HOW} To take a hit for another, type “interpose 12 sharp”.")
    if use := _AGAINST.fullmatch(line):
        return UseAgainst(who.id, use[1] + (use[3] or ""), use[2].replace(",", ""))
    if standing := _STANDING.fullmatch(line):
        if fold(standing[2] or "") not in ASK_NEVER_ALWAYS:
            raise Refusal(f"Type “ask”, “always” or “never” after “{line.split()[0]}”.")
        id = REACTION if standing[1].lower() == REACTION else COUNTERSPELL
        return SetStandingAnswer([who.id], id, fold(standing[2]))
    names = (
        () if who.summon else (each.name.lower() for each in who.stats.character.entries(Summon))
    )
    is_named = any(f"{line} ".lower().startswith(f"{name} ") for name in names)
    is_a_command = line.split()[0].lower() in lines.WORDS
    return ForSummon(who.id, line) if is_named and not is_a_command else None
