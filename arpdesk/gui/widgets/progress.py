"""Long work, with its progress shown and a way to cancel it."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop
from PySide6.QtWidgets import QLabel, QProgressBar, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.gui.base.forms import Dialog

T = TypeVar("T")
SHOW_AFTER = 0.3  # seconds
BREATHE_EVERY = 0.03


class Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__("Cancelled. Nothing was changed.")


class Progress(Dialog):
    FORM = "progress"
    doing: QLabel
    bar: QProgressBar


def watched(parent: QWidget, doing: str, steps: Iterable[T], total: int) -> Iterator[T]:
    """The steps, one by one. The window stays alive between them, and Cancel raises Cancelled."""
    dialog, due = None, monotonic() + SHOW_AFTER
    stopped: list[int] = []
    try:
        for done, step in enumerate(steps):
            if monotonic() > due:
                if not dialog:
                    dialog = Progress(parent)
                    dialog.doing.setText(doing)
                    dialog.bar.setMaximum(total)
                    dialog.finished.connect(stopped.append)
                    dialog.setModal(True)
                    dialog.show()
                dialog.bar.setValue(done)
                QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
                due = monotonic() + BREATHE_EVERY
            if stopped:
                raise Cancelled
            yield step
    finally:
        if dialog and not stopped:
            dialog.close()
