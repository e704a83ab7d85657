"""Starting the application."""

import gc
import sys
from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from arpdesk.core.errors import Refusal
from arpdesk.gui import crash_handler
from arpdesk.gui.base.session import Session
from arpdesk.gui.menus import Menus
from arpdesk.gui.window import Window
from arpdesk.storage import home
from arpdesk.storage.campaign import Campaign

windows: list[Window] = []  # the one that is open


def open_window(file: Path | None = None) -> Window:
    """Open the current campaign's window, and import the file if there is one."""
    window = Window(Session(Campaign()))
    Menus(window)
    queued = Qt.ConnectionType.QueuedConnection
    window.session.switch_requested.connect(partial(_switch, window), queued)
    windows[:] = [window]
    window.show()
    if file:
        window.import_any_files([file])
    return window


def _switch(old: Window, folder: Path) -> None:
    """Open another campaign in a new window, so that nothing of the last one can linger."""
    with old.session.reporting():
        if folder != old.session.campaign.folder and old.session.save():
            home.make_current(folder)
            old.session.preferences.setValue("geometry", old.saveGeometry())
            open_window()
            old.close()
            old.deleteLater()


def make_application() -> QApplication:
    # As an argument, since calling setStyle makes PySide build QStyle's many enums: 25 ms.
    app = QApplication([sys.argv[0], "-style", "Fusion"])
    app.setApplicationName("arpdesk")
    app.setDesktopFileName("arpdesk")  # Wayland's app id, by which it finds the icon
    # A Mac has no Alt mnemonics, and by default its Tab key skips buttons.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    return app


def on_error(_kind: type[BaseException], error: BaseException, _trace: object) -> None:
    """Report an exception that nothing caught. This is `sys.excepthook`."""
    crash_handler.report(error, windows[0].session if windows else None)


def run(file: Path | None) -> int:
    """Run the window until it closes, and return the exit status."""
    app = make_application()
    sys.excepthook = on_error
    try:
        open_window(file)
    except Exception as error:
        on_error(type(error), error, None)  # if started from a menu, it has no terminal to print in
        if not windows:  # with a window, only the import of the file has failed
            raise Refusal(f"arpdesk could not start: {error}") from error
    gc.freeze()
    gc.enable()
    status = app.exec()
    shiboken6.delete(windows.pop())  # while the Python objects that its widgets call still exist
    return status
