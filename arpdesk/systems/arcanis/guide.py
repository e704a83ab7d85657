"""The content editor's labels and descriptions for Arcanis's entries."""

from collections.abc import Iterator

from arpdesk.core.authoring.guide import Guide, Hint, LabelledText
from arpdesk.core.content import Entry, Library
from arpdesk.toolkit.ledger import ModifierEntry

HINTS = {
    "most_actions": Hint("Maximum actions", "Its wearer has no more than this in a turn."),
    "hp": Hint("HP"),
    "Armor.ac": Hint("Added AC"),
    "ac": Hint("AC"),
    "magic": Hint("Allows magic"),
    "resists": Hint("Resists", "A type of damage, and how much less of it is taken.", item="type"),
    "most_crew": Hint("Maximum crew"),
    "evasive": Hint("Evasive action", "The AC that it adds."),
}


def _describe(entry: Entry, _library: Library) -> Iterator[LabelledText]:
    yield "", entry.words if isinstance(entry, ModifierEntry) else "A type that a spell can name."


GUIDE = Guide(HINTS, _describe, unused={"ModifierEntry.modifiers"})
