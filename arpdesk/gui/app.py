"""Starting the application."""

import sys
from pathlib import Path

import shiboken6
from PySide6.QtWidgets import QApplication

from arpdesk.gui.session import Session
from arpdesk.gui.window import Window
from arpdesk.storage.campaign import Campaign


def open_window(file: Path | None = None) -> Window:
    window = Window(Session(Campaign()))
    window.show()
    if file:
        window.import_files([file])
    return window


def run(file: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("arpdesk")
    window = open_window(file)
    status = app.exec()
    shiboken6.delete(window)  # now, while the Python objects that its widgets call still exist
    return status
