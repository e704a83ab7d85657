"""A campaign's own packs: TOML files that add to the bundled ones, or override them."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arpdesk import systems
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.storage import backups, files, pack_file
from arpdesk.storage.shelf import Fault

if TYPE_CHECKING:
    from arpdesk.storage.pack_stack import Stack


class Packs:
    """Each is a document of the campaign: its text, under its path as the key."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.texts: dict[Path, str] = {}
        self.unsaved: set[Path] = set()
        self._stamps: dict[Path, files.Stamp | None] = {}
        self._unread: dict[Path, str] = {}
        self._stacks: dict[str, Stack] = {}
        self._news = False  # of a scan that nobody has been told of
        self.scan()

    @property
    def faults(self) -> list[Fault]:
        found = dict(self._unread)
        for path, text in self.texts.items():
            try:
                system = pack_file.parse(text).system
            except Refusal as error:
                found[path] = f"{path.name}: {error}"
            else:
                found |= self.stack(system).faults
        return [Fault(path, message, self._has_backup(path)) for path, message in found.items()]

    def get(self, path: Path) -> str | None:
        if path not in self.unsaved and self._changed_outside(path):
            self._news = self.scan()
        return self.texts.get(path)

    def put(self, path: Path, text: str | None) -> None:
        if text is None:
            del self.texts[path]
        else:
            self.texts[path] = text
        self.unsaved.add(path)
        self._stacks.clear()

    def save(self) -> None:
        for path in list(self.unsaved):
            if self._changed_outside(path):
                files.set_aside(path)
            text = self.texts.get(path)
            backups.save(path, None if text is None else text.encode())
            self._stamps[path] = files.stamp(path)
            self.unsaved.discard(path)

    def scan(self) -> bool:
        """Take in what something else has written, and say whether there was anything."""
        paths = {*self._stamps, *self.folder.glob("[!.]*.[tT][oO][mM][lL]")} - self.unsaved
        news, self._news = self._news, False
        for path in filter(self._changed_outside, paths):
            self._take_in(path)
            news = True
        return news

    def library(self, game: System[Any], off: Collection[str]) -> Library:
        is_plain = not self.texts and not any(key.startswith(f"{game.id}/") for key in off)
        return game.bundled if is_plain else self.stack(game.id).library(off)

    def stack(self, system: str) -> "Stack":
        if system not in self._stacks:
            self._stacks[system] = self.stack_with(system, {})
        return self._stacks[system]

    def stack_with(self, system: str, changes: Mapping[Path, str | None]) -> "Stack":
        """A game's packs as they would be after a change."""
        from arpdesk.storage.pack_stack import Stack

        texts = {**self.texts, **changes}
        return Stack(
            systems.system(system), {path: text for path, text in texts.items() if text is not None}
        )

    def _changed_outside(self, path: Path) -> bool:
        return files.stamp(path) != self._stamps.get(path)

    def _take_in(self, path: Path) -> None:
        self.texts.pop(path, None)
        self._unread.pop(path, None)
        self._stacks.clear()
        self._stamps[path] = files.stamp(path)
        if self._stamps[path]:
            try:
                self.texts[path] = pack_file.read(path)
            except Refusal as error:
                self._unread[path] = str(error)

    def _has_backup(self, path: Path) -> bool:
        """A newer arpdesk's pack is not damaged, so its older backup is not offered."""
        try:
            pack_file.parse(pack_file.read(backups.backup_of(path)))
        except Refusal:
            return False
        return not pack_file.is_newer(self.texts.get(path, ""))
