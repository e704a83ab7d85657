"""The open campaign as the window sees it: signals, autosave, preferences and messages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from arpdesk.core.errors import Refusal
from arpdesk.gui.base.keys import set_shortcut
from arpdesk.storage import error_log, option_mismatches
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk.faults import FileFault
from arpdesk.storage.home import home

SAVE_AFTER_MS = 400
SAVE_A_FIGHT_AFTER_MS = 60
TRY_AGAIN_MS = 5000
FIRST_RETRY_MS = 500  # of a file that would not open. Each later try waits twice as long
LAST_RETRY_MS = 60_000
SAVE_SLICE = 0.04  # seconds
PAUSE_MS = 1500  # typing on after a pause starts a new undo step


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)


class Notice(NamedTuple):
    """A message for the window's banner, perhaps with a button's text and what the button does."""

    text: str
    action: str = ""
    act: Callable[[], object] | None = None


class Session(QObject):
    """Connects the open campaign to the window. Every page and most dialogs are given it.

    It saves shortly after each change, announces changes through `changed`, and turns refusals and
    faults in the campaign's files into notices for the banner.
    """

    changed = Signal()
    stepped = Signal()  # a fight has changed, and perhaps no character
    saved = Signal(bool, int)  # whether everything is saved, and how many files are to go
    noticed = Signal(object)
    withdrawn = Signal(object)  # a notice that no longer holds
    save_elsewhere_requested = Signal()
    switch_requested = Signal(object)  # to the campaign in this folder
    creation_requested = Signal(object)  # the dialog for a new character, starting from this one
    said = Signal(str)  # a short message for the status bar

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self._reported: dict[object, Notice] = {}  # by the cause, for as long as that lasts
        self._failure: Notice | None = None
        self.preferences = preferences()
        self._save_timer = QTimer(self, singleShot=True)
        self._save_timer.timeout.connect(lambda: self.save(SAVE_SLICE))
        self._pause_timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause_timer.timeout.connect(lambda: campaign.history.end_run())
        self._retry_timer = QTimer(self, singleShot=True)
        self._retry_timer.timeout.connect(self.look_for_outside_changes)
        self.noticed.connect(lambda notice: error_log.note(notice.text))
        campaign.listeners.append(self._on_change)

    def preference(self, name: str, default: str = "") -> str:
        return str(self.preferences.value(name, default))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Catch a `Refusal` from the block, and show it in the window's banner."""
        try:
            yield
        except Refusal as refusal:
            self.noticed.emit(Notice(str(refusal)))
            self.look_for_outside_changes()  # which may be the cause

    def command(self, menu: QMenu, text: str, run: Callable[[], object], keys: str = "") -> QAction:
        """Add an item to a menu. If `run` is refused, the banner says why."""
        action = menu.addAction(text)
        set_shortcut(action, keys)
        action.triggered.connect(self.reported(run))
        return action

    def reported(self, run: Callable[[], object]) -> Callable[[], None]:
        """Return a function that calls `run`, and shows any refusal in the banner."""

        def running() -> None:
            with self.reporting():
                run()

        return running

    def save(self, seconds: float | None = None) -> bool:
        """Save the campaign, and return whether everything is now saved.

        Given `seconds`, it saves what it can in that time, and goes on between the user's events.
        """
        self._save_timer.stop()
        try:
            with error_log.refusing("Saving"):
                self.campaign.save(seconds)
        except Refusal as refusal:
            self._save_timer.start(TRY_AGAIN_MS)
            text = f"{refusal} Your changes are still here, and arpdesk keeps trying to save them."
            self._show_failure(Notice(text, "Save elsewhere…", self.save_elsewhere_requested.emit))
            return False
        if not self.campaign.is_saved:
            self._save_timer.start(0)
            self.saved.emit(False, self.campaign.saver.files_to_go)
            return False
        self._show_failure(None)
        # A warning may be of a second version to list. And if the window is closing, this is
        # the last chance to back up a save that a sync program has replaced.
        if self._pass_on_warnings() or seconds is None:
            self.look_for_outside_changes()
        return True

    def save_soon(self) -> None:
        """Save just after the repaint."""
        if not self.campaign.is_saved:
            self._save_timer.start(SAVE_A_FIGHT_AFTER_MS)

    def announce_step(self) -> None:
        """Have a step of a fight saved, and shown wherever that fight is in view."""
        self.save_soon()
        self.stepped.emit()

    def look_for_outside_changes(self) -> None:
        """Read again the files that another program has changed, and report any faults."""
        self.campaign.refresh()
        self.report_faults()

    def report_faults(self) -> None:
        """Show a notice for each new fault in the files, and withdraw those that are fixed."""
        faults = self.campaign.faults
        notices: dict[object, Notice] = {fault: self._notice_of(fault) for fault in faults}
        for mismatch in option_mismatches.find(self.campaign):
            mend = self.reported(partial(option_mismatches.mend, self.campaign, mismatch.game))
            notices[mismatch] = Notice(mismatch.message, "Give them the campaign's options", mend)
        for cause in self._reported.keys() - notices.keys():
            self.withdrawn.emit(self._reported.pop(cause))
        new = [cause for cause in notices if cause not in self._reported]
        for cause in new:
            self._reported[cause] = notices[cause]
            self.noticed.emit(notices[cause])
        if new:
            self._retry_timer.start(FIRST_RETRY_MS)
        elif faults and not self._retry_timer.isActive():
            self._retry_timer.start(min(2 * self._retry_timer.interval(), LAST_RETRY_MS))
        self._pass_on_warnings()

    def _notice_of(self, fault: FileFault) -> Notice:
        def restore() -> None:
            fault.restore()
            self.look_for_outside_changes()

        if fault.kind == "folder":  # what is in memory may be all that is left of it
            action = "Save elsewhere…" if self.campaign.characters.has_loaded_any else ""
            return Notice(fault.message, action, self.save_elsewhere_requested.emit)
        text = f"{fault.message} The file is untouched, in {fault.path.parent}."
        return Notice(text, "Restore its backup" if fault.backup else "", self.reported(restore))

    def _show_failure(self, notice: Notice | None) -> None:
        """Show why saving failed, once for each reason. None means that it has worked."""
        old, self._failure = self._failure, notice
        if (old and old.text) != (notice and notice.text):
            self.withdrawn.emit(old)
            if notice:
                self.noticed.emit(notice)
        self.saved.emit(not notice, 0)

    def _pass_on_warnings(self) -> bool:
        """Show the warnings that saving gave, and return whether there were any."""
        for warning in (warnings := self.campaign.saver.take_warnings()):
            self.noticed.emit(Notice(warning))
        return bool(warnings)

    def _on_change(self) -> None:
        self._pass_on_warnings()
        is_due = 0 <= self._save_timer.remainingTime() <= SAVE_AFTER_MS
        if not self.campaign.is_saved and not is_due:
            self._save_timer.start(SAVE_AFTER_MS)
        self._pause_timer.start()
        self.changed.emit()
