"""Build the wheel, install it outside the checkout, and use its forms, packs and fonts there."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OPEN_THE_WINDOW = """
from arpdesk.gui import app
qt = app.make_application()
window = app.open_window()
assert window.characters.editor.summary.text() == "Level 5 Dwarf Battle Breaker"
assert window.fontInfo().family().startswith("Inter")
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        environment = os.environ | {"ARPDESK_HOME": scratch, "QT_QPA_PLATFORM": "offscreen"}
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")

        def run(*command: object) -> None:
            subprocess.run([str(word) for word in command], cwd=folder, env=environment, check=True)

        run(sys.executable, "-m", "venv", folder / "venv")
        run(programs / "python", "-m", "pip", "wheel", "-q", "--no-deps", ROOT)
        run(programs / "python", "-m", "pip", "install", "-q", *folder.glob("*.whl"))
        fields = ["lineage=Dwarf", "class=Battle Breaker", "level=5"]
        run(programs / "arpdesk", "new", "arpijia", "Terron", *fields)
        run(programs / "arpdesk", "export", "Terron", "-o", "terron.pdf")
        run(programs / "python", "-c", OPEN_THE_WINDOW)
        assert b"Inter-" in (folder / "terron.pdf").read_bytes()
    print("The wheel works outside the checkout.")


if __name__ == "__main__":
    main()
