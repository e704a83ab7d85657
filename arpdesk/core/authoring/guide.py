"""What a game says of its entries, for the editor, the compendium and the check of a pack.

It is apart from the models so that none of it is loaded at the start.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel

from arpdesk.core.content import Entry, Library
from arpdesk.core.system import System
from arpdesk.core.text import titled

LabelledText = tuple[str, str]  # a label, which may be empty, and its text


@dataclass(frozen=True, eq=False)
class IdChoices:
    """What an id may name: an entry of one kind, or one of the game's own words."""

    noun: str
    kind: str = ""
    built_in: Mapping[str, str] = field(default_factory=dict)
    required: bool = True  # or else it only mentions it, and works without it

    def accepts(self, id: str, library: Library) -> bool:
        return id in self.built_in or (id in library and library[id].kind == self.kind)

    def choices(self, library: Library) -> dict[str, str]:
        """Each id with its name. Namesakes are told apart by their ids."""
        entries = sorted((e.name, id) for id, e in library.items() if e.kind == self.kind)
        count = Counter(name for name, _ in entries)
        named = {id: name if count[name] == 1 else f"{name} ({id})" for name, id in entries}
        return {**self.built_in, **named}


class Hint(NamedTuple):
    """A field, in plain words."""

    label: str
    tip: str = ""
    refers: IdChoices | None = None
    words: Mapping[Any, str] = {}  # for a choice's values; None is for leaving it out
    item: str = ""  # what one item of a list is called
    only_if: tuple[str, Collection[object]] | None = None  # another field, and its values


def _no_objection(_old: Any, _new: Any) -> str:
    return ""


@dataclass(frozen=True, eq=False)
class Guide:
    # By "field" or "Model.field", in the order of the form.
    hints: Mapping[str, Hint]
    # What an entry does. Everything that it refers to is in the library.
    describer: Callable[[Any, Library], Iterable[LabelledText]]
    # Each "Model.field" that a model inherits, and the game's rules never read.
    unused: Collection[str] = ()
    # Why a bundled entry cannot be replaced by this other.
    replacement_error: Callable[[Any, Any], str] = _no_objection

    def fields(self, model: type[BaseModel]) -> dict[str, Hint]:
        hints = {**_FIRST, **self.hints, **_LAST}
        keys = {
            name: next((key for key in _keys(model, name) if key in hints), None)
            for name in model.model_fields
            if name not in ("kind", "id") and not set(_keys(model, name)) & set(self.unused)
        }
        order = {key: place for place, key in enumerate(hints)}
        found = {name: hints[key] if key else Hint(titled(name)) for name, key in keys.items()}
        unhinted = len(_FIRST) - 0.5  # straight after the name and the flavour
        return dict(sorted(found.items(), key=lambda f: order.get(keys[f[0]] or "", unhinted)))

    def describe(self, entry: Entry, library: Library) -> list[LabelledText]:
        """Without its flavour, which a description falls back on."""
        bare = entry.model_copy(update={"text": ""})
        return [(label, text) for label, text in self.describer(bare, library) if text]


def _keys(model: type[BaseModel], name: str) -> list[str]:
    return [*(f"{base.__name__}.{name}" for base in model.__mro__), name]


def level_table(levels: Mapping[int, Iterable[str]], library: Library) -> list[LabelledText]:
    return [(f"Level {level}", library.names(levels[level])) for level in sorted(levels)]


def modifier_hints(stat: IdChoices) -> dict[str, Hint]:
    return {
        "modifiers": Hint("Modifiers", "What it adds to, or takes from, a stat.", item="modifier"),
        "stat": Hint("Stat", refers=stat),
        "amount": Hint("Amount"),
        "every": Hint(
            "Every … levels",
            "0 counts it once, 1 at each level, 2 at every second level.",
            words={0: "Once"},
        ),
    }


AIMS = {
    "self": "Oneself",
    "enemy": "One enemy",
    "enemies": "Several enemies",
    "ally": "One ally",
    "allies": "Several allies",
}
_FIRST = {
    "Entry.name": Hint("Name"),
    "Entry.text": Hint("Flavour", "How it looks or feels. The fields below say what it does."),
}
_LAST = {
    "Entry.secret": Hint(
        "Secret", "Only the GM reads this. It is left out of exports and prints, as GM notes are."
    ),
    "Entry.origin": Hint(
        "Whose numbers",
        "Choose the publisher's only for what you copied from the game's own rules.",
        words={
            "homebrew": "Homebrew",
            "published": "The publisher's",
            "starter": "arpdesk's starter numbers",
        },
    ),
    "Entry.published": Hint(
        "Published part",
        "Of a starter entry, the part that is the publisher's.",
        only_if=("origin", ["starter"]),
    ),
}


def guide_of(game: System[Any]) -> Guide:
    guide: Guide = game.part("guide", "GUIDE")
    return guide
