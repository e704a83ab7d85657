"""The window."""

from pathlib import Path

# pydantic must be loaded before Qt: PySide inspects each module imported after it, and that breaks
# the import of pydantic's own.
import arpdesk.core.model  # noqa: F401
from arpdesk.gui.preflight import check_desktop


def start(file: Path | None) -> int:
    check_desktop()  # before Qt is imported, which is what would fail
    from arpdesk.gui.app import run

    return run(file)
