"""A campaign, and the one door through which everything in it changes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from arpdesk import systems
from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal, about
from arpdesk.core.history import History, Step
from arpdesk.core.sheet import Sheet
from arpdesk.core.system import System
from arpdesk.core.text import fold, suggest
from arpdesk.storage.content.packs import Packs
from arpdesk.storage.disk import files
from arpdesk.storage.disk.backups import Fault
from arpdesk.storage.disk.saver import Saver
from arpdesk.storage.home import current_folder
from arpdesk.storage.listing import Listing
from arpdesk.storage.settings import FILE_NAME, Settings
from arpdesk.storage.shelf import Shelf

SETTINGS = ""
Key = str | Path  # SETTINGS, a character's id, or the path of a pack
Document = Character | Settings | str | None
Documents = Mapping[Any, Document]  # by Key


class Campaign:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or current_folder()
        self.history: History[Documents] = History()
        self.listeners: list[Callable[[], None]] = []
        self.saver = Saver()
        self._shelf = Shelf(self.folder / "characters", self.saver)
        self.packs = Packs(self.folder / "packs", self.saver)
        self._games: dict[str, System[Any]] = {}
        self._settings_file = self.folder / FILE_NAME
        self._settings_stamp: files.Stamp | None = None
        self.settings = self._saved_settings = Settings()
        self._read_settings()

    # Reading

    @property
    def faults(self) -> list[Fault]:
        return [*self._settings_faults, *self.packs.faults, *self._shelf.faults]

    @property
    def is_saved(self) -> bool:
        unsaved = self._shelf.unsaved or self.packs.unsaved
        return not unsaved and self.settings == self._saved_settings

    @property
    def unsaved(self) -> int:
        return len(self._shelf.unsaved)

    @property
    def listings(self) -> Mapping[str, Listing]:
        return self._shelf.listings

    def roster(self, *, in_trash: bool = False) -> list[Listing]:
        listings = (row for row in self._shelf.listings.values() if row.in_trash == in_trash)
        return sorted(listings, key=lambda row: (row.kind != "pc", row.name.casefold(), row.id))

    def get(self, id: str) -> Character | None:
        return self._shelf.get(id)

    def character(self, id: str) -> Character:
        if character := self.get(id):
            return character
        raise Refusal("That character's file was removed or damaged by another program.")

    def path(self, id: str) -> Path | None:
        """Of a character's file, once it has one."""
        return self._shelf.saved_path(id)

    def sheet(self, character: Character) -> Sheet:
        return self._shelf.sheet(character)

    def find(self, text: str) -> Character:
        """The character with this id or name."""
        roster = self.roster()
        found = (
            [row for row in roster if row.id == text]
            or [row for row in roster if row.name == text]
            or [row for row in roster if fold(row.name) == fold(text)]
        )
        if len(found) > 1:
            ids = ", ".join(row.id for row in found)
            raise Refusal(f"{len(found)} characters are called “{text}”. Use an id: {ids}")
        if not found:
            nearest = suggest(text, (row.name for row in roster))
            raise Refusal(f"There is no character or file “{text}”. {nearest}".strip())
        return self.character(found[0].id)

    def game(self, name: str) -> System[Any]:
        """A game, with this campaign's content as its library."""
        bare = systems.system(name)
        if bare.id not in self._games:
            self._games[bare.id] = replace(
                bare, offered=lambda: self.packs.library(bare, self.settings.packs_off)
            )
        return self._games[bare.id]

    def options(self, game: System[Any]) -> Options:
        with about(self._settings_file.name):
            return game.options.model_validate(self.settings.options.get(game.id, {}))

    def plays(self, game: System[Any]) -> bool:
        listings = self._shelf.listings.values()
        return game.id in self.settings.options or any(row.system == game.id for row in listings)

    # The door

    def change(self, label: str, after: Documents, run: object = None) -> None:
        """Make one step, which is undone, saved and shown as a whole."""
        if SETTINGS in after and self._settings_faults:
            raise Refusal(f"{self._settings_faults[0].message} Restore or remove it first.")
        before = {key: self._document(key) for key in after}
        if before != after:
            self._warn_of_unseen(after)
            self._put(after)
            self.history.record(Step(label, before, after), run)
            self._announce()

    def undo(self) -> Step[Documents]:
        self._check_unchanged(self.history.done[-1].after)
        self._put((step := self.history.undo()).before)
        self._announce()
        return step

    def redo(self) -> Step[Documents]:
        self._check_unchanged(self.history.undone[-1].before)
        self._put((step := self.history.redo()).after)
        self._announce()
        return step

    # Ways through it

    def add(self, label: str, characters: Iterable[Character]) -> None:
        self.change(label, {character.id: character for character in characters})

    def edit(
        self, label: str, id: str, change: Callable[[Any], object], run: object = None
    ) -> None:
        character = self.character(id)
        self.change(label, {id: self.game(character.system).edited(character, change)}, run)

    def edit_all(self, label: str, ids: Iterable[str], change: Callable[[Any], object]) -> None:
        """One step for them all. If any is refused, none is changed."""
        characters = map(self.character, ids)
        self.add(label, [self.game(c.system).edited(c, change) for c in characters])

    def duplicate(self, id: str) -> Character:
        original = self.character(id)
        self.add(f"duplicate {original.name}", [copy := original.duplicate()])
        return copy

    def set_trashed(self, id: str, in_trash: bool) -> None:
        label = f"{'delete' if in_trash else 'restore'} {self.character(id).name}"
        self.edit(label, id, lambda character: setattr(character, "in_trash", in_trash))

    def empty_trash(self) -> None:
        self.change("empty the trash", {row.id: None for row in self.roster(in_trash=True)})

    def with_options(self, game: System[Any], options: Options) -> Documents:
        """The documents that change with a game's options: each character holds a copy of them."""
        settings = self.settings.checked_copy()
        settings.options[game.id] = options.model_dump(mode="json")
        ids = [id for id, row in self._shelf.listings.items() if row.system == game.id]
        updated = {id: self.character(id).model_copy(update={"options": options}) for id in ids}
        return {SETTINGS: settings, **updated}

    # Disk

    def unsaved_files(self) -> dict[Path, bytes | None]:
        """What a save would write, or with no data remove."""
        return self.packs.unsaved_files() | self._shelf.unsaved_files()

    def save(self, seconds: float | None = None) -> None:
        """Given a time, it stops soon after that, and may have to be called again."""
        if self.settings != self._saved_settings:
            data, seen = self.settings.encode(), self._settings_stamp
            self._settings_stamp = self.saver.save(self._settings_file, data, seen)
            self._saved_settings = self.settings
        self.packs.save()
        self._shelf.save(seconds and monotonic() + seconds)

    def refresh(self) -> None:
        """Take in what the command line or a sync program has written."""
        self.saver.rescue()
        before = self.settings, self._settings_faults, self._shelf.faults
        if self.settings == self._saved_settings:
            self._read_settings()
        self._shelf.scan()
        self.packs.scan()
        after = self.settings, self._settings_faults, self._shelf.faults
        if self._shelf.news or self.packs.news or before != after:
            self.history.end_run()  # or Undo would take back that change with the next
            self._announce()

    def _read_settings(self) -> None:
        path, settings = self._settings_file, Settings()
        self._settings_faults: list[Fault] = []
        self._settings_stamp = files.stamp(path)
        try:
            settings = Settings.read(path) if self._settings_stamp else settings
        except Refusal as error:
            self._settings_faults = [Fault.of(path, error, Settings.read)]
        self.settings = self._saved_settings = settings

    def _warn_of_unseen(self, keys: Iterable[Key]) -> None:
        """An edit that was made with the old version in view may cover another program's."""
        for key in (key for key in keys if key in self._shelf.news or key in self.packs.news):
            self.history.end_run()
            self.saver.warn(
                f"Another program changed {self._file_name(key)} just before your edit. "
                "Undo returns to its version."
            )

    def _file_name(self, key: Key) -> str:
        path = key if isinstance(key, Path) else self.path(key) if key else self._settings_file
        return path.name if path else "a character's file"

    def _document(self, key: Key) -> Document:
        if isinstance(key, Path):
            return self.packs.get(key)
        return self.settings if key == SETTINGS else self.get(key)

    def _put(self, documents: Documents) -> None:
        for key, document in documents.items():
            if isinstance(document, Settings):
                self.settings = document
            elif isinstance(key, Path) or isinstance(document, str):
                assert not isinstance(document, Character)
                self.packs.put(key, document)
            else:
                self._shelf.put(key, document)

    def _check_unchanged(self, expected: Documents) -> None:
        for key, document in expected.items():
            if self._document(key) != document:
                raise Refusal(
                    f"Another program has changed {self._file_name(key)} since that step. "
                    "Undoing or redoing it would lose that change."
                )

    def _announce(self) -> None:
        self._shelf.news.clear()
        self.packs.news.clear()
        for listener in self.listeners:
            listener()
