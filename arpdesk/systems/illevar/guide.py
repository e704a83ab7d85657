"""The content editor's labels and descriptions for Illevar's cards."""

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
from arpdesk.systems.illevar.content import Ability, Class, Item
from arpdesk.systems.illevar.rules import LABELS
from arpdesk.toolkit.ledger import ModifierEntry, Possession

HINTS = {
    "creature": Hint("A creature", "A player character is offered it only on request."),
    "weapons": Hint("Weapons allowed"),
    "armor": Hint("Armor allowed"),
    "type": Hint("Type"),
    "cost": Hint("Cost", "In ability points."),
    "school": Hint("School", words={None: "Not a spell"}),
    "replaces": Hint(
        "“+” form of",
        "It takes that card's place.",
        IdChoices("ability", "ability", required=False),
        {None: "No other card"},
    ),
    "aim": Hint("Aimed at", words=AIMS | {"enemies": "All enemies", "allies": "All allies"}),
    "damage": Hint("Damage", "Added to the die. With damage it is an attack, and must hit."),
    "die": Hint("Damage die", "Its number of sides."),
    "hit": Hint("To hit"),
    "heals": Hint("Heals HP"),
    "restores": Hint("Restores ability points"),
    "statuses": Hint("Gives statuses", item="status"),
    **{
        f"{kind}.statuses": Hint("Statuses while worn", "They do not count down.", item="status")
        for kind in ("Armor", "Accessory")
    },
    "Status.name": Hint("Status"),
    "n": Hint("N", "The number written after the status's name."),
    "Status.amount": Hint("Fixed amount", "If it is left out, the amount is the current N."),
    "cures": Hint("Ends statuses"),
    "picture": Hint("Picture", words={None: "One that suits it"}),
    "quest": Hint("A quest item"),
    "price": Hint("Price"),
    **modifier_hints(IdChoices("stat", built_in=LABELS)),
    "levels": Hint(
        "Levels", "The cards gained at each.", IdChoices("ability", "ability"), item="level"
    ),
}


def _describe(entry: ModifierEntry, library: Library) -> Iterator[LabelledText]:
    yield "", entry.words
    if isinstance(entry, Class):
        yield from entry.level_lines(entry.levels, library)
    if isinstance(entry, Ability):
        yield "Replaces", library.names([entry.replaces])
    if isinstance(entry, Item) and entry.quest:
        yield "", "A quest item."
    if isinstance(entry, Possession) and entry.price:
        yield "Price", str(entry.price)


_ONLY_WHEN_PLAYED = ("aim", "damage", "die", "hit", "heals", "restores", "cures")
_UNUSED = {f"{kind}.{name}" for kind in ("Armor", "Accessory") for name in _ONLY_WHEN_PLAYED}
GUIDE = Guide(
    HINTS,
    _describe,
    unused={"Modifier.when", "Ability.modifiers", "Item.modifiers", *_UNUSED},
    class_fields=("class", "level"),
    stubs={"ability": {}},
)
