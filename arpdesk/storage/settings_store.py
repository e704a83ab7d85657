"""The campaign's own file, and the copies of it that a sync program may leave."""

from arpdesk.core.errors import Refusal
from arpdesk.storage.disk.faults import FileFault
from arpdesk.storage.disk.folder import DocumentFolder
from arpdesk.storage.disk.saver import Saver
from arpdesk.storage.settings import FILE_NAME, MAX_MEGABYTES, Settings

_DEFAULTS = Settings.model_construct()


class SettingsStore(DocumentFolder[Settings, Settings]):
    """Holds `campaign.json`. Any other version of it in the folder is named as a fault."""

    max_megabytes = MAX_MEGABYTES

    def __init__(self, saver: Saver) -> None:
        super().__init__(saver.root, saver)
        if FILE_NAME in self.summaries:
            self.get(FILE_NAME)  # once it is loaded, it stays in use even if its file is damaged

    @property
    def settings(self) -> Settings:
        return self.summaries.get(FILE_NAME, _DEFAULTS)

    @property
    def faults(self) -> list[FileFault]:
        copies = [self._copy(name) for name in self.summaries if name != FILE_NAME]
        return [*super().faults, *copies]

    def check_writable(self) -> None:
        """Refuse while the file has a fault, since saving would replace it with defaults."""
        for fault in self.faults:
            if fault.path.name == FILE_NAME:
                raise Refusal(f"{fault.message} Restore or remove it first.")

    def is_document(self, name: str) -> bool:
        # Sync programs add words before or after the name: "campaign (conflicted copy).json".
        return "campaign" in name.lower() and super().is_document(name)

    def encode(self, document: Settings) -> bytes:
        return document.encode()

    def decode(self, raw: bytes) -> Settings:
        return Settings.decode(raw)

    def summarize(self, document: Settings) -> Settings:
        return document

    def _copy(self, name: str) -> FileFault:
        """Describe a sync program's copy of the file, and say what to do with it."""
        ours, theirs = dict(self.settings), dict(self.summaries[name])
        different = [field.replace("_", " ") for field in ours if ours[field] != theirs[field]]
        advice = (
            f"It differs in its {' and '.join(different)}. To use it, rename it to {FILE_NAME}; "
            "otherwise delete it."
            if different
            else "It says the same, so you can delete it."
        )
        message = f"{name} is another version of {FILE_NAME}, and is not in use. {advice}"
        return FileFault("copy", self.folder / name, message)
