"""A campaign, and the one way in which everything in it changes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arpdesk import systems
from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal, about
from arpdesk.core.history import History, Step
from arpdesk.core.journal import enter_levels
from arpdesk.core.sheet import Sheet
from arpdesk.core.system import System
from arpdesk.core.text import fold, suggest
from arpdesk.storage import home
from arpdesk.storage.character_store import CharacterStore
from arpdesk.storage.content.pack_store import PackStore
from arpdesk.storage.disk.faults import FileFault
from arpdesk.storage.disk.folder import DocumentFolder
from arpdesk.storage.disk.saver import Saver
from arpdesk.storage.listing import Listing
from arpdesk.storage.settings import FILE_NAME, Settings
from arpdesk.storage.settings_store import SettingsStore

if TYPE_CHECKING:
    from arpdesk.storage.fights.encounter_store import EncounterStore
    from arpdesk.storage.fights.running import RunningFights

SETTINGS = ""
Key = str | Path  # SETTINGS, a character's id, or the path of a pack
Document = Character | Settings | str | None
Documents = Mapping[Any, Document]  # by Key, but typed so that a dict of ids alone fits too


class Campaign:
    """The characters, packs, settings and encounters in one folder.

    Every undoable edit goes through `change`, which records one step, marks its files to be saved
    as a whole, and calls the listeners. Nothing is written until `save`. Encounters have histories
    of their own, and are changed through `fights`.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home.current_folder()
        self.history: History[Documents] = History()
        self.listeners: list[Callable[[], None]] = []
        self.saver = Saver(self.folder, must_exist=not folder and bool(home.chosen_name()))
        self.saver.recover()
        self._settings = SettingsStore(self.saver)
        self.packs = PackStore(self.saver)
        self.characters = CharacterStore(self.saver)
        self._stores: list[DocumentFolder[Any, Any]] = [self._settings, self.packs, self.characters]
        self._games: dict[str, System[Any]] = {}

    # Reading

    @cached_property
    def encounters(self) -> "EncounterStore":
        """Return the encounters. They are listed only now, since that loads the combat engine."""
        from arpdesk.storage.fights.encounter_store import EncounterStore

        self._stores.append(store := EncounterStore(self.saver, self.game))
        return store

    @cached_property
    def fights(self) -> "RunningFights":
        """Keeps running fights and their characters' sheets in one state. It loads the engine."""
        from arpdesk.storage.fights.running import RunningFights

        return RunningFights(self)

    def settle_old_fights(self) -> None:
        """Give the sheets the wounds from any fight that the first release left running."""
        if (self.folder / "encounters").exists():
            for summary in [each for each in self.encounters.summaries.values() if each.unsettled]:
                if encounter := self.encounters.get(summary.id):
                    self.fights.follow(encounter)

    @property
    def settings(self) -> Settings:
        return self._settings.settings

    @property
    def faults(self) -> list[FileFault]:
        """Return a fault for each file or folder that is left out of the campaign."""
        found = [fault for store in self._stores for fault in store.faults]
        return list({fault.message: fault for fault in found}.values())

    def check_folders(self) -> None:
        """Refuse if a folder cannot be read, since the campaign would seem emptier than it is."""
        for store in (self._settings, self.characters, self.packs):
            store.check_folder()

    def check_settings(self) -> None:
        """Refuse if `settings` holds only defaults because the campaign's file has a fault."""
        if FILE_NAME not in self._settings.summaries:
            self._settings.check_writable()

    @property
    def is_saved(self) -> bool:
        return self.saver.is_saved

    @property
    def listings(self) -> Mapping[str, Listing]:
        return self.characters.summaries

    def roster(self, *, in_trash: bool = False) -> list[Listing]:
        """Return the listings of the characters, with the PCs first and then by name."""
        listings = (row for row in self.listings.values() if row.in_trash == in_trash)
        return sorted(listings, key=lambda row: (row.kind != "pc", row.name.casefold(), row.id))

    def get(self, id: str) -> Character | None:
        return self.characters.get(id)

    def character(self, id: str) -> Character:
        """Return the character with this id, or refuse if its file has gone."""
        if character := self.get(id):
            return character
        raise Refusal("That character's file was removed or damaged by another program.")

    def path(self, id: str) -> Path | None:
        """Return the path of a character's file, once it has one."""
        return self.characters.path(id)

    def sheet(self, character: Character) -> Sheet:
        return self.characters.sheet(character)

    def find(self, text: str) -> Character:
        """Return the character with this id or name, or refuse if there is not exactly one."""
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
        """Return a game with this campaign's content as its library."""
        bare = systems.system(name)
        if bare.id not in self._games:
            self._games[bare.id] = replace(
                bare, offered=lambda: self.packs.library(bare, self.settings.packs_off)
            )
        return self._games[bare.id]

    @property
    def named_game(self) -> str:
        """The id of the game that the campaign names as its main one, or "" if it names none."""
        return self.settings.main_game if self.settings.main_game in systems.installed() else ""

    @property
    def main_game(self) -> System[Any]:
        """The game that it names, or else the only one that it plays, or else the program's."""
        played = {row.system for row in self.listings.values() if not row.in_trash}
        usual = played.pop() if len(played) == 1 else next(iter(systems.installed()))
        return self.game(self.named_game or usual)

    def name_main_game(self, id: str) -> None:
        settings = self.settings.model_copy(update={"main_game": id and systems.system(id).id})
        self.change("change the campaign's main game", {SETTINGS: settings})

    def options(self, game: System[Any]) -> Options:
        with about(FILE_NAME):
            return game.options.model_validate(self.settings.options.get(game.id, {}))

    def plays(self, game: System[Any]) -> bool:
        """Say whether the campaign has characters or options of this game."""
        listings = self.listings.values()
        return game.id in self.settings.options or any(row.system == game.id for row in listings)

    # Changing

    def change(
        self,
        label: str,
        after: Documents,
        run: object = None,
        as_is: bool = False,
        also: Callable[[bool], None] | None = None,
    ) -> None:
        """Replace these documents as one step, which is undone, saved and shown as a whole.

        None removes a document. Steps that follow each other with the same `run`, such as the
        keystrokes in one field, are undone together. With `as_is`, characters come from a file
        with their journals, and nothing is entered for them. `also` makes a further part of the
        step, such as ending a fight, or takes it back if it is given True.
        """
        after = {**after, **self._followers(after)}
        before = {key: self._document(key) for key in after}
        if SETTINGS in after:
            self._settings.check_writable()
        if not as_is:
            _keep_journals(before, after)
        if before != after:
            self._stamp(before, after)
        if before != after or also:  # an earlier version may have differed only in its stamps
            self._warn_of_unseen(after)
            self._put(after, also)
            self.history.record(Step(label, before, after, also), run)
            self._announce()

    def undo(self) -> Step[Documents]:
        self._check_unchanged((step := self.history.done[-1]).after)
        self._put(step.before, step.also, back=True)
        self.history.undo()
        self._announce()
        return step

    def redo(self) -> Step[Documents]:
        self._check_unchanged((step := self.history.undone[-1]).before)
        self._put(step.after, step.also)
        self.history.redo()
        self._announce()
        return step

    def undo_earlier(self, step: Step[Documents]) -> None:
        """Undo a step out of turn, unless a later one has changed the same documents."""
        done = self.history.done
        place = next(n for n, each in enumerate(done) if each is step)
        for later in reversed(done[place + 1 :]):
            if later.after.keys() & step.after.keys():
                raise Refusal(
                    f"A later edit ({later.label}) builds on {step.label}. "
                    "Undo that first, on the Characters page."
                )
        done.append(done.pop(place))
        self.undo()

    # Common changes

    def add(self, label: str, characters: Iterable[Character]) -> None:
        """Add these characters, or replace those with the same ids, as one step."""
        self.change(label, {character.id: character for character in characters})

    def edit(
        self, label: str, id: str, change: Callable[[Any], object], run: object = None
    ) -> None:
        """Apply `change` to a copy of a character, and keep the copy as one step."""
        character = self.character(id)
        self.change(label, {id: self.game(character.system).edited(character, change)}, run)

    def edit_all(self, label: str, ids: Iterable[str], change: Callable[[Any], object]) -> None:
        """Edit several characters as one step. If any edit is refused, none is made."""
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
        """Return the documents that change with a game's options, which each character copies."""
        self.check_folders()
        settings = self.settings.checked_copy()
        settings.options[game.id] = options.model_dump(mode="json")
        ids = [id for id, row in self.listings.items() if row.system == game.id]
        updated = {id: self.character(id).model_copy(update={"options": options}) for id in ids}
        return {SETTINGS: settings, **updated}

    # Disk

    def save(self, seconds: float | None = None) -> None:
        """Write what has changed. Given a time, stop soon after it, to be called again."""
        self.saver.save(seconds)
        if seconds is None:
            for store in self._stores:
                store.write_index()
            home.remember_current()

    def refresh(self) -> None:
        """Take in what the command line or a sync program has written."""
        self.saver.recover()
        for store in self._stores:
            store.scan()
        if any(store.unseen for store in self._stores):
            self.history.end_run()  # or Undo would take back that change with the next
            self._announce()

    def _locate(self, key: Key) -> tuple[DocumentFolder[Any, Any], str]:
        """Return the store that holds a document, and its key there."""
        if isinstance(key, Path):
            return self.packs, key.name
        return (self._settings, FILE_NAME) if key == SETTINGS else (self.characters, key)

    def _document(self, key: Key) -> Document:
        store, name = self._locate(key)
        document: Document = store.get(name)  # this also notices a change from outside
        return self.settings if key == SETTINGS else document

    def _followers(self, after: Documents) -> dict[str, Character]:
        """Return those whose copies of their members a change outdates, brought up to date."""

        def latest(id: str) -> Character | None:
            found = after[id] if id in after else self.get(id)
            return found if isinstance(found, Character) else None

        linked = (row for row in self.listings.values() if row.members)
        ids = [row.id for row in linked if not after.keys().isdisjoint(row.members.split("\n"))]
        ids += [id for id, new in after.items() if isinstance(new, Character) and new.members()]
        followers = {}
        for old in filter(None, map(latest, ids)):
            new = old.checked_copy()
            for member in filter(None, map(latest, old.members())):
                if member.system == new.system:
                    new.follow(member)
            if new != old:
                followers[new.id] = new
        return followers

    def _stamp(self, before: Documents, after: Documents) -> None:
        """Record in each edited character which of its parts have changed, for later merges."""
        from arpdesk.core.merging import stamping

        for key, new in after.items():
            if isinstance(old := before[key], Character) and isinstance(new, Character):
                new.stamps = stamping.after_edit(old, new, self.place)

    @cached_property
    def place(self) -> str:
        """Return a name for this copy of the campaign, which a copied folder does not share."""
        import platform

        from arpdesk.core.merging.parts import digest

        inode = self.folder.stat().st_ino if self.folder.exists() else 0
        return digest([platform.node(), ascii(self.folder.absolute()), inode])

    def _file_name(self, key: Key) -> str:
        store, name = self._locate(key)
        path = store.path(name)
        return path.name if path else "a character's file" if store is self.characters else name

    def _warn_of_unseen(self, keys: Iterable[Key]) -> None:
        """Warn if this edit covers another program's change that the user has not yet seen."""
        for key in keys:
            store, name = self._locate(key)
            if name in store.unseen:
                self.history.end_run()
                self.saver.warn(
                    f"Another program changed {self._file_name(key)} just before your edit. "
                    "Undo returns to its version."
                )

    def _put(
        self, documents: Documents, also: Callable[[bool], None] | None, back: bool = False
    ) -> None:
        with self.saver.together():
            if also:  # first, since it may refuse
                also(back)
            for key, document in documents.items():
                store, name = self._locate(key)
                store.put(name, document)

    def _check_unchanged(self, expected: Documents) -> None:
        """Refuse to undo or redo a step if another program has since changed its documents."""
        for key, document in expected.items():
            if self._document(key) != document:
                raise Refusal(
                    f"Another program has changed {self._file_name(key)} since that step. "
                    "Undoing or redoing it would lose that change."
                )

    def _announce(self) -> None:
        for store in self._stores:
            store.unseen.clear()
        for listener in self.listeners:
            listener()


def _keep_journals(before: Documents, after: Documents) -> None:
    """Start the journal of each new character, and enter the others' changes of level."""
    for key, new in after.items():
        if not isinstance(new, Character):
            continue
        if not isinstance(old := before[key], Character):
            if not new.stamps:  # or else it has a past, and an edit has brought its file back
                new.start_journal()
        elif old.journal_level != new.journal_level:
            enter_levels(new, old.journal_level, new.journal_level)
