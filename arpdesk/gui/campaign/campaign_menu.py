"""The menu under the campaign's name: switching, a new campaign, backing up and restoring."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFileDialog, QMenu, QMessageBox, QWidget

from arpdesk.gui.base.forms import caption
from arpdesk.gui.base.menus import add_checkable
from arpdesk.gui.base.session import Session
from arpdesk.gui.sharing.file_dialogs import save_as
from arpdesk.gui.widgets.entry_box import list_main_games
from arpdesk.gui.widgets.labels import show_text
from arpdesk.gui.widgets.name_dialog import NameDialog
from arpdesk.gui.widgets.progress import with_progress
from arpdesk.storage import archive, home
from arpdesk.storage.disk import files


class NewCampaignDialog(NameDialog):
    """Asks for a new campaign's name and main game, and switches to it."""

    FORM = "campaign/new"
    main_game: QComboBox

    def __init__(self, session: Session, parent: QWidget) -> None:
        def create(name: str) -> None:
            session.switch_requested.emit(home.create(name, self.main_game.currentData()))

        super().__init__(session, parent, "New campaign", "Create", create)
        list_main_games(self.main_game, "")
        show_text(self.advice, "It has its own characters, encounters, options and packs.")


def fill(session: Session, parent: QWidget, menu: QMenu, show_page: Callable[[], object]) -> None:
    """Fill the menu with the campaigns to switch to, and the commands for the open one."""
    menu.clear()
    for name, folder in home.campaigns():
        is_open = folder == session.campaign.folder
        text = caption(session.campaign.settings.name if is_open else name)
        add_checkable(menu, text, is_open, partial(session.switch_requested.emit, folder))
    menu.addSeparator()
    add = partial(session.command, menu)
    add("&New campaign…", lambda: NewCampaignDialog(session, parent).open())
    add("Rename, &options and trash", show_page)
    add("&Back up to a zip…", partial(back_up, session, parent))
    add("&Restore a zip as a new campaign…", partial(_choose_zip, session, parent))


def back_up(session: Session, parent: QWidget, *, skip_unreadable: bool = False) -> bool:
    """Ask where to write the campaign as a zip, and return whether it was written."""
    watch = partial(with_progress, parent, "Backing up…")
    name = f"{files.slug(session.campaign.settings.name)}-{time.strftime('%Y-%m-%d')}.zip"
    make = partial(archive.back_up, session.campaign, watch, skip_unreadable=skip_unreadable)
    return save_as(session, parent, name, make)


def save_elsewhere(session: Session, parent: QWidget) -> bool:
    """Zip all that can still be had of a campaign that cannot be saved in its own folder."""
    return back_up(session, parent, skip_unreadable=True)


def restore(session: Session, parent: QWidget, path: Path) -> None:
    """Make a new campaign of a zip, and switch to it."""
    folder = archive.restore(path, partial(with_progress, parent, "Restoring…"))
    session.switch_requested.emit(folder)


def _choose_zip(session: Session, parent: QWidget) -> None:
    folder = session.preference("folder")
    name, _ = QFileDialog.getOpenFileName(parent, "Restore", folder, "Campaigns (*.zip)")
    if name:
        restore(session, parent, Path(name))


def may_close_unsaved(session: Session, parent: QWidget) -> bool:
    """Ask what to do with changes that cannot be saved. Return whether the window may close."""
    buttons = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.Warning,
        "arpdesk",
        "Your latest changes could not be saved. You can save the whole campaign elsewhere, "
        "as a zip to restore later.",
        buttons.Save | buttons.Discard | buttons.Cancel,
        parent,
    )
    box.button(buttons.Save).setText("&Save elsewhere…")
    box.button(buttons.Discard).setText("Close and &lose them")
    answer = box.exec()
    return save_elsewhere(session, parent) if answer == buttons.Save else answer == buttons.Discard
