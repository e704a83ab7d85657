"""The open campaign as the window sees it: signals, autosave, preferences and messages."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from arpdesk.core.errors import Refusal
from arpdesk.storage import backups
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.home import home
from arpdesk.storage.shelf import Fault

if TYPE_CHECKING:
    from arpdesk.storage.encounters import Encounters

SAVE_AFTER_MS = 400
SAVE_A_FIGHT_AFTER_MS = 60
SAVE_SLICE = 0.04  # seconds
PAUSE_MS = 1500  # typing on after a pause starts a new undo step


class Notice(NamedTuple):
    text: str
    action: str = ""
    act: Callable[[], object] | None = None


class Session(QObject):
    changed = Signal()
    saved = Signal(bool, int)  # whether all is, and how many are still to go
    noticed = Signal(object)
    said = Signal(str)  # a passing word for the status bar

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self._encounters: Encounters | None = None
        self._reported: list[Fault] = []
        self.preferences = QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
        self._save_timer = QTimer(self, singleShot=True)
        self._save_timer.timeout.connect(lambda: self.save(SAVE_SLICE))
        self._pause_timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause_timer.timeout.connect(lambda: campaign.history.end_run())
        campaign.listeners.append(self._on_change)

    @property
    def encounters(self) -> "Encounters":
        from arpdesk.storage.encounters import Encounters

        self._encounters = self._encounters or Encounters(self.campaign)
        return self._encounters

    def preference(self, name: str, default: str = "") -> str:
        return str(self.preferences.value(name, default))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a refusal in the window, and go on."""
        try:
            yield
        except Refusal as refusal:
            self.noticed.emit(Notice(str(refusal)))
            self.look_for_outside_changes()  # which may be the cause

    def command(self, menu: QMenu, text: str, run: Callable[[], object], keys: str = "") -> QAction:
        """Add to a menu something that may be refused."""
        action = menu.addAction(text)
        action.setShortcut(keys)
        action.triggered.connect(self.reported(run))
        return action

    def reported(self, run: Callable[[], object]) -> Callable[[], None]:
        def running() -> None:
            with self.reporting():
                run()

        return running

    def save(self, seconds: float | None = None) -> bool:
        """Given a time, it saves what it can in that, and goes on between the user's events."""
        self._save_timer.stop()
        try:
            self.campaign.save(seconds)  # first, so that no fight has ended without its write-back
            if not self.campaign.is_saved:
                self._save_timer.start(0)
                self.saved.emit(False, self.campaign.unsaved)
                return False
            if self._encounters:
                self._encounters.save()
        except Refusal as refusal:
            text = f"{refusal} Your changes are still here, but are not saved."
            self.noticed.emit(Notice(text, "Try again", self.save))
        is_saved = self.campaign.is_saved and (not self._encounters or self._encounters.is_saved)
        self.saved.emit(is_saved, 0)
        return is_saved

    def save_soon(self) -> None:
        """Just after the repaint."""
        self._save_timer.start(SAVE_A_FIGHT_AFTER_MS)

    def look_for_outside_changes(self) -> None:
        self.campaign.refresh()
        self.report(self.campaign.faults, self.campaign.refresh)

    def report(self, faults: Sequence[Fault], restored: Callable[[], object]) -> None:
        """Name each file that could not be opened, once, and offer its backup."""

        def restore(fault: Fault) -> None:
            with self.reporting():
                backups.restore(fault.path)
                self._reported.remove(fault)
                restored()

        for fault in (fault for fault in faults if fault not in self._reported):
            self._reported.append(fault)
            text = f"{fault.message} The file is untouched, in {fault.path.parent}."
            action = "Restore its backup" if fault.has_backup else ""
            self.noticed.emit(Notice(text, action, partial(restore, fault)))

    def _on_change(self) -> None:
        if not self.campaign.is_saved and not self._save_timer.isActive():
            self._save_timer.start(SAVE_AFTER_MS)
        self._pause_timer.start()
        self.changed.emit()
