"""Editing a campaign's packs and their entries."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.content import Entry, Library, Pack
from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import new_id
from arpdesk.core.system import System
from arpdesk.core.text import fold
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.content import pack_file, pack_text
from arpdesk.storage.content.game_packs import GamePacks, LoadedPack
from arpdesk.storage.disk.files import numbered

HOUSE_RULES = "House rules"


class EntryDraft(NamedTuple):
    """An entry being written. It is homebrew until its author says otherwise."""

    kind: str
    fields: Mapping[str, object] = {"origin": "homebrew"}
    original: Entry | None = None  # the entry that it will replace
    stubs: Sequence[Entry] = ()  # the unsaved entries that its levels name

    @classmethod
    def of(cls, entry: Entry) -> "EntryDraft":
        return cls(entry.kind, entry.model_dump() | {"origin": "homebrew", "published": ""}, entry)

    @classmethod
    def copying(cls, entry: Entry) -> "EntryDraft":
        return cls(entry.kind, {**cls.of(entry).fields, "name": _copy_of(entry.name)})


class PackEditor:
    """Makes the Content page's changes to one game's packs.

    Each change is one undo step, and is refused if it would leave any pack with a fault.
    """

    def __init__(self, campaign: Campaign, game: System[Any]) -> None:
        self.campaign, self.game = campaign, campaign.game(game.id)

    @property
    def packs(self) -> GamePacks:
        return self.campaign.packs.of_game(self.game.id)

    @property
    def off(self) -> list[str]:
        """Return the keys of the packs that are switched off."""
        return self.campaign.settings.packs_off

    @property
    def library(self) -> Library:
        return self.game.library

    def own_packs(self) -> list[LoadedPack]:
        """Return the packs in which an entry can be saved."""
        return [pack for pack in self.packs.loaded if pack.path and pack.is_on(self.off)]

    def holders(self, id: str) -> list[LoadedPack]:
        """Return the packs that offer an entry. The last one's version is in use."""
        return self.packs.holders(id, self.off)

    @cached_property
    def reserved_ids(self) -> set[str]:
        """The ids of the game's own fields and stats, which no new entry may take."""
        hints = guide_of(self.game).hints.values()
        built_in = (id for hint in hints if hint.refers for id in hint.refers.built_in)
        return {*self.game.fields, *built_in}

    def free_id(self, kind: str, name: str, unsaved: Container[str] = ()) -> str:
        """Make an id from the name, which no entry, stat or field has yet."""
        taken = self.reserved_ids, self.packs.everything, unsaved
        return next(id for id in numbered(_slug(name) or kind) if not any(id in t for t in taken))

    def has_namesake(self, entry: Entry) -> bool:
        """Say whether the library has an entry of the same kind and name."""
        return self.packs.has_namesake(entry, self.library)

    def warnings(self, entries: Iterable[Entry]) -> list[str]:
        """Return a line for each thing in these entries that is allowed, but is hardly meant."""
        return [f"{e.name}: {text}" for e in entries for text in guide_of(self.game).warnings(e)]

    def library_with(self, *unsaved: Entry) -> Library:
        """Return all that a draft may name, even in packs that are off, and the draft itself."""
        library = Library(self.packs.everything)
        if self.off:  # the entry that is in use wins over an override that is off
            library.update(self.library)
        library.update({entry.id: entry for entry in unsaved})
        return library

    def as_copy(self, entry: Entry) -> Entry:
        name = _copy_of(entry.name)
        return entry.model_copy(update={"name": name, "id": self.free_id(entry.kind, name)})

    def save(self, entries: Sequence[Entry], pack: Path | str, label: str = "") -> None:
        """Save some entries as one step. One that is in a pack of the campaign's stays there.

        The others go into the pack with this path or name. A name that no pack has makes a new one.
        """
        own = self.own_packs()
        if isinstance(pack, str):
            named = (each.path for each in own if fold(each.header.name) == fold(pack))
            found = next(named, None)
            pack, text = (found, self.text(found)) if found else self._blank(pack)
        else:
            text = self.text(pack)
        by_pack: dict[Path, list[Entry]] = {}
        for entry in entries:
            holding = (each.path for each in reversed(own) if entry.id in each.entries)
            by_pack.setdefault(next(holding, None) or pack, []).append(entry)
        texts = {}
        for path, its_entries in by_pack.items():
            with about(path.name):
                old = text if path == pack else self.text(path)
                texts[path] = pack_text.with_entries(old, its_entries)
        self._change(label or f"save {entries[0].name}", texts)

    def remove(self, id: str) -> None:
        """Take an entry out of the campaign's pack. One that it replaced comes back."""
        *under, top = self.holders(id)
        assert top.path
        entry = top.entries[id]
        with about(top.path.name):
            text = pack_text.without_entry(self.text(top.path), entry)
        users = [user.name for user in self.users_of(id, self.packs.everything)]
        if users and sum(id in pack.entries for pack in self.packs.loaded) == 1:
            raise Refusal(f"{entry.name} is used by {', '.join(users)}. Take it out there first.")
        self._change(f"{'revert' if under else 'delete'} {entry.name}", {top.path: text})

    def users_of(self, id: str, library: Library) -> list[Entry]:
        """Return the other entries of a library that name this one."""
        return self.packs.users_of({id}, library)

    def add_pack(self, name: str) -> Path:
        path, text = self._blank(name)
        self._change(f"add the pack {name}", {path: text})
        return path

    def rename_pack(self, path: Path, name: str) -> None:
        """Rename a pack. Its id stays, so that importing it elsewhere still replaces it."""
        self._change(f"rename a pack to {name}", {path: pack_text.with_name(self.text(path), name)})

    def remove_pack(self, path: Path) -> None:
        self._change(f"remove {path.name}", {path: None})

    def switch(self, pack: LoadedPack, on: bool) -> None:
        if pack.is_essential:
            raise Refusal(f"{pack.header.name} cannot be switched off. Edit its entries instead.")
        off = [key for key in self.off if key != pack.key] + ([] if on else [pack.key])
        settings = self.campaign.settings.model_copy(update={"packs_off": off})
        label = f"switch {pack.header.name} {'on' if on else 'off'}"
        self.campaign.change(label, {SETTINGS: settings})

    def free_path(self, id: str, taken: Mapping[Path, object] = {}) -> Path:
        """Return a path for a new pack's file, named after its game and id."""
        packs = self.campaign.packs
        letters = _slug(fold(id).encode("ascii", "ignore").decode()) or "pack"
        stem = f"{self.game.id}-{letters.removeprefix(f'{self.game.id}-')}"
        paths = (packs.folder / f"{name}.toml" for name in numbered(stem))
        return next(p for p in paths if not (p.name in packs.summaries or p in taken or p.exists()))

    def new_faults(self, changes: Mapping[Path, str | None]) -> dict[Path, str]:
        """Return the faults that a change would leave in its packs, or cause in others."""
        faults = self.campaign.packs.of_game_after(self.game.id, changes).faults
        return {p: text for p, text in faults.items() if p in changes or p not in self.packs.faults}

    def _change(self, label: str, texts: Mapping[Path, str | None]) -> None:
        """Replace or remove some packs, unless that would leave any pack with a fault."""
        for path, text in texts.items():
            if text:
                with about(path.name):
                    pack_file.parse(text)
        if faults := self.new_faults(texts):
            raise Refusal("\n".join([f"Could not {label}, as it would leave:", *faults.values()]))
        self.campaign.change(label, texts)

    def text(self, path: Path) -> str:
        if (text := self.campaign.packs.get(path.name)) is None:
            raise Refusal(f"Another program has removed or damaged {path.name}.")
        return text

    def _blank(self, name: str) -> tuple[Path, str]:
        """Return the path and text of a new pack, with an id that no other table's pack has."""
        id = f"{_slug(name) or 'pack'}-{new_id()[:6]}"
        header = pack_file.FORMAT.wrap({"id": id, "system": self.game.id, "name": name})
        with about("The pack"):
            pack = Pack.model_validate(header)
        return self.free_path(name), pack_text.new(pack)


def _copy_of(name: str) -> str:
    return f"{name[:490]} (copy)"


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", fold(name).replace("'", ""))[:60].strip("-")
