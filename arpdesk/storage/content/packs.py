"""A campaign's own packs: TOML files that add to the bundled ones, or override them."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arpdesk import systems
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal, about
from arpdesk.core.system import System
from arpdesk.storage.content import pack_file
from arpdesk.storage.disk import files
from arpdesk.storage.disk.backups import Fault
from arpdesk.storage.disk.saver import Saver

if TYPE_CHECKING:
    from arpdesk.storage.content.pack_stack import Stack


class Packs:
    """Each is a document of the campaign: its text, under its path as the key."""

    def __init__(self, folder: Path, saver: Saver) -> None:
        self.folder, self._saver = folder, saver
        self.texts: dict[Path, str] = {}
        self.unsaved: set[Path] = set()
        self._stamps: dict[Path, files.Stamp | None] = {}
        self._unread: dict[Path, Refusal] = {}
        self._stacks: dict[str, Stack] = {}
        self.news: set[Path] = set()  # changed outside, and not yet shown
        self.scan()
        self.news.clear()

    @property
    def faults(self) -> list[Fault]:
        found = dict(self._unread)
        for path, text in self.texts.items():
            try:
                with about(path.name):
                    system = pack_file.parse(text).system
            except Refusal as error:
                found[path] = error
            else:
                found |= {at: Refusal(why) for at, why in self.stack(system).faults.items()}
        return [Fault.of(path, error, _parse) for path, error in found.items()]

    def get(self, path: Path) -> str | None:
        if path not in self.unsaved and self._changed_outside(path):
            self.scan()
        return self.texts.get(path)

    def put(self, path: Path, text: str | None) -> None:
        if text is None:
            del self.texts[path]
        else:
            self.texts[path] = text
        self.unsaved.add(path)
        self._stacks.clear()

    def unsaved_files(self) -> dict[Path, bytes | None]:
        return {p: self.texts[p].encode() if p in self.texts else None for p in self.unsaved}

    def save(self) -> None:
        for path, data in self.unsaved_files().items():
            self._stamps[path] = self._saver.save(path, data, self._stamps.get(path))
            self.unsaved.discard(path)

    def scan(self) -> None:
        """Take in what something else has written."""
        paths = {*self._stamps, *self.folder.glob("[!.]*.[tT][oO][mM][lL]")} - self.unsaved
        for path in filter(self._changed_outside, paths):
            self._take_in(path)
            self.news.add(path)

    def library(self, game: System[Any], off: Collection[str]) -> Library:
        is_plain = not self.texts and not any(key.startswith(f"{game.id}/") for key in off)
        return game.bundled if is_plain else self.stack(game.id).library(off)

    def stack(self, system: str) -> "Stack":
        if system not in self._stacks:
            self._stacks[system] = self.stack_with(system, {})
        return self._stacks[system]

    def stack_with(self, system: str, changes: Mapping[Path, str | None]) -> "Stack":
        """A game's packs as they would be after a change."""
        from arpdesk.storage.content.pack_stack import Stack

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
                self._unread[path] = error


def _parse(path: Path) -> object:
    return pack_file.parse(pack_file.read(path))
