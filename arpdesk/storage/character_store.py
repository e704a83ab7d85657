"""A campaign's folder of character files."""

from arpdesk.core.character import Character
from arpdesk.core.model import new_id
from arpdesk.core.sheet import Sheet
from arpdesk.core.text import named_or_counted
from arpdesk.storage import character_file, error_log
from arpdesk.storage.disk import files
from arpdesk.storage.disk.folder import DocumentFolder, other_version
from arpdesk.storage.disk.index import Index
from arpdesk.storage.disk.saver import Saver
from arpdesk.storage.listing import Listing
from arpdesk.systems import installed, sheet_of, system


class CharacterStore(DocumentFolder[Character, Listing]):
    """The characters of a campaign, by id. They are listed from an index, and loaded when used."""

    max_megabytes = character_file.MAX_JSON_MEGABYTES

    def __init__(self, saver: Saver) -> None:
        self._latest: tuple[Character, Sheet] | None = None
        # A file of a game that has been removed must be read again, to be named as a fault.
        version = [*Listing._fields, *installed()]
        index = Index(saver.root / "index.json", version, Listing._make)
        super().__init__(saver.root / "characters", saver, index)

    def sheet(self, character: Character) -> Sheet:
        """Derive a sheet. The latest is remembered, as an edit's is wanted twice in a row."""
        if not self._latest or self._latest[0] is not character:
            self._latest = character, sheet_of(character)
        return self._latest[1]

    def encode(self, document: Character) -> bytes:
        return character_file.encode(document)

    def decode(self, raw: bytes) -> Character:
        with error_log.refusing("reading it"):  # whatever is wrong with one, the others must open
            return character_file.decode(raw)

    def summarize(self, document: Character) -> Listing:
        with error_log.refusing("working out its sheet"):
            return Listing.of(document, self.sheet(document))

    def summarize_new(self, document: Character) -> Listing:
        with error_log.refusing("working out its sheet"):
            derive = system(document.system).brief_sheet or self.sheet
            return Listing.of(document, derive(document))

    def identify(self, name: str, raw: bytes) -> tuple[str, Listing]:
        listing = self.summarize(self.decode(raw))
        return listing.id, listing

    def file_name(self, key: str, document: Character) -> str:
        return f"{files.ascii_slug(document.name)}-{new_id()}.json"

    def with_key(self, key: str, document: Character) -> Character:
        if document.id == key:
            return document
        return document.model_copy(update={"id": key, "name": other_version(document.name)})

    def on_removed(self, summaries: list[Listing]) -> None:
        if names := [row.name for row in summaries if not row.in_trash]:
            who = named_or_counted(names, "character", max_named=4)
            self.saver.warn(f"Another program has removed {who} from {self.folder}.")
