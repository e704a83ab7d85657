"""A campaign's own file: its name, and its options for each game."""

from pathlib import Path
from typing import Any

from pydantic import Field

from arpdesk.core.character import Name
from arpdesk.core.errors import about
from arpdesk.core.model import Model
from arpdesk.storage.disk import files
from arpdesk.storage.disk.formats import Format

FILE_NAME = "campaign.json"
FORMAT = Format("campaign")


class Settings(Model):
    name: Name = "My campaign"
    # Plain data, so that a game is not loaded before it is used.
    options: dict[str, dict[str, Any]] = Field(default_factory=dict)
    packs_off: list[str] = Field(default_factory=list)  # each as "<game>/<pack id>"

    @classmethod
    def read(cls, path: Path) -> "Settings":
        raw = files.read(path, max_megabytes=1)
        with about(path.name):
            return cls.model_validate(FORMAT.decode(raw))

    def encode(self) -> bytes:
        return FORMAT.encode(self.model_dump(mode="json"))
