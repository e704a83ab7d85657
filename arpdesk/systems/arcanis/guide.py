"""Arcanis's entries in plain words."""

from collections.abc import Iterator

from arpdesk.core.authoring.guide import Guide, Hint, Told
from arpdesk.core.content import Entry, Library
from arpdesk.toolkit.ledger import Card

HINTS = {
    "most_actions": Hint("Most actions", "Its wearer has no more than this in a turn."),
    "hp": Hint("HP"),
    "Armor.ac": Hint("Added AC"),
    "ac": Hint("AC"),
    "magic": Hint("Allows magic"),
    "resists": Hint("Resists", "A type of damage, and how much less of it is taken.", item="type"),
    "most_crew": Hint("Most crew"),
    "evasive": Hint("Evasive action", "The AC that it adds."),
}


def _tell(entry: Entry, _library: Library) -> Iterator[Told]:
    yield "", entry.words if isinstance(entry, Card) else "A type that a spell can name."


GUIDE = Guide(HINTS, _tell, unused={"Card.modifiers"})
