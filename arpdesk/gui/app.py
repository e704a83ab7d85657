"""Starting the application."""

import gc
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
        window.take_files([file])
    return window


def make_application() -> QApplication:
    # As an argument, since calling setStyle makes PySide build QStyle's many enums: 25 ms.
    app = QApplication([sys.argv[0], "-style", "Fusion"])
    app.setApplicationName("arpdesk")
    return app


def run(file: Path | None) -> int:
    app = make_application()
    window = open_window(file)
    gc.freeze()
    gc.enable()
    status = app.exec()
    shiboken6.delete(window)  # now, while the Python objects that its widgets call still exist
    return status
