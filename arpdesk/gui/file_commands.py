"""The window's commands that deal with files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMessageBox

from arpdesk.core.system import System
from arpdesk.gui import exporting, portrait
from arpdesk.gui.import_dialog import import_files
from arpdesk.gui.window import Window
from arpdesk.printing.document import Document
from arpdesk.storage import files


def take_files(window: Window, paths: Sequence[Path]) -> None:
    """A picture becomes the open character's portrait. Anything else is imported."""
    editor = window.characters.editor
    pictures = [path for path in paths if editor and path.suffix.lower() in portrait.SUFFIXES]
    if editor and pictures:
        portrait.set_from(editor.subject, pictures[0])
    if others := [path for path in paths if path not in pictures]:
        import_files(window.session, window, others, lambda first: window.open_character(first.id))


def choose_files(window: Window) -> None:
    folder = window.session.preference("folder")
    names, _ = QFileDialog.getOpenFileNames(window, "Import", folder, "Characters (*.json *.pdf)")
    if names:
        take_files(window, [Path(name) for name in names])


def export_blank(window: Window, game: System[Any]) -> None:
    session = window.session
    blank = game.new("Blank", session.campaign.options(game))
    document = Document([blank], paper=exporting.paper(session), blank=True)
    exporting.save_pdf(session, window, document)


def open_folder(window: Window) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(files.make_folder(window.session.campaign.folder)))


def agrees_to_lose_changes(window: Window) -> bool:
    discard, cancel = QMessageBox.StandardButton.Discard, QMessageBox.StandardButton.Cancel
    question = "Your latest changes could not be saved. Close and lose them?"
    return QMessageBox.warning(window, "arpdesk", question, discard | cancel, cancel) == discard
