"""The conditions on a character's sheet: what they add to its numbers, and how they are listed."""

from arpdesk.core.sheet import ConditionLine
from arpdesk.core.text import counted
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import HeldCondition, Hero
from arpdesk.systems.arpijia.content.describe import Describer
from arpdesk.systems.arpijia.content.entries import Condition

SURPRISED = ConditionLine(
    "surprised", "Surprised", text="No turn, Evasion Roll or block until the next round."
)
STEADY = ("health", "armor", rules.NATURAL, *rules.SLOTS)  # no condition changes these maximums


def as_traits(hero: Hero) -> list[Condition]:
    """Return the character's conditions, each with only the modifiers that a condition can have."""
    entries = (hero.entry(held.entry, Condition) for held in hero.conditions)
    return [
        entry.model_copy(update={"modifiers": [m for m in entry.modifiers if m.stat not in STEADY]})
        for entry in entries
    ]


def lines_of(hero: Hero, words: Describer) -> list[ConditionLine]:
    def line(held: HeldCondition, suffix: str = "") -> ConditionLine:
        entry = hero.entry(held.entry, Condition)
        lasts = with_secrecy(time_left(entry, held.turns, held.is_timed), held.is_secret)
        text = words.with_power(held.damage, held.spirit)(entry)
        return ConditionLine(entry.id, entry.name + suffix, lasts, held.giver_name, text)

    return [
        *([SURPRISED] if hero.spent.surprised else []),
        *map(line, hero.conditions),
        *(line(held, " on a foe") for held in hero.inflicted),
    ]


def with_secrecy(lasts: str, is_secret: bool) -> str:
    return ", ".join(filter(None, [lasts, "secret" if is_secret else ""]))


def time_left(condition: Condition, turns: int, is_timed: bool = False) -> str:
    """Say when a condition ends, as in "2 turns left", or return "" if it lasts until removed."""
    match condition.ends, turns:
        case None, _ if not is_timed:
            return ""
        case "next_attack", 1:
            return "for the next attack"
        case "giver_turn", 1:
            return "until the next round" if condition.harmful else "until your next turn"
        case ends, _:
            unit = {"next_attack": "attack", "giver_turn": "round"}.get(ends or "", "turn")
            return f"{counted(turns, unit)} left"
