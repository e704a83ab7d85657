"""The content editor's labels and descriptions for Tainted Arena's entries."""

from collections.abc import Iterator

from arpdesk.core.authoring.guide import (
    AIMS,
    Guide,
    Hint,
    IdChoices,
    LabelledText,
    modifier_hints,
)
from arpdesk.core.content import Library
from arpdesk.core.text import number
from arpdesk.systems.tainted_arena.build.character import Gladiator
from arpdesk.systems.tainted_arena.build.derive import summon_text
from arpdesk.systems.tainted_arena.content import TRIGGERS, Class, Gear, Stat, Status, Summon, Trait
from arpdesk.systems.tainted_arena.rules import ELEMENTS, LABELS

ABILITY = IdChoices("ability", "ability")

HINTS = {
    "creature": Hint("A creature", "A player character is offered it only on request."),
    "baseline": Hint("Baseline", "What every character starts with."),
    "use": Hint("Used as", "A Constant's modifiers are always on, a Boosting one's while it runs."),
    "trigger": Hint(
        "Trigger",
        "What fires the Reaction.",
        words={id: words[0].upper() + words[1:] for id, words in TRIGGERS.items()},
        only_if=("use", ["reaction"]),
    ),
    "spell": Hint("A spell"),
    "sp": Hint("SP cost"),
    "upkeep": Hint("SP upkeep", only_if=("use", ["boosting"])),
    "once": Hint("Once a fight"),
    "turns": Hint(
        "Lasts for turns",
        "They are its bearer's turns. With 0, a Boosting ability runs until the fight ends.",
    ),
    "affects": Hint("Its modifiers go to", words={"self": "Its user", "target": "Its target"}),
    "charges": Hint("Charges for a turn", "It is released on the next turn."),
    "aim": Hint("Aimed at", words=AIMS | {"enemies": "All enemies"}),
    "damage": Hint("Damage", "Added to an attack's. A Reaction deals just this."),
    "greater": Hint("A greater summon"),
    "ep": Hint("EP"),
    "lp": Hint("LP"),
    "Summon.sp": Hint("SP"),
    "atk": Hint("Atk"),
    "acc": Hint("Acc"),
    "eva": Hint("Eva"),
    "dr": Hint("DR"),
    "hit": Hint("To hit"),
    "edge": Hint("Edge"),
    "element": Hint("Element"),
    "ranged": Hint("Ranged"),
    "heals": Hint("Heals"),
    "restores": Hint("Restores SP"),
    "counters": Hint("Counters a spell", only_if=("use", ["reaction"])),
    "summons": Hint("Summons", refers=IdChoices("summon", "summon"), words={None: "Nothing"}),
    "abilities": Hint("Abilities", refers=ABILITY),
    "starting_sp": Hint("Starting SP", "Only the primary class gives it."),
    "xp": Hint("XP a level", "Level n costs n times this."),
    "slot": Hint("Worn as", "Such as amulet, ring, chain or cloak."),
    "price": Hint("Price in silver"),
    **modifier_hints(IdChoices("stat", "stat", LABELS)),
    "levels": Hint("Levels", "The abilities gained at each.", ABILITY, item="level"),
}


def _describe(entry: Trait, library: Library) -> Iterator[LabelledText]:
    yield "", entry.words
    match entry:
        case Stat():
            yield "Baseline", number(entry.baseline)
        case Status():
            statuses = ", ".join(affinity.status for affinity in ELEMENTS.values())
            yield "Applies", f"Under the element's status of the same name: {statuses}."
        case Summon():
            caller = Gladiator(system="tainted-arena", name="Anyone")
            caller.choose("summon", entry)
            caller.embed(library)
            yield "Stat block", summon_text(caller, entry)
        case Gear():
            yield "Price", f"{entry.price} silver" if entry.price else ""
        case Class():
            yield "XP", f"Level n costs n × {entry.xp}"
            yield from entry.level_lines(entry.levels, library)


GUIDE = Guide(
    HINTS,
    _describe,
    unused={"Modifier.when", "Stat.modifiers", "Item.modifiers"},
    class_fields=("primary", "primary_level"),
    stubs={"ability": {"use": "constant"}},
)
