"""The window."""

from pathlib import Path

# pydantic must be loaded before Qt: PySide inspects each module imported after it, and that breaks
# the import of pydantic's own.
import arpdesk.core.model  # noqa: F401
from arpdesk.gui import quick_imports
from arpdesk.gui.preflight import check_desktop


def start(file: Path | None) -> int:
    """Open the window, import the file if there is one, and return the exit status."""
    check_desktop()  # before Qt is imported, which is what would fail
    quick_imports.import_qt()
    quick_imports.skip_pydantic_plugins()
    from arpdesk.gui.app import run

    return run(file)
