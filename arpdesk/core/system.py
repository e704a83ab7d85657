"""What a game gives the rest of the program."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from arpdesk.core.assets import RESOURCES
from arpdesk.core.character import Character, Options
from arpdesk.core.content import Entry, Library, Pack, read_pack
from arpdesk.core.errors import about
from arpdesk.core.field_types import Field
from arpdesk.core.sheet import Sheet

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class System(Generic[C]):
    id: str
    name: str
    character: type[C]
    options: type[Options]
    entry_kinds: Mapping[str, type[Entry]]
    # The fields of `arpdesk new`, in the order that they apply.
    fields: Mapping[str, Field]
    sheet: Callable[[C], Sheet]
    # The data that the game's print template lays out.
    printed: Callable[[C], dict[str, Any]]
    # What a campaign offers in place of the bundled packs: see Campaign.game.
    offered: Callable[[], Library] | None = None

    @property
    def library(self) -> Library:
        return self.offered() if self.offered else self.bundled

    @cached_property
    def bundled(self) -> Library:
        """The entries of the bundled packs."""
        return Library(item for _, entries in self.bundled_packs for item in entries.items())

    @cached_property
    def bundled_packs(self) -> list[tuple[Pack, Library]]:
        packs = []
        for path in sorted((RESOURCES / "packs" / self.id).glob("*.toml")):
            with about(path.name):
                content = read_pack(path, self.entry_kinds)
                # Checked as a character's content, so that one validator is built and not two.
                holder = {"system": self.id, "name": "Pack", "content": content}
                entries = Library(self.character.model_validate(holder).content)
                packs.append((content.pack, entries))
        return packs

    def part(self, module: str, name: str) -> Any:
        """Return a constant from one of the game's modules, which is loaded only at first use."""
        package = self.character.__module__.removesuffix(".build.character")
        return getattr(importlib.import_module(f"{package}.{module}"), name)

    def new(self, name: str, options: Options | None = None) -> C:
        name = " ".join(name.splitlines())
        with about("The new character"):
            character = self.character(system=self.id, name=name, options=options or self.options())
        character.embed(self.library)
        return character

    def edited(self, character: C, change: Callable[[C], object]) -> C:
        """The character after a change. The original is untouched, and the result is valid."""
        draft = character.checked_copy()
        change(draft)
        with about(character.name):
            held = dict(draft.content)
            draft.embed(self.library)
            # A pack's new declaration comes with other new content, and never by itself.
            taken = [e for id, e in draft.content.items() if character.content.get(id) is not e]
            if taken and all(entry.is_declaration and entry.id not in held for entry in taken):
                draft.content = {id: e for id, e in draft.content.items() if id in held}
            return draft.checked_copy()
