"""A program's real window under Xvfb, worked by keys."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bundle import PYTHON
from job import Installed

GRAB = """
import sys
from PySide6.QtGui import QGuiApplication
app = QGuiApplication([])
assert app.primaryScreen().grabWindow(0).save(sys.argv[1])
"""


@contextmanager
def running(*command: object, **settings) -> Iterator[subprocess.Popen]:
    with subprocess.Popen([str(word) for word in command], **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_for(what: str, look: Callable[[], object]):
    deadline = time.monotonic() + 90
    while not (seen := look()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.1)
    return seen


class Screen:
    def __init__(self, display: str, folder: Path) -> None:
        self.environment = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        self._python = Installed(PYTHON, folder)

    def focus(self, title: str) -> None:
        """Once a window of this title is in view. There is no window manager to do it."""
        search = ("search", "--onlyvisible", "--name", title)
        window = wait_for(f"the window “{title}”", lambda: self._xdotool(*search)).split()[0]
        self._xdotool("windowfocus", "--sync", window)
        time.sleep(0.5)  # Qt takes shortcuts only when it has heard of the focus

    def press(self, *keys: str) -> None:
        self._xdotool("key", "--delay", "200", *keys)

    def type(self, text: str) -> None:
        self._xdotool("type", text)

    def grab(self, path: Path) -> bytes:
        self._python.run("-c", GRAB, path, **self.environment)
        return path.read_bytes()

    def _xdotool(self, *words: str) -> str:
        environment = self._python.environment | self.environment
        command = ["xdotool", *words]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=30)
        return done.stdout


@contextmanager
def virtual_display() -> Iterator[str]:
    options = ("-displayfd", 1, "-screen", 0, "1280x720x24", "-nolisten", "tcp", "-noreset")
    with running("Xvfb", *options, stdout=subprocess.PIPE) as server:
        yield f":{int(server.stdout.readline())}"


@contextmanager
def virtual_screen(folder: Path) -> Iterator[Screen]:
    with virtual_display() as display:
        yield Screen(display, folder)
