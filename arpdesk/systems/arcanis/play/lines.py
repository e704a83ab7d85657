"""The typed lines that only Arcanis has, and their commands. docs/arcanis.md lists them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count
from arpdesk.core.records import record
from arpdesk.core.text import fold, look_up, nearest
from arpdesk.engine.acting import take_action
from arpdesk.engine.actions import Plan
from arpdesk.engine.commands import Command
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.sheet_commands import UseFromSheet, noting_points
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis.build.derive import declared
from arpdesk.systems.arcanis.content import DamageType
from arpdesk.systems.arcanis.play import attacks, hitting
from arpdesk.systems.arcanis.play.hitting import ArcanisFight, Fighter
from arpdesk.systems.arcanis.rules import WEAPON

MAX_ATTACKS = 20  # in one line
_DEFENDED = "defended"
_ATTACK = re.compile(
    r"(?i)(?P<use>use )?attack(?: (?P<count>\d{1,9}|all)(?: actions?)?| stack (?P<stack>\d{1,9}))?"
    r"(?: (?!at |by |anyway$)(?:with )?(?P<type>.+?))??(?: by (?P<by>.+?))?(?: at (?P<at>.+?))?"
    r"(?: stack (?P<late_stack>\d{1,9}))?(?: hit| miss)?(?P<anyway> anyway)?"
)
_HELP = re.compile(
    r"(?i)(?:use )?(?P<action>shield spell|shield|heal|bandage) (?:on|for) (?P<whom>.+?)"
    r"(?P<anyway> anyway)?"
)
_MANOEUVRE = re.compile(r"(?i)use (?P<action>repair|evasive|shroud)(?: action)? by (?P<by>.+)")
_DEFEND = re.compile(r"(?i)(?:defend(?: against)?|attacked(?: for)?)(?: (?P<attacks>.*))?")
_INCOMING = re.compile(r"(\d{1,6})(?: ([^\W\d]\D*?))??(?: damage)?(?: ?[x×] ?(\d{1,2}))?")


@record
class Defend(Command, kind="arcanis_defend"):
    """Roll against attacks whose maker is not in the program, and take those that hit."""

    can_interrupt, from_sheet = False, True
    id: str
    attacks: Sequence[tuple[Count, str]]  # the damage and the type of each

    def run(self, rules: AnyRules, fight: ArcanisFight, table: Table) -> None:
        who, hits = fight.combatant(self.id), 0
        is_between_turns = not fight.active or who.done
        if fight.is_solo and is_between_turns and _DEFENDED not in who.this_round:
            who.this_round[_DEFENDED] = 1
            table.section("Defence")  # with which the post of its next turn begins
        for attack in self.attacks:
            table.heading(f"{who.name} defends against {hitting.in_words([attack])}", who)
            if hitting.is_hit(table, who):
                hitting.take_damage(fight, table, who, *attack)
                hits += 1
        if fight.is_solo:
            several = f"{hits} of {len(self.attacks)} hit" if self.attacks[1:] else "Hit"
            life = ", ".join(filter(None, [f"HP {rules.pools(who)['hp'].text}", who.state]))
            table.announce(f"{several if hits else 'Missed'}. {life}.")


@record
class UseOnNamed(Command, kind="arcanis_use_on_named"):
    """Take an action on someone who is named: one of the fight or, from a lone sheet, anyone."""

    can_interrupt = False
    actor: str
    action: str
    whom: str
    boost: Count = 0
    type: str = ""
    allowed_by_gm: bool = False

    def run(self, rules: AnyRules, fight: ArcanisFight, table: Table) -> None:
        actor, how = fight.combatant(self.actor), {"with": self.type} if self.type else {}
        plan = Plan(actor, self.action, [self._target(fight)], self.boost, how, self.allowed_by_gm)
        with noting_points(rules, table, actor):
            take_action(rules, fight, table, plan)  # type: ignore[misc]

    def _target(self, fight: ArcanisFight) -> Fighter:
        actor = fight.combatant(self.actor)
        if fold(self.whom) in ("me", "myself", fold(actor.name)):
            return actor
        if fight.is_solo:
            side = "foes" if self.action.startswith(attacks.ATTACK) else actor.side
            return replace(actor.copy(), id="", name=self.whom, side=side, statuses={})
        seen = (each for each in fight.combatants if not each.hidden or each.side == actor.side)
        return look_up(self.whom, {each.name: each for each in seen}, "combatant")


def command_for(who: Fighter, line: str) -> Command | None:
    """Return the command for one of this game's own lines, or None for any other line."""
    is_plain = not who.stage and not who.stats.sheet.is_ship  # so "use attack" names nothing else
    if (match := _ATTACK.fullmatch(line)) and (is_plain or not match["use"]):
        return _attack(who, match)
    if match := _HELP.fullmatch(line):
        action = match["action"].lower().replace(" ", "_")
        return UseOnNamed(who.id, action, match["whom"], allowed_by_gm=bool(match["anyway"]))
    if (match := _MANOEUVRE.fullmatch(line)) and who.stats.sheet.is_ship:
        action = match["action"].lower().replace("evasive", "evasive_action")
        return UseFromSheet(who.id, action, circumstances={"by": _crew_id(who, match["by"])})
    if match := _DEFEND.fullmatch(line):
        return Defend(who.id, read_incoming(who, match["attacks"] or ""))
    if match := re.fullmatch(r"(?i)\d+ for (\d.*)", line):
        raise Refusal(f"In this game the attacker rolls nothing. Type “defend {match[1]}”.")
    return None


def _crew_id(ship: Fighter, name: str) -> str:
    crew = {label: id for id, label, _ in attacks.crew_of(ship.stats.character)}
    return look_up(name, crew, "crew member")


def _attack(who: Fighter, match: re.Match[str]) -> Command:
    by = _crew_id(who, match["by"]) if match["by"] else ""
    if not (known := [each for each in attacks.attacks_of(who) if by in ("", each.by)]):
        raise Refusal(f"{match['by'] or who.name} has no action left.")
    stack = match["stack"] or match["late_stack"]
    typed = str(int(stack) + 1) if stack else (match["count"] or "1").lower()
    if typed != "all" and not 1 <= int(typed) <= 99:
        raise Refusal("An attack joins from 1 to 99 actions.")
    wanted = 1 if typed == "all" else int(typed)
    attack = next((each for each in known if each.most_joined >= wanted), known[0])
    boost = max(1, attack.most_joined if typed == "all" else wanted) - 1
    type, is_allowed = (match["type"] or "").lower().removesuffix(" energy"), bool(match["anyway"])
    if type not in ("", WEAPON) and not attacks.can_name_a_type(who, attack):
        raise Refusal(f"“{type}” is not understood. Only a caster's attack names a damage type.")
    if match["at"]:
        return UseOnNamed(who.id, attack.id, match["at"], boost, type, is_allowed)
    return UseFromSheet(who.id, attack.id, (), boost, {"with": type} if type else {}, is_allowed)


def read_incoming(who: Fighter, text: str) -> list[tuple[int, str]]:
    """Read attacks such as "15 fire", "5, 10 ice" or "5 x3"."""
    found: list[tuple[int, str]] = []
    for each in re.split(r" ?[,;] ?| and ", text.lower()):
        if not (match := _INCOMING.fullmatch(each)):
            fault = f"“{each[:60]}” is not an attack's damage" if each else "Say what damage comes"
            raise Refusal(f"{fault}. Type it like “defend 15 fire” or “defend 5, 10”.")
        found += [(int(match[1]), _type_against(who, match[2] or ""))] * int(match[3] or 1)
    if not 0 < len(found) <= MAX_ATTACKS:
        raise Refusal(f"A line defends against from 1 to {MAX_ATTACKS} attacks.")
    return found


def _type_against(who: Fighter, type: str) -> str:
    """Any word is a type, but refuse a slip of the finger that would miss a resistance."""
    character = who.stats.character
    mattering = [
        name.lower() for names in declared(character, who.stage).values() for name in names
    ]
    by_armor = character.its_armor.resists if character.its_armor else ()
    mattering = [name.removesuffix(" energy") for name in (*mattering, *by_armor)]
    known = [*mattering, *(kind.name.lower() for kind in character.entries(DamageType))]
    if type.removesuffix(" energy") not in known and (guess := nearest(type, mattering, 0.75)):
        raise Refusal(f"“{type}” is not a type that {who.name} knows. Did you mean “{guess}”?")
    return "" if type == WEAPON else type
