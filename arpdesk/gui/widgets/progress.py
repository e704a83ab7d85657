"""Long work, with its progress shown and a way to cancel it."""

from collections.abc import Iterable, Iterator, Sized
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop
from PySide6.QtWidgets import QLabel, QProgressBar, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.gui.base.forms import Dialog

T = TypeVar("T")
SHOW_AFTER = 0.3  # seconds
EVENTS_EVERY = 0.03


class Cancelled(Refusal):
    """The user has pressed Cancel in a progress dialog."""


class Progress(Dialog):
    """Shows a progress bar and a Cancel button during long work."""

    FORM = "progress"
    doing: QLabel
    bar: QProgressBar


def with_progress(parent: QWidget, doing: str, steps: Iterable[T], total: int = 0) -> Iterator[T]:
    """Yield the steps, and show a progress dialog if they take long. Cancel raises `Cancelled`.

    `total` is needed only if the steps have no length.
    """
    dialog, due = None, monotonic() + SHOW_AFTER
    stopped: list[int] = []
    try:
        for done, step in enumerate(steps):
            if monotonic() > due:
                if not dialog:
                    dialog = Progress(parent)
                    dialog.doing.setText(doing)
                    dialog.bar.setMaximum(len(steps) if isinstance(steps, Sized) else total)
                    dialog.finished.connect(stopped.append)
                    dialog.setModal(True)
                    dialog.show()
                dialog.bar.setValue(done)
                QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
                due = monotonic() + EVENTS_EVERY
            if stopped:
                raise Cancelled("Cancelled. Nothing was changed.")
            yield step
    finally:
        if dialog and not stopped:
            dialog.close()
