"""Build the wheel, install it outside the checkout, and do the main job there."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from job import GAMES, ROOT, Installed, main_job

LEVEL_UP_IN_THE_WINDOW = """
from arpdesk import systems
from arpdesk.core.assets import DOCS
from arpdesk.gui import app
from PySide6.QtWidgets import QDialog

qt = app.make_application()
window = app.open_window()
window.open_character(window.session.campaign.find("Terron").id)
editor = window.characters.editor
assert editor.summary.text() == "Level 5 Dwarf Battle Breaker"
editor.advance.click()
window.findChild(QDialog).ok.click()
assert editor.summary.text() == "Level 6 Dwarf Battle Breaker"
assert window.fontInfo().family().startswith("Inter")
assert all((DOCS / f"{game}.md").is_file() for game in systems.installed())
assert window.close()
"""


def install(folder: Path) -> Path:
    """Returns the folder of its programs."""
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [programs / "python", "-Im", "pip", "-q"]
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
    subprocess.run([*pip, "install", *folder.glob("*.whl")], check=True)
    return programs


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        programs = install(folder := Path(scratch))
        arpdesk, python = (Installed(programs / name, folder) for name in ("arpdesk", "python"))
        main_job(arpdesk, list(GAMES))
        python.run("-c", LEVEL_UP_IN_THE_WINDOW, QT_QPA_PLATFORM="offscreen")
        assert "Level 6" in arpdesk.run("show", "Terron")
    print("The wheel works outside the checkout.")


if __name__ == "__main__":
    main()
