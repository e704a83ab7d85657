"""Reads the typed lines that only Arcanist has. docs/arcanist.md lists them."""

import re
from collections.abc import Iterator

from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold, look_up, suggest
from arpdesk.engine import circumstances
from arpdesk.engine.commands import Command
from arpdesk.engine.sheet_commands import Gain, UseFromSheet
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.state import WOUND_IDS
from arpdesk.systems.arcanist.play import checks
from arpdesk.systems.arcanist.play.fighter import Fighter
from arpdesk.systems.arcanist.play.incoming import DAMAGE, KINDS, Attacked
from arpdesk.systems.arcanist.play.numbers import SHOT
from arpdesk.systems.arcanist.play.rolling import MODIFIER, POINT_USES

_DEFENCES = {id: id for id in rules.DEFENCE_PENALTIES} | {"evade": "dodge"}
_USUAL_KINDS = {"parry": "melee", "repulse": "cast"}
_ATTRIBUTES = {name: id for id in rules.SIX for name in (id, id[:3])}
_WOUNDS = {key: face for face, wound in rules.WOUNDS.items() for key in (wound.name, str(face))}
# The attacker's total is accepted, as other games need it. Here the GM says whether it hits.
_HIT = re.compile(rf"(?:hit(?: for)?|\d{{1,2}} for) ({DAMAGE})(?![\w.])(.*)")
_MOVE = re.compile(r"(?i)(\d{1,3})(?: ?m)?(?: (?:straight |away )?(at|to|towards?|from) (.+))?")


def command_for(who: Fighter, line: str) -> Command | None:
    word, _, rest = line.partition(" ")
    if hit := _HIT.fullmatch(line.lower()):
        return _attacked(who, hit[2], hit[1])
    match word.lower(), rest.lower():
        case ("wound", "check") | ("check", "wound"):
            return UseFromSheet(who.id, "wound_check")
        case "hit", _:
            raise Refusal("Give the damage, and any defence, as in “hit for 7 melee parry”.")
        case defence, _ if defence in _DEFENCES:
            return _attacked(who, line.lower())
        case "check", _:
            return _check(who, rest)
        case "roll", attribute if attribute in _ATTRIBUTES:
            return _check(who, attribute)
        case "flat", _:
            return _flat(who, rest)
        case "pursue", score if score[:1].isdecimal():
            return _flat(who, f"constitution {score}")
        case "pursue", _:
            raise Refusal("Give their Constitution, as in “pursue 11”. A fight has a Pursue card.")
        case "move", _:
            return _move(who, rest)
        case "wound", "":
            return checks.RollAWound(who.id)
        case "wound", _:
            return Gain(who.id, WOUND_IDS[look_up(rest, _WOUNDS, "wound")])
        case "treat", "":
            raise Refusal("Name the wound, as in “treat broken arm”. A medic types “use Treat”.")
        case "treat", _:
            return checks.TreatWound(who.id, look_up(rest, _WOUNDS, "wound"))
        case use, "" if use in POINT_USES:
            moment = "damage" if use == "cancel" else "a failed roll"
            raise Refusal(f"That needs protagonist points, straight after {moment}.")
    return None


def completions(who: Fighter) -> Iterator[str]:
    yield from ("check", "flat", "pursue", "move", "wound", "treat", "hit for")
    yield from rules.DEFENCE_PENALTIES
    yield from (f"{word} {id}" for word in ("check", "flat") for id in rules.SIX)
    yield from (f"check {id} {skill}" for id in rules.SIX for skill in who.stats.sheet.skills)
    yield from (f"treat {rules.WOUNDS[face].name}" for face in who.wounds)
    yield from ("cancel", "succeed") if who.maximum("protagonist") else ()


def _modifier_off(text: str) -> tuple[str, dict[str, str]]:
    """Split a text from the modifier that it may end with, which is returned as a circumstance."""
    if match := re.fullmatch(r"(.*?) ?([-−+]\d+)", text):
        return match[1], circumstances.read(match[2], MODIFIER)
    return text, {}


def _attacked(who: Fighter, words: str, damage: str = "") -> Attacked:
    """Read words such as "melee parry +2" or "dodge miss"."""
    defence, kind, modifier, outcome = "", "", 0, "hit" if damage else ""
    for word in words.replace(",", " ").split():
        if word in _DEFENCES and not defence:
            defence = _DEFENCES[word]
        elif word in KINDS and not kind:
            kind = word
        elif word in ("hit", "miss") and not outcome:
            outcome = word
        elif word[0] in "-−+" and not modifier:
            modifier = int(circumstances.checked(MODIFIER["modifier"], word))
        else:
            known = [
                *(KINDS if not kind else ()),
                *(rules.DEFENCE_PENALTIES if not defence else ()),
            ]
            advice = suggest(word, known) or "Type it like “hit for 7 melee parry +2”."
            raise Refusal(f"“{word[:100]}” is not understood in an attack on you. {advice}")
    kind = kind or _USUAL_KINDS.get(defence, "ranged")
    return Attacked(who.id, defence, kind, damage, modifier, outcome)


def _check(who: Fighter, text: str) -> Command:
    """Read an attribute, then any skill, and then any modifier."""
    text, how = _modifier_off(text)
    attribute, _, skill = text.partition(" ")
    skills = {name: name.lower() for name in who.stats.sheet.skills}
    if fold(text) == "wound":
        return UseFromSheet(who.id, "wound_check", circumstances=how)
    if not text or (fold(text) in map(fold, skills) and fold(text) not in _ATTRIBUTES):
        raise Refusal(f"Start with the attribute, as in “{f'check dexterity {text}'.strip()}”.")
    how["attribute"] = look_up(attribute, _ATTRIBUTES, "attribute")
    how |= {"skill": look_up(skill, skills, "skill")} if skill else {}
    return UseFromSheet(who.id, "check", circumstances=how)


def _flat(who: Fighter, text: str) -> Command:
    text, how = _modifier_off(text)
    attribute, _, needs = text.partition(" ")
    if needs:  # or else the action says what is missing
        how["attribute"] = look_up(attribute, _ATTRIBUTES, "attribute")
        how["needs"] = circumstances.checked(checks.REQUIREMENT["needs"], needs)
    return UseFromSheet(who.id, "flat", circumstances=how)


def _move(who: Fighter, text: str) -> Command:
    text, into, cover = text.partition(" into ")
    if not (match := _MOVE.fullmatch(text)):
        raise Refusal("Give the metres, as in “move 3”, “move 3 at Vesna” or “move 3 from Vesna”.")
    how = circumstances.read(cover, {id: SHOT[id] for id in ("cover", "flimsy")}) if into else {}
    if match[2]:
        how["typed_heading"] = f"{'from' if match[2].lower() == 'from' else 'at'} {match[3]}"
    return UseFromSheet(who.id, "move", (), int(match[1]), how)
