"""The content editor's labels and descriptions for Arcanist's entries."""

from collections.abc import Iterator

from arpdesk.core.authoring.guide import Guide, Hint, IdChoices, LabelledText, modifier_hints
from arpdesk.core.content import Library
from arpdesk.systems.arcanist.content import Gear, Talent, Trait
from arpdesk.systems.arcanist.rules import LABELS

STAT = IdChoices("stat", built_in={id: label for id, label in LABELS.items() if id != "xp_spent"})

HINTS = {
    "creature": Hint("A creature", "A player character is offered it only on request."),
    "xp": Hint("XP cost"),
    "requires": Hint("Requires", "The minimum of each stat.", STAT, item="requirement"),
    "after": Hint("After the talents", refers=IdChoices("talent", "talent")),
    "medical": Hint("Treats mortal injuries"),
    "skill": Hint("Skill", "A spell, magic item or tattoo is used with Cast."),
    "dice": Hint("Damage dice"),
    "sides": Hint("Sides of each"),
    "bonus": Hint("Added damage"),
    "reach": Hint("Has reach"),
    "penetrating": Hint("Penetrating", "With this off, the damage is impact."),
    "area": Hint("Hits an area"),
    "ethi": Hint("Ethi"),
    "unblockable": Hint("Cannot be blocked"),
    "unrepulsable": Hint("Cannot be repulsed"),
    "natural": Hint("Part of the body", "It is never loot."),
    "maximum": Hint("Absorbs at most"),
    "recharge": Hint("Recharge each round"),
    "dr": Hint("DR", "A weapon's is for blocking."),
    "weight": Hint("Weight"),
    "price": Hint("Price"),
    "grants_repulse": Hint("Grants Repulse"),
    **modifier_hints(STAT),
}


def _describe(entry: Trait, library: Library) -> Iterator[LabelledText]:
    yield "", entry.words
    if isinstance(entry, Talent):
        yield "Costs", f"{entry.xp} XP"
        yield "Requires", ", ".join(f"{LABELS.get(s, s)} {n}" for s, n in entry.requires.items())
        yield "After", library.names(entry.after)
    if isinstance(entry, Gear) and entry.price:
        yield "Price", str(entry.price)


GUIDE = Guide(HINTS, _describe, unused={"Modifier.when", "Modifier.every"})
