"""The system's own dialogs and viewers for files."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6 import QtCore, QtGui, QtWidgets  # naming a class here would load it at the start
from PySide6.QtWidgets import QWidget

from arpdesk.core.errors import Refusal
from arpdesk.gui.base.session import Session
from arpdesk.storage.disk import files


def open_externally(path: Path) -> None:
    """Show a file or a folder in the program that the system has for it."""
    # Python from the Microsoft Store sees some files in another place than other programs do.
    if not QtGui.QDesktopServices.openUrl(QtCore.QUrl.fromLocalFile(path.resolve())):
        raise Refusal(f"No program could open {path}.")


def choose_files(
    session: Session, parent: QWidget, kind: str, endings: Iterable[str]
) -> list[Path]:
    """Ask which files to import, and remember their folder for the next time."""
    patterns, folder = " ".join(f"*{end}" for end in endings), session.preference("folder")
    ask = QtWidgets.QFileDialog.getOpenFileNames
    names, _ = ask(parent, "Import", folder, f"{kind} ({patterns})")
    if names:
        session.preferences.setValue("folder", str(Path(names[0]).parent))
    return [Path(name) for name in names]


def save_as(session: Session, parent: QWidget, name: str, make: Callable[[], bytes]) -> bool:
    """Ask where to save, write what `make` returns there, and return whether that was done."""
    suffix = Path(name).suffix
    suggested = Path(session.preference("folder", str(Path.home()))) / name
    ask = QtWidgets.QFileDialog.getSaveFileName
    chosen, _ = ask(parent, "Export", str(suggested), f"*{suffix}")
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
