"""Characters whose copies of entries differ from the campaign's, and what updating would change."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from arpdesk.core.authoring import validation
from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.character import Character
from arpdesk.core.content import Entry, Library
from arpdesk.core.sheet import Change
from arpdesk.core.statblock import differences
from arpdesk.core.system import System
from arpdesk.core.text import named_or_counted
from arpdesk.storage.campaign import Campaign


@dataclass
class OutdatedCharacter:
    """A character whose copies of some entries differ from the campaign's."""

    game: System[Any]
    character: Character
    entries: list[Entry]  # as the campaign has them

    def update(self, character: Character) -> None:
        """Give a draft of the character the campaign's entries, keeping its own secrets."""
        for entry in self.entries:
            character.keep_copy(entry.or_secret_of(character.content.get(entry.id)))

    def changes(self) -> list[Change]:
        """Return what the update would change on the sheet, apart from the starter tags."""
        before = self.character.checked_copy()
        for entry in (entry for entry in self.entries if entry.id in before.content):
            before.keep_copy(before.content[entry.id].model_copy(update={"origin": entry.origin}))
        after = self.game.edited(self.character, self.update)
        return differences(self.game.sheet(before), self.game.sheet(after))


def users(campaign: Campaign, game: System[Any], ids: Collection[str]) -> list[str]:
    """Return the ids of the characters that hold any of these entries, without opening them."""
    rows = [row for row in campaign.roster() if row.system == game.id]
    if any(id in game.library and game.library[id].is_declaration for id in ids):
        return [row.id for row in rows]
    wanted = {word for id in ids for word in id.split()}
    return [row.id for row in rows if not wanted.isdisjoint(row.entries.split())]


def find(
    campaign: Campaign, game: System[Any], ids: Collection[str], characters: Iterable[str]
) -> list[OutdatedCharacter]:
    """Return those of the characters whose copy of any of these entries differs."""
    offered = [game.library[id] for id in ids if id in game.library]
    return [
        OutdatedCharacter(game, character, entries)
        for character in filter(None, map(campaign.get, characters))
        if (entries := [entry for entry in offered if _differs(character, entry)])
    ]


def _differs(character: Character, entry: Entry) -> bool:
    """Say whether a character's copy differs. A secret that only the copy has does not count."""
    if not (held := character.content.get(entry.id)):
        return entry.is_declaration
    return bool(held.kind == entry.kind and held != entry.or_secret_of(held))


def accept(campaign: Campaign, outdated: Iterable[OutdatedCharacter]) -> None:
    """Update these characters, as they are by now, in one step."""
    updated = [
        each.game.edited(campaign.character(each.character.id), each.update) for each in outdated
    ]
    who = named_or_counted([each.name for each in updated], "character")
    campaign.add(f"update {who}", updated)


def entry_changes(game: System[Any], held: Library, new: Entry) -> list[Change]:
    """Describe how the campaign's entry differs from a character's copy of it."""
    if not (old := held.get(new.id)):
        return [Change("", "none", "new")]
    new = new.or_secret_of(old)

    def lines(entry: Entry, library: Library) -> dict[str, str]:
        found = {"Name": entry.name, "Flavour": entry.text, "Source": entry.origin}
        for label, text in guide_of(game).describe(entry, library):
            found[label] = f"{found.get(label, '')} {text}".strip()
        return found | {"Secret": entry.secret}

    before, after = lines(old, held), lines(new, game.library)
    changes = [
        Change(label, before.get(label) or "none", after.get(label) or "none")
        for label in before | after
        if before.get(label) != after.get(label)
    ]
    return changes or [
        Change(part.hint.label, str(getattr(old, name)), str(getattr(new, name)))
        for name, part in validation.shape_of(game, new.kind).parts.items()
        if getattr(old, name) != getattr(new, name)
    ]
