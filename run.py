"""Set arpdesk up in .venv and start it.

python run.py [ARGUMENTS]       open the window, or pass the arguments on to arpdesk
python run.py test [ARGUMENTS]  run the tests
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def step(command: "list[str]", advice: str) -> None:
    if subprocess.call(command, stdout=sys.stderr):  # standard output is arpdesk's own
        sys.exit(advice)


def install(extras: str) -> None:
    """Install once, and again when the dependencies change or the folder moves."""
    stamp = VENV / ("installed" + extras)
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting arpdesk up. This takes a minute or two, once.", file=sys.stderr)
    step(
        [sys.executable, "-m", "venv", str(VENV)],
        "Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.",
    )
    step(
        [PYTHON, "-m", "pip", "install", "-q", "-e", str(ROOT) + extras],
        "Could not install what arpdesk needs. The first start needs an internet connection.",
    )
    subprocess.call([PYTHON, "-m", "compileall", "-q", str(ROOT / "arpdesk")])
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may run the launcher
        sys.exit("arpdesk needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([PYTHON, "-m", "arpdesk", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
