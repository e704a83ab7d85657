"""Do the main job and walk through the window with the oldest libraries that arpdesk allows.

Run it with the Python of .venv, which has uv.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from job import GAMES, ROOT, Installed, main_job

# The walk through every screen of a large game and a small one, and the tests of the readers and
# writers whose libraries have failed at an old version.
TESTS = (
    "tests/gui/test_every_screen.py",
    "tests/gui/test_start.py",
    "tests/gui/test_window.py",
    "tests/storage/test_pack_text.py",
    "tests/storage/test_spreadsheets.py",
    "tests/storage/test_workbooks.py",
    *("-k", "not test_every_screen or (1280 and (arpijia or illevar))"),
)


def uv(*words: object) -> str:
    command = [sys.executable, "-m", "uv", *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def install(venv: Path) -> None:
    uv("venv", "--quiet", "--python", sys.executable, venv)
    pip = ("pip", "install", "--quiet", "--python", venv)
    uv(*pip, "--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml")
    uv(*pip, "--no-deps", ROOT)
    uv(*pip, "hypothesis", "pytest", "pytest-qt", "pytest-xdist")


def check_floors_are_installed(venv: Path) -> None:
    """A floor that cannot be installed gives way to a later version, and would go untried."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    listed = json.loads(uv("pip", "list", "--format=json", "--python", venv))
    installed = {package["name"]: package["version"] for package in listed}
    for requirement in project["dependencies"]:
        name, floor = re.match(r"([\w-]+)>=([\d.]+)", requirement).groups()
        found = installed[name.lower()]
        assert re.fullmatch(rf"{re.escape(floor)}(\.0)*", found), f"{requirement} gave {found}."


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        install(venv := folder / "venv")
        check_floors_are_installed(venv)
        programs = venv / ("Scripts" if os.name == "nt" else "bin")
        main_job(Installed(programs / "arpdesk", folder), list(GAMES))
        subprocess.run([programs / "pytest", "-q", "-n", "2", *TESTS], cwd=ROOT, check=True)
    print("The oldest allowed versions work.")


if __name__ == "__main__":
    main()
