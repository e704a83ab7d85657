"""The window's commands that deal with files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMessageBox

from arpdesk.core.system import System
from arpdesk.gui.campaign import campaign_menu
from arpdesk.gui.characters import portrait
from arpdesk.gui.menus import part
from arpdesk.gui.roster import spreadsheet_dialog
from arpdesk.gui.sharing import exporting
from arpdesk.gui.sharing.import_dialog import import_files
from arpdesk.gui.window import Window
from arpdesk.printing.document import Document
from arpdesk.storage.disk import files
from arpdesk.storage.spreadsheets import grid


def take_files(window: Window, paths: Sequence[Path]) -> None:
    """Each by its ending. A picture becomes the open character's portrait."""
    session, editor, characters = window.session, window.characters.editor, []
    if packs := [path for path in paths if path.suffix.lower() == ".toml"]:  # as one step
        part("content.packs_panel:import_pack")(session, window, *packs)
    for path in (path for path in paths if path not in packs):
        with session.reporting():
            if (suffix := path.suffix.lower()) in portrait.SUFFIXES and editor:
                portrait.set_from(editor.controller, path)
            elif suffix in grid.SUFFIXES:
                spreadsheet_dialog.import_file(session, window, path, window.show_in_roster)
            elif suffix == ".zip":
                campaign_menu.restore(window, path)
            else:
                characters.append(path)
    if characters:
        import_files(session, window, characters, lambda first: window.open_character(first.id))


def choose_files(window: Window) -> None:
    endings = " ".join(f"*{end}" for end in (".json", ".pdf", *grid.SUFFIXES, ".toml"))
    kinds = f"Characters, spreadsheets and packs ({endings})"
    names, _ = QFileDialog.getOpenFileNames(
        window, "Import", window.session.preference("folder"), kinds
    )
    if names:
        window.session.preferences.setValue("folder", str(Path(names[0]).parent))
        take_files(window, [Path(name) for name in names])


def export_blank(window: Window, game: System[Any]) -> None:
    session = window.session
    blank = game.new("Blank", session.campaign.options(game))
    document = Document([blank], paper=exporting.paper(session), blank=True)
    exporting.save_pdf(session, window, document)


def open_folder(window: Window) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(files.make_folder(window.session.campaign.folder)))


def may_close_unsaved(window: Window) -> bool:
    buttons = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.Warning,
        "arpdesk",
        "Your latest changes could not be saved. You can save the whole campaign elsewhere, "
        "as a zip to restore later.",
        buttons.Save | buttons.Discard | buttons.Cancel,
        window,
    )
    box.button(buttons.Save).setText("&Save elsewhere…")
    box.button(buttons.Discard).setText("Close and &lose them")
    answer = box.exec()
    return (
        campaign_menu.save_elsewhere(window)
        if answer == buttons.Save
        else answer == buttons.Discard
    )
