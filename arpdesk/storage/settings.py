"""A campaign's own file: its name, its main game, its options, and the GM's journal."""

from typing import Annotated

from pydantic import Field

from arpdesk.core.character import Name
from arpdesk.core.journal import Journal
from arpdesk.core.model import Model
from arpdesk.storage.disk.formats import Format

FILE_NAME = "campaign.json"
FORMAT = Format("campaign")
MAX_MEGABYTES = 5


class Settings(Model):
    """The content of `campaign.json`."""

    name: Name = "My campaign"
    main_game: Annotated[str, Field(max_length=100)] = ""  # its id, if one has been named
    # Plain data, so that a game is not loaded before it is used.
    options: dict[str, dict[str, object]] = Field(default_factory=dict)
    packs_off: list[str] = Field(default_factory=list)  # each as "<game>/<pack id>"
    journal: Journal = Field(default_factory=list)

    @classmethod
    def decode(cls, raw: bytes) -> "Settings":
        return cls.model_validate(FORMAT.decode(raw))

    def encode(self) -> bytes:
        return FORMAT.encode(self.model_dump(mode="json"))
