"""Asking where to write a file, and writing it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.gui.base.session import Session
from arpdesk.storage.disk import files


def save_as(session: Session, parent: QWidget, name: str, make: Callable[[], bytes]) -> bool:
    suffix = Path(name).suffix
    suggested = Path(session.preference("folder", str(Path.home()))) / name
    chosen, _ = QFileDialog.getSaveFileName(parent, "Export", str(suggested), f"*{suffix}")
    if not chosen:
        return False
    path = Path(chosen)
    with session.reporting():
        if path.suffix.lower() != suffix:
            path = path.with_name(path.name + suffix)
            if path.exists():  # the dialog has not asked about this name
                raise Refusal(f"{path} is already there. Choose it by its full name to replace it.")
        files.write(path, make())
        session.preferences.setValue("folder", str(path.parent))
        session.said.emit(f"Wrote {path}")
        return True
    return False
