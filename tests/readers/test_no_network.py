"""The program makes no network connection."""

import os
import subprocess
import sys
from pathlib import Path

# In a process of its own, as a hook cannot be removed. It stops a socket from being made.
JOB = """
import socket, sys

def listen(event, arguments):
    is_local = event == "socket.__new__" and arguments[1] == getattr(socket, "AF_UNIX", None)
    is_local |= event == "socket.gethostname"  # by which Python's `platform` asks on Windows
    if event.startswith(("socket.", "urllib.", "http.", "webbrowser.")) and not is_local:
        print("NETWORK", event)
        raise PermissionError(event)

sys.addaudithook(listen)

from random import Random
from arpdesk import cli, systems
from arpdesk.gui import app, help
from arpdesk.storage import archive
from tests.readers.touring import tour

game = next(iter(systems.installed()))
for command in (
    f"new {game} Ann", f"new {game} Bo kind=npc", "export Ann -o ann.pdf",
    "export --all -o all.xlsx", "import ann.pdf all.xlsx",
    "odds Ann Bo", "simulate --party Ann --foes Bo --fights 20",
):
    assert cli.main(command.split()) == 0, command
application, window = app.make_application(), app.open_window()
list(tour(window, [row.id for row in window.session.campaign.roster()], Random(1)))
for name in ("about", "rulings"):
    window.action(name).trigger()
archive.back_up(window.session.campaign)
window.close()
print("LOADED", *sys.modules)

print("THE HOOK'S OWN CHECK")
socket.socket()
"""


def test_the_main_job_opens_no_internet_socket_and_never_loads_qt_network():
    root = str(Path(__file__).parents[2])
    done = subprocess.run(
        [sys.executable, "-c", JOB],
        env=os.environ | {"PYTHONPATH": root},
        capture_output=True,
        encoding="utf-8",
    )
    job, _, check = done.stdout.partition("THE HOOK'S OWN CHECK")
    assert check.split() == ["NETWORK", "socket.__new__"], done.stderr
    assert "NETWORK" not in job
    assert "PySide6.QtWidgets" in job and "QtNetwork" not in job


def test_no_print_template_imports_a_package():
    """typst would download it, where Python's hook cannot see."""
    templates = list((Path(__file__).parents[2] / "resources" / "print").rglob("*.typ"))
    assert templates and not any('"@' in path.read_text(encoding="utf-8") for path in templates)
