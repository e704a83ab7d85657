"""Read and work the real window through AT-SPI, as a screen reader on Linux does.

    /usr/bin/python3 packaging/check_screen_reader.py .venv/bin/python

It needs Debian's python3-pyatspi, at-spi2-core, dbus, xvfb and xdotool. The argument is a Python
that has arpdesk. It runs a display and a D-Bus of its own, so it touches no real desktop.
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from screen import Screen, running, virtual_display, wait_for

CONTROLS = {
    *("push button", "toggle button", "check box", "radio button", "combo box", "spin button"),
    *("text", "slider", "progress bar", "image", "chart", "list", "table", "tree"),
}


@contextmanager
def desktop(folder: Path) -> Iterator[Screen]:
    """Run a display, a session bus and AT-SPI's own bus, and point this process at them."""
    with ExitStack() as stack:
        screen = Screen(stack.enter_context(virtual_display()), folder)
        os.environ.pop("AT_SPI_BUS_ADDRESS", None)
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ |= screen.environment | {
            "XDG_RUNTIME_DIR": str(folder),
            "ARPDESK_HOME": str(folder / "home"),
            "GSETTINGS_BACKEND": "memory",
        }
        command = ("dbus-daemon", "--session", f"--address=unix:dir={folder}", "--print-address")
        bus = stack.enter_context(running(*command, stdout=subprocess.PIPE, text=True))
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        launcher = ("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--screen-reader=1")
        stack.enter_context(running(*launcher, "--a11y=1"))
        wait_for("AT-SPI's bus", lambda: list(folder.glob("at-spi/bus*")))
        yield screen


def take_events() -> None:
    from gi.repository import GLib

    while GLib.MainContext.default().iteration(False):
        pass


def states(node) -> set[str]:
    return {state.value_nick for state in node.getState().getStates()}


def in_view(node) -> Iterator:
    for child in filter(None, node):
        if "showing" in states(child):
            yield child
            if child.getRoleName() not in ("combo box", "spin button", "table", "list"):
                yield from in_view(child)


class Reader:
    """Listens for announcements, and finds controls by their names."""

    def __init__(self) -> None:
        import pyatspi  # which connects to the bus

        pyatspi.setTimeout(60_000, 60_000)  # a busy machine answers late
        self.heard: list[str] = []
        self._desktop = pyatspi.Registry.getDesktop(0)
        pyatspi.Registry.registerEventListener(
            lambda event: self.heard.append(event.any_data), "object:announcement"
        )

    def controls(self) -> list:
        take_events()
        nodes = (node for app in filter(None, self._desktop) for node in in_view(app))
        return [node for node in nodes if node.getRoleName() in CONTROLS]

    def find(self, words: str, role: str = ""):
        def look() -> list:
            named = (each for each in self.controls() if words in each.name)
            return [each for each in named if role in each.getRoleName()]

        return wait_for(f"the {role or 'control'} “{words}”", look)[0]

    def press(self, words: str) -> None:
        self.find(words).queryAction().doAction(0)

    def hear(self, words: str) -> None:
        def look() -> list[str]:
            take_events()
            return [text for text in self.heard if words in text]

        print(f"Heard: {wait_for(f'the announcement “{words}”', look)[0]!r}")
        self.heard.clear()

    def check_names(self, screen: str) -> None:
        controls = self.controls()
        roles = Counter(each.getRoleName() for each in controls)
        print(f"{screen} has {len(controls)} controls: {dict(roles)}")
        for each in controls:
            assert each.name, f"A {each.getRoleName()} in “{each.parent.name}” has no name."
            assert "<qt>" not in each.name + each.description, each.name


def run_line(screen: Screen, line: str) -> None:
    screen.press("ctrl+k")
    screen.type(line)
    screen.press("Return")


def check(reader: Reader, screen: Screen) -> None:
    reader.press("Add them")  # the example party
    bar, figure = reader.find("Health", "progress bar"), reader.find("", "image")
    print(f"{bar.name}: {bar.queryValue().currentValue}. {figure.name}: {figure.description}")
    assert bar.queryValue().currentValue > 0 and "head" in figure.description
    reader.check_names("The Play tab")
    screen.focus("arpdesk")
    run_line(screen, "turn dice 4")
    reader.hear("AP")
    reader.press("Plain attack")
    wait_for("the chosen card", lambda: reader.find("Plain attack").name.endswith("chosen"))
    run_line(screen, "use plain attack dice 10")
    reader.hear("10 to hit")
    run_line(screen, "xyzzy")
    reader.hear("xyzzy")
    for page in ("Roster", "Combat", "Content"):
        reader.press(page)
        wait_for(page, lambda page=page: "checked" in states(reader.find(page)))
        reader.check_names(page)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, desktop(Path(scratch)) as screen:
        reader = Reader()
        with running(sys.argv[1], "-m", "arpdesk"):
            check(reader, screen)
    print("A screen reader can read the window.")


if __name__ == "__main__":
    main()
