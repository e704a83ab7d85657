import os

import pytest
from hypothesis import settings

from arpdesk import quick_classes

quick_classes.install()  # before the rest is imported, as in the program

from arpdesk.core.errors import Refusal  # noqa: E402
from arpdesk.gui.preflight import check_desktop  # noqa: E402
from arpdesk.systems import installed  # noqa: E402

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# The storage, printing, command line and window are tested with Arpijia's characters.
if "arpijia" not in installed():
    collect_ignore = [
        "core/test_text.py",
        "gui/test_safety.py",
        "gui/test_start.py",
        "gui/test_window.py",
        "storage",
        "test_cli.py",
        "test_printing.py",
    ]


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    try:
        check_desktop()
    except Refusal as missing:
        raise pytest.UsageError(str(missing)) from None


@pytest.fixture(scope="session")
def qapp():
    from arpdesk.gui.app import make_application

    return make_application()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home of its own, with accents and a space in its path."""
    path = tmp_path / "Zoë's données"
    monkeypatch.setenv("ARPDESK_HOME", str(path))
    monkeypatch.chdir(tmp_path)
    return path


@pytest.fixture
def campaign():
    from arpdesk.storage.campaign import Campaign

    return Campaign()


@pytest.fixture
def cli(capsys):
    """Runs a command and returns what it printed. `fails=True` returns its message instead."""
    from arpdesk.cli import main

    def run(*words, fails=False):
        status = main([str(word) for word in words])
        output = capsys.readouterr()
        assert bool(status) == fails, output.err
        run.stderr = output.err
        return output.err if fails else output.out

    return run


def refuse_to_wait(window):
    """A failed test may leave work unsaved, and nobody is here to answer the window's question."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QMessageBox

    QTimer.singleShot(0, window, lambda: [box.reject() for box in window.findChildren(QMessageBox)])


@pytest.fixture
def start(qtbot):
    """Opens the window as the program does."""
    from arpdesk.gui.app import open_window

    def start(file=None):
        window = open_window(file)
        qtbot.addWidget(window, before_close_func=refuse_to_wait)
        window.resize(1280, 720)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    return start


@pytest.fixture
def window(start):
    """The window, with the example party in it and Terron open."""
    window = start()
    window.characters.welcome_examples.click()
    return window
