"""The interface through which the rest of the program reaches a game."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, cast, get_args

from arpdesk.core.assets import RESOURCES
from arpdesk.core.block_fields import BlockRules
from arpdesk.core.character import Character, Options
from arpdesk.core.content import Entry, Library, Pack, kinds_of, read_pack
from arpdesk.core.errors import about
from arpdesk.core.field_types import Field
from arpdesk.core.ledger import opening_line
from arpdesk.core.sheet import Sheet, Value

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class System(Generic[C]):
    """One game: its character, its content, and how its sheet is worked out.

    Each game's package defines one as `SYSTEM`. Storage, the commands and the window know a game
    only through this object.
    """

    id: str
    name: str
    character: type[C]
    # The fields of `arpdesk new`, in the order that they apply.
    fields: Mapping[str, Field]
    sheet: Callable[[C], Sheet]
    # Gives the print template its data, for a game that prints more than its sheet.
    printer: Callable[[C], dict[str, object]] | None = None
    blocks: BlockRules[C] | None = None  # for a game whose NPCs can be stat blocks
    # A game whose sheet is slow to make may give quicker ways to parts of it, for long lists:
    # a sheet without its descriptions, and the attributes that can be adjusted.
    brief_sheet: Callable[[C], Sheet] | None = None
    attributes: Callable[[C], dict[str, Value]] | None = None
    # Gives the entries that a campaign offers in place of the bundled ones: see Campaign.game.
    offered: Callable[[], Library] | None = None

    @property
    def options(self) -> type[Options]:
        """The model of the game's options, as its character declares it."""
        return cast(type[Options], self.character.model_fields["options"].annotation)

    @cached_property
    def entry_kinds(self) -> Mapping[str, type[Entry]]:
        """The model of each kind of entry by name, as the character's `content` declares them."""
        return kinds_of(get_args(self.character.model_fields["content"].annotation)[1])

    @property
    def library(self) -> Library:
        """The entries that a character can choose from."""
        return self.offered() if self.offered else self.bundled

    @cached_property
    def bundled(self) -> Library:
        """The entries of the bundled packs."""
        return Library(item for _, entries in self.bundled_packs for item in entries.items())

    @cached_property
    def bundled_packs(self) -> list[tuple[Pack, Library]]:
        """The header and the entries of each pack that comes with the program."""
        packs = []
        for path in sorted((RESOURCES / "packs" / self.id).glob("*.toml")):
            with about(path.name):
                pack, content = read_pack(path, self.entry_kinds)
                # Checked as a character's content, so that one validator is built and not two.
                holder = {"system": self.id, "name": "Pack", "content": content}
                packs.append((pack, Library(self.character.model_validate(holder).content)))
        return packs

    def printed(self, character: C) -> dict[str, object]:
        """Return the data that the game's print template lays out."""
        return self.printer(character) if self.printer else self.sheet(character).printed()

    def part(self, module: str, name: str) -> Any:
        """Return a constant from one of the game's modules, which is loaded only at first use."""
        package = self.character.__module__.removesuffix(".build.character")
        return getattr(importlib.import_module(f"{package}.{module}"), name)

    def new(self, name: str, options: Options | None = None) -> C:
        """Return a character that has made no choices yet."""
        name = " ".join(name.splitlines())
        with about("The new character"):
            character = self.character(system=self.id, name=name, options=options or self.options())
        if character.starting_money:
            character.record(opening_line(character.currency, character.starting_money))
        character.embed(self.library)
        return character

    def edited(self, character: C, change: Callable[[C], object]) -> C:
        """Return a validated copy of the character with the change made to it."""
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
