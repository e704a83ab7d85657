"""The labels and descriptions of a game's entries, for the editor and the check of a pack.

They are kept apart from the models so that none of them is loaded when the program starts.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from pydantic import BaseModel

from arpdesk.core.content import Entry, Library
from arpdesk.core.system import C, System
from arpdesk.core.text import titled

LabelledText = tuple[str, str]  # a label, which may be empty, and its text


@dataclass(frozen=True, eq=False)
class IdChoices:
    """The ids that a field may hold: those of one kind of entry, and the game's built-in ones."""

    noun: str
    kind: str = ""
    built_in: Mapping[str, str] = field(default_factory=dict)
    required: bool = True  # if not, the entry only mentions the other and works without it
    other_kinds: tuple[str, ...] = ()
    nicknames: Mapping[str, str] = field(default_factory=dict)  # ids by the words of other games

    def accepts(self, id: str, library: Library) -> bool:
        return id in self.built_in or (id in library and self._is_of_its_kinds(library[id]))

    def _is_of_its_kinds(self, entry: Entry) -> bool:
        return entry.kind == self.kind or entry.kind in self.other_kinds

    def choices(self, library: Library) -> dict[str, str]:
        """Return each id with its name. Entries of the same name are told apart by their ids."""
        entries = sorted((e.name, id) for id, e in library.items() if self._is_of_its_kinds(e))
        count = Counter(name for name, _ in entries)
        named = {id: name if count[name] == 1 else f"{name} ({id})" for name, id in entries}
        return {**self.built_in, **named, **self.built_in}  # these come first, and keep their words


class Hint(NamedTuple):
    """How the editor labels and explains one field of an entry."""

    label: str
    tip: str = ""
    refers: IdChoices | None = None
    words: Mapping[Any, str] = {}  # the label of each value, where None means left out
    item: str = ""  # what one item of a list is called
    only_if: tuple[str, Collection[object]] | None = None  # shown for these values of a field


@dataclass(frozen=True, eq=False)
class Guide:
    """Everything that the content editor needs to know of one game. Each defines `GUIDE`."""

    # The hints by "field" or "Model.field", in the order of the form.
    hints: Mapping[str, Hint]
    # Says what an entry does. Everything that the entry refers to is in the library.
    describer: Callable[[Any, Library], Iterable[LabelledText]]
    # Each "Model.field" that a model inherits, and the game's rules never read.
    unused: Collection[str] = ()
    # Says why a bundled entry cannot be replaced by another, or gives "" if it can.
    replacement_error: Callable[[Any, Any], str] = lambda _old, _new: ""
    # Points out what is allowed in an entry, but is unlikely to be meant.
    warnings: Callable[[Entry], Iterable[str]] = lambda _entry: ()
    # If its classes have levels, the two fields of `arpdesk new` that set a class and its level.
    class_fields: tuple[str, ...] = ()
    # For each kind that a table may name before it exists, the fields of one that does nothing.
    stubs: Mapping[str, Mapping[str, object]] = field(default_factory=dict)

    def is_stub(self, entry: Entry) -> bool:
        """Return whether an entry has only the name that a table gave it."""
        if entry.kind not in self.stubs or entry.origin != "homebrew":
            return False
        own = entry.model_dump(exclude_defaults=True, exclude={"kind", "id", "name", "origin"})
        return own == self.stubs[entry.kind]

    def fields(self, model: type[BaseModel]) -> dict[str, Hint]:
        """Return the hint of each field that the editor shows for a model, in the form's order."""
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
        """Return what an entry does, as labelled lines and without its flavour text."""
        bare = entry.model_copy(update={"text": ""})
        return [(label, text) for label, text in self.describer(bare, library) if text]


def _keys(model: type[BaseModel], name: str) -> list[str]:
    """Return the keys under which a field's hint may be given, the most specific first."""
    return [*(f"{base.__name__}.{name}" for base in model.__mro__), name]


def modifier_hints(stat: IdChoices) -> dict[str, Hint]:
    """Return the hints for an entry's modifiers, which may name these stats."""
    return {
        "modifiers": Hint("Modifiers", "What it adds to, or takes from, a stat.", item="modifier"),
        "gains": Hint("Gains", "What each level adds to a stat.", stat, item="gain"),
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
        "Source",
        "Choose the publisher's only for what you copied from the game's own rules.",
        words={
            "homebrew": "Homebrew",
            "published": "The publisher's",
            "starter": "arpdesk's starter numbers",
        },
    ),
    "Entry.published": Hint(
        "Published part",
        "The part of this starter entry that comes from the publisher.",
        only_if=("origin", ["starter"]),
    ),
}


def guide_of(game: System[C]) -> Guide:
    """Return a game's guide, which is loaded at its first use."""
    return cast(Guide, game.part("guide", "GUIDE"))
