"""A campaign's own packs: TOML files that add to the bundled ones, or override them."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from arpdesk.core.content import Library
from arpdesk.core.system import System
from arpdesk.storage import backups
from arpdesk.storage.shelf import Fault


class Packs:
    """Each is a document of the campaign: its text, under its path as the key."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.texts: dict[Path, str] = {}
        self.unsaved: set[Path] = set()
        self.faults: list[Fault] = []

    def get(self, path: Path) -> str | None:
        return self.texts.get(path)

    def put(self, path: Path, text: str | None) -> None:
        if text is None:
            del self.texts[path]
        else:
            self.texts[path] = text
        self.unsaved.add(path)

    def save(self) -> None:
        for path in list(self.unsaved):
            text = self.get(path)
            backups.save(path, None if text is None else text.encode())
            self.unsaved.discard(path)

    def scan(self) -> bool:
        """Take in what something else has written, and say whether there was anything."""
        return False

    def library(self, game: System[Any], off: Collection[str]) -> Library:
        return game.bundled
