"""The menu under the campaign's name: switching, a new campaign, backing up and restoring."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QLineEdit, QMenu, QMessageBox, QWidget

from arpdesk.gui.base.forms import Dialog, caption
from arpdesk.gui.base.session import Session
from arpdesk.gui.sharing.file_dialogs import save_as
from arpdesk.gui.widgets.progress import watched
from arpdesk.storage import archive, home
from arpdesk.storage.disk import files


class NewCampaign(Dialog):
    FORM = "campaign/new"
    name: QLineEdit

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.name.textChanged.connect(lambda name: self.ok.setEnabled(bool(name.strip())))
        self.ok.setEnabled(False)
        self.accepted.connect(
            session.reported(lambda: session.switch_requested.emit(home.create(self.name.text())))
        )


def fill(session: Session, parent: QWidget, menu: QMenu, show_page: Callable[[], object]) -> None:
    menu.clear()
    for name, folder in home.campaigns():
        is_open = folder == session.campaign.folder
        text = caption(session.campaign.settings.name if is_open else name)
        action = session.command(menu, text, partial(session.switch_requested.emit, folder))
        action.setCheckable(True)
        action.setChecked(is_open)
    menu.addSeparator()
    session.command(menu, "&New campaign…", lambda: NewCampaign(session, parent).open())
    session.command(menu, "Rename, &options and trash", show_page)
    session.command(menu, "&Back up to a zip…", partial(back_up, session, parent))
    session.command(
        menu, "&Restore a zip as a new campaign…", partial(_choose_zip, session, parent)
    )


def back_up(session: Session, parent: QWidget, *, skip_unreadable: bool = False) -> bool:
    watch = partial(_watch, parent, "Backing up…")
    name = f"{files.slug(session.campaign.settings.name)}-{time.strftime('%Y-%m-%d')}.zip"
    make = partial(archive.back_up, session.campaign, watch, skip_unreadable=skip_unreadable)
    return save_as(session, parent, name, make)


def save_elsewhere(session: Session, parent: QWidget) -> bool:
    """Zip all that can still be had of a campaign that cannot be saved in its own folder."""
    return back_up(session, parent, skip_unreadable=True)


def restore(session: Session, parent: QWidget, path: Path) -> None:
    session.switch_requested.emit(archive.restore(path, partial(_watch, parent, "Restoring…")))


def _choose_zip(session: Session, parent: QWidget) -> None:
    folder = session.preference("folder")
    name, _ = QFileDialog.getOpenFileName(parent, "Restore", folder, "Campaigns (*.zip)")
    if name:
        restore(session, parent, Path(name))


def _watch(parent: QWidget, doing: str, steps: Sequence[Any]) -> Iterable[Any]:
    return watched(parent, doing, steps, len(steps))


def may_close_unsaved(session: Session, parent: QWidget) -> bool:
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
