"""The open campaign as the window sees it: signals, autosave, preferences and messages."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from arpdesk.core.errors import Refusal
from arpdesk.storage import error_log
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk.backups import Fault
from arpdesk.storage.home import home

if TYPE_CHECKING:
    from arpdesk.storage.fights.encounters import Encounters

SAVE_AFTER_MS = 400
SAVE_A_FIGHT_AFTER_MS = 60
TRY_AGAIN_MS = 5000
SAVE_SLICE = 0.04  # seconds
PAUSE_MS = 1500  # typing on after a pause starts a new undo step


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)


class Notice(NamedTuple):
    text: str
    action: str = ""
    act: Callable[[], object] | None = None


class Session(QObject):
    changed = Signal()
    saved = Signal(bool, int)  # whether all is, and how many are still to go
    noticed = Signal(object)
    withdrawn = Signal(object)  # a notice that no longer holds
    wants_rescue = Signal()  # to save elsewhere
    said = Signal(str)  # a passing word for the status bar

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self._encounters: Encounters | None = None
        self._reported: dict[Fault, Notice] = {}
        self._failure: Notice | None = None
        self.preferences = preferences()
        self._save_timer = QTimer(self, singleShot=True)
        self._save_timer.timeout.connect(lambda: self.save(SAVE_SLICE))
        self._pause_timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause_timer.timeout.connect(lambda: campaign.history.end_run())
        campaign.listeners.append(self._on_change)

    @property
    def encounters(self) -> "Encounters":
        from arpdesk.storage.fights.encounters import Encounters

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
            with error_log.refusing("Saving"):
                self._write(seconds)
        except Refusal as refusal:
            self._save_timer.start(TRY_AGAIN_MS)
            text = f"{refusal} Your changes are still here, and arpdesk keeps trying to save them."
            self._show_failure(Notice(text, "Save elsewhere…", self.wants_rescue.emit))
            return False
        if not self.campaign.is_saved:
            self._save_timer.start(0)
            self.saved.emit(False, self.campaign.unsaved)
            return False
        self._show_failure(None)
        if self._pass_on_warnings():
            self.look_for_outside_changes()  # to list the other version
        return True

    def save_soon(self) -> None:
        """Just after the repaint."""
        self._save_timer.start(SAVE_A_FIGHT_AFTER_MS)

    def look_for_outside_changes(self) -> None:
        self.campaign.refresh()
        if self._encounters and self._encounters.scan():
            self.changed.emit()
        self.report(self.campaign.faults, self.campaign.refresh)

    def report(self, faults: Sequence[Fault], restored: Callable[[], object]) -> None:
        """Name each file that could not be opened, once, and offer its backup."""

        def restore(fault: Fault) -> None:
            with self.reporting():
                fault.restore()
                restored()

        for fault in [fault for fault in self._reported if fault.is_past]:
            self.withdrawn.emit(self._reported.pop(fault))
        for fault in (fault for fault in faults if fault not in self._reported):
            text = f"{fault.message} The file is untouched, in {fault.path.parent}."
            action = "Restore its backup" if fault.backup else ""
            self._reported[fault] = notice = Notice(text, action, partial(restore, fault))
            self.noticed.emit(notice)
        self._pass_on_warnings()

    def _write(self, seconds: float | None) -> None:
        self.campaign.save(seconds)  # first, so that no fight has ended without its write-back
        if self.campaign.is_saved and self._encounters:
            self._encounters.save()
        if not seconds:  # the window may be closing
            self.campaign.saver.rescue()

    def _show_failure(self, notice: Notice | None) -> None:
        """Each try that fails in the same way is not told of again."""
        old, self._failure = self._failure, notice
        if (old and old.text) != (notice and notice.text):
            self.withdrawn.emit(old)
            if notice:
                self.noticed.emit(notice)
        self.saved.emit(not notice, 0)

    def _pass_on_warnings(self) -> bool:
        for warning in (warnings := self.campaign.saver.take_warnings()):
            self.noticed.emit(Notice(warning))
        return bool(warnings)

    def _on_change(self) -> None:
        self._pass_on_warnings()
        if not self.campaign.is_saved and not self._save_timer.isActive():
            self._save_timer.start(SAVE_AFTER_MS)
        self._pause_timer.start()
        self.changed.emit()
