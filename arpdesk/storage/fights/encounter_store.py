"""A campaign's folder of encounter files."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.system import System
from arpdesk.core.text import fold, look_up, named_or_counted, natural_order
from arpdesk.storage import error_log
from arpdesk.storage.disk.folder import DocumentFolder, other_version
from arpdesk.storage.disk.index import Index
from arpdesk.storage.disk.saver import Saver
from arpdesk.storage.fights.summary import MAX_MEGABYTES, EncounterSummary
from arpdesk.systems import installed

# The engine is loaded only when an encounter is opened. To list them, the index is enough.
if TYPE_CHECKING:
    from arpdesk.engine.encounter import Encounter
    from arpdesk.storage.fights.encounter_file import Writer


class EncounterStore(DocumentFolder["Encounter", EncounterSummary]):
    """The encounters of a campaign, by id.

    An encounter has its own history and changes in place, so whoever changes one calls `touch`.
    """

    max_megabytes = MAX_MEGABYTES

    def __init__(self, saver: Saver, game_of: Callable[[str], System[Any]]) -> None:
        self._game_of = game_of
        self._writer: Writer | None = None
        version = [*EncounterSummary.model_fields, *installed()]
        index = Index(saver.root / "encounter-index.json", version, EncounterSummary.model_validate)
        super().__init__(saver.root / "encounters", saver, index)

    def listed(self, query: str = "") -> list[EncounterSummary]:
        """Return the summaries that a search finds, in natural order, with ended fights last."""
        found = (each for each in self.summaries.values() if not query or each.matches(query))
        return sorted(found, key=lambda each: (each.status == "ended", natural_order(each.name)))

    def find(self, text: str) -> Encounter:
        """Open the encounter with this name or id, or refuse with a suggestion."""
        if text in self.summaries:
            return self.open(text)
        named = [each.id for each in self.listed() if fold(each.name) == fold(text)]
        if len(named) > 1:
            raise Refusal(
                f"Several encounters are called “{text}”. Give an id: {', '.join(named)}."
            )
        return self.open(look_up(text, {each.name: each.id for each in self.listed()}, "encounter"))

    def free_name(self, name: str) -> str:
        """Return this name or, if an encounter has it, the first free one such as "Ford (2)"."""
        taken = {fold(each.name) for each in self.summaries.values()}
        names = (f"{name} ({n})" if n > 1 else name for n in range(1, len(taken) + 2))
        return next(each for each in names if fold(each) not in taken)

    def running_with(self, character_id: str) -> EncounterSummary | None:
        """Return the running fight that a character is in as itself, if there is one."""
        running = (each for each in self.summaries.values() if each.status == "running")
        return next((each for each in running if character_id in each.character_ids), None)

    def open(self, id: str) -> Encounter:
        if encounter := self.get(id):
            return encounter
        raise Refusal("That encounter's file was removed or damaged by another program.")

    def is_replaced(self, encounter: Encounter) -> bool:
        """Return whether another program has saved this encounter since it was opened."""
        return encounter.id in self.summaries and self.in_memory(encounter.id) is not encounter

    def touch(self, encounter: Encounter) -> None:
        """Note that an encounter needs saving. This also brings back one that was deleted."""
        self.put(encounter.id, encounter, keep_theirs=self.is_replaced(encounter))

    def delete(self, encounter: Encounter) -> None:
        if encounter.id in self.summaries:
            self.put(encounter.id, None)

    def encode(self, document: Encounter) -> bytes:
        from arpdesk.storage.fights.encounter_file import Writer

        # A writer remembers what it has encoded, and one fight is saved many times in a row.
        if not self._writer or self._writer.encounter is not document:
            self._writer = Writer(document)
        return self._writer.encode()

    def decode(self, raw: bytes) -> Encounter:
        from arpdesk.storage.fights.encounter_file import decode

        with error_log.refusing("reading it"):
            return decode(raw, self._game_of)

    def summarize(self, document: Encounter) -> EncounterSummary:
        return EncounterSummary.of(document)

    def identify(self, name: str, raw: bytes) -> tuple[str, EncounterSummary]:
        from arpdesk.storage.fights.encounter_file import read_summary

        summary = read_summary(raw)
        return summary.id, summary

    def file_name(self, key: str, document: Encounter) -> str:
        return f"encounter-{new_id()}.json"

    def on_removed(self, summaries: list[EncounterSummary]) -> None:
        what = named_or_counted([f"“{each.name}”" for each in summaries], "encounter", max_named=4)
        self.saver.warn(f"Another program has removed {what} from {self.folder}.")

    def with_key(self, key: str, document: Encounter) -> Encounter:
        if document.id != key:
            document.id, document.name = key, other_version(document.name)
        return document
