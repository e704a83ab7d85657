"""The open campaign as the window sees it: signals, autosave, preferences and messages."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from arpdesk.core.errors import Refusal
from arpdesk.storage.campaign import Campaign, home
from arpdesk.storage.shelf import Fault

SAVE_AFTER_MS = 400
PAUSE_MS = 1500  # typing on after a pause starts a new undo step


class Notice(NamedTuple):
    text: str
    action: str = ""
    act: Callable[[], object] | None = None


class Session(QObject):
    changed = Signal()
    saved = Signal(bool)
    noticed = Signal(object)
    said = Signal(str)  # a passing word for the status bar

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.preferences = QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
        self._save_timer = QTimer(self, singleShot=True, interval=SAVE_AFTER_MS)
        self._save_timer.timeout.connect(self.save)
        self._pause_timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause_timer.timeout.connect(lambda: campaign.history.end_run())
        campaign.listeners.append(self._on_change)

    def preference(self, name: str, default: str = "") -> str:
        return str(self.preferences.value(name, default))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a refusal in the window, and go on."""
        try:
            yield
        except Refusal as refusal:
            self.noticed.emit(Notice(str(refusal)))

    def save(self) -> bool:
        self._save_timer.stop()
        try:
            self.campaign.save()
        except Refusal as refusal:
            text = f"{refusal} Your changes are still here, but are not saved."
            self.noticed.emit(Notice(text, "Try again", self.save))
        self.saved.emit(self.campaign.is_saved)
        return self.campaign.is_saved

    def look_for_outside_changes(self) -> None:
        known = self.campaign.faults
        self.campaign.refresh()
        self.report_faults(but=known)

    def report_faults(self, but: Sequence[Fault] = ()) -> None:
        for fault in (fault for fault in self.campaign.faults if fault not in but):
            text = f"{fault.message} The file is untouched, in {fault.path.parent}."

            def restore(fault: Fault = fault) -> None:
                with self.reporting():
                    self.campaign.restore_backup(fault)

            action = "Restore its backup" if fault.has_backup else ""
            self.noticed.emit(Notice(text, action, restore))

    def _on_change(self) -> None:
        if not self.campaign.is_saved and not self._save_timer.isActive():
            self._save_timer.start()
        self._pause_timer.start()
        self.changed.emit()
