"""The menu under the campaign's name: switching, a new campaign, backing up and restoring."""

import time
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QLineEdit, QMenu, QWidget

from arpdesk.gui.base.forms import Dialog, caption
from arpdesk.gui.sharing.saving_as import save_as
from arpdesk.gui.widgets.progress import watched
from arpdesk.gui.window import Window
from arpdesk.storage import archive, home
from arpdesk.storage.disk import files


class NewCampaign(Dialog):
    FORM = "campaign/new"
    name: QLineEdit

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.name.textChanged.connect(lambda name: self.ok.setEnabled(bool(name.strip())))
        self.ok.setEnabled(False)
        self.accepted.connect(
            window.session.reported(lambda: window.switched.emit(home.create(self.name.text())))
        )


def fill(window: Window, menu: QMenu) -> None:
    session = window.session
    menu.clear()
    for name, folder in home.campaigns():
        is_open = folder == session.campaign.folder
        text = caption(session.campaign.settings.name if is_open else name)
        action = session.command(menu, text, partial(window.switched.emit, folder))
        action.setCheckable(True)
        action.setChecked(is_open)
    menu.addSeparator()
    session.command(menu, "&New campaign…", lambda: NewCampaign(window).open())
    session.command(menu, "Rename, &options and trash", window.show_campaign.click)
    session.command(menu, "&Back up to a zip…", partial(back_up, window))
    session.command(menu, "&Restore a zip as a new campaign…", partial(_choose_zip, window))


def back_up(window: Window, *, skip_unreadable: bool = False) -> bool:
    session, watch = window.session, partial(_watch, window, "Backing up…")
    name = f"{files.slug(session.campaign.settings.name)}-{time.strftime('%Y-%m-%d')}.zip"
    make = partial(archive.back_up, session.campaign, watch, skip_unreadable=skip_unreadable)
    return save_as(session, window, name, make)


def save_elsewhere(window: Window) -> bool:
    """Zip all that can still be had of a campaign that cannot be saved in its own folder."""
    return back_up(window, skip_unreadable=True)


def restore(window: Window, path: Path) -> None:
    window.switched.emit(archive.restore(path, partial(_watch, window, "Restoring…")))


def _choose_zip(window: Window) -> None:
    folder = window.session.preference("folder")
    name, _ = QFileDialog.getOpenFileName(window, "Restore", folder, "Campaigns (*.zip)")
    if name:
        restore(window, Path(name))


def _watch(parent: QWidget, doing: str, steps: Sequence[Any]) -> Iterable[Any]:
    return watched(parent, doing, steps, len(steps))
