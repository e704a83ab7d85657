"""Illevar's cards in plain words."""

from collections.abc import Iterator

from arpdesk.core.authoring.guide import (
    AIMS,
    Guide,
    Hint,
    Refers,
    Told,
    level_table,
    modifier_hints,
    names,
)
from arpdesk.core.content import Library
from arpdesk.systems.illevar.content import Ability, Class, Item
from arpdesk.systems.illevar.rules import LABELS
from arpdesk.toolkit.ledger import Card, Thing

HINTS = {
    "weapons": Hint("Weapons allowed"),
    "armor": Hint("Armor allowed"),
    "type": Hint("Type"),
    "cost": Hint("Cost", "In ability points."),
    "school": Hint("School", words={None: "Not a spell"}),
    "replaces": Hint(
        "“+” form of",
        "It takes that card's place.",
        Refers("ability", "ability", needs=False),
        {None: "No other card"},
    ),
    "aim": Hint("Aimed at", words=AIMS | {"enemies": "All enemies", "allies": "All allies"}),
    "damage": Hint("Damage", "Added to the d10. With damage it is an attack, and must hit."),
    "hit": Hint("To hit"),
    "heals": Hint("Heals HP"),
    "restores": Hint("Restores ability points"),
    "statuses": Hint("Gives statuses", item="status"),
    "Status.name": Hint("Status"),
    "n": Hint("N", "The number written after the status's name."),
    "Status.amount": Hint("Fixed amount", "Left out, the current N."),
    "cures": Hint("Ends statuses"),
    "quest": Hint("A quest item"),
    "price": Hint("Price"),
    **modifier_hints(Refers("stat", fixed=LABELS)),
    "levels": Hint(
        "Levels", "The cards gained at each.", Refers("ability", "ability"), item="level"
    ),
}


def _tell(entry: Card, library: Library) -> Iterator[Told]:
    yield "", entry.words
    if isinstance(entry, Class):
        yield from level_table(entry.levels, library)
    if isinstance(entry, Ability):
        yield "Replaces", names([entry.replaces], library)
    if isinstance(entry, Item) and entry.quest:
        yield "", "A quest item."
    if isinstance(entry, Thing) and entry.price:
        yield "Price", str(entry.price)


GUIDE = Guide(HINTS, _tell, unused={"Modifier.when", "Ability.modifiers", "Item.modifiers"})
