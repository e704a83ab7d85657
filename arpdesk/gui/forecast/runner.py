"""Playing fights between the user's events."""

from collections.abc import Callable, Generator
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from arpdesk.core.errors import Refusal
from arpdesk.core.text import sentence
from arpdesk.forecast.worker_pool import WorkerPool
from arpdesk.storage import error_log

T = TypeVar("T")
SHOW_EVERY = 0.1  # seconds


class Runner(QObject):
    """Advances a forecast a slice at a time, so that the window stays responsive."""

    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.workers = WorkerPool()
        self._run: Generator[Any, None, None] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)

    @property
    def is_running(self) -> bool:
        return self._run is not None

    def start(self, run: Generator[T, None, None], show: Callable[[T], object]) -> None:
        """Replace any other run. What this one yields is shown now and then, and at its end."""
        self.cancel()
        self._run, self._show, self._latest, self._due = run, show, None, 0.0
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        if run := self._run:
            self._run = None
            run.close()

    def stop(self) -> None:
        """Cancel the run, and end the worker processes."""
        self.cancel()
        self.workers.close()

    def _step(self) -> None:
        assert self._run
        try:
            with error_log.refusing("The forecast"):  # or half a run would pass for the whole
                if (result := next(self._run, None)) is None:
                    self.cancel()
                else:
                    self._latest = result
        except Refusal as refusal:
            self.cancel()
            self.refused.emit(sentence(str(refusal)))
            return
        # A result that has no fight in it yet is false.
        if self._latest and (monotonic() > self._due or not self.is_running):
            self._due = monotonic() + SHOW_EVERY
            self._show(self._latest)
