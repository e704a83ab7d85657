"""On Debian, test arpdesk under Wine, build its Windows installer into dist/, and try that.

It sets Wine and a Windows Python up by itself, and installs Debian packages to do so.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from wine import DRIVE, PYTHON, STAND_INS, run, set_up, wine

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "packaging"))
from screen import virtual_display  # noqa: E402

COPY = DRIVE / "arpdesk"  # so that Windows' .venv, build and dist stay apart from the checkout's
STEPS = ("test", "build", "try")


def copy_the_checkout() -> None:
    for old in COPY.glob("*"):
        if old.is_dir() and old.name not in (".venv", "build", "dist"):
            shutil.rmtree(old)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, COPY / name)


def build() -> None:
    wine(PYTHON, "packaging/bundle.py", cwd=COPY)
    bundled = {path.stem.lower() for path in (COPY / "dist" / "arpdesk").rglob("*.dll")}
    assert not bundled & {source.stem for source in STAND_INS}, "A stand-in is in the bundle."
    run(sys.executable, "packaging/windows/installer.py", cwd=COPY)
    (ROOT / "dist").mkdir(exist_ok=True)
    for installer in COPY.glob("dist/*-setup.exe"):
        print(f"The installer is {shutil.copy(installer, ROOT / 'dist')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=STEPS, help="take one step; pytest gets other arguments")
    options, for_pytest = parser.parse_known_args()
    steps = [options.only] if options.only else STEPS
    set_up()
    copy_the_checkout()
    with virtual_display() as os.environ["DISPLAY"]:
        if "test" in steps:
            wine(PYTHON, "run.py", "test", *for_pytest, cwd=COPY)
        if "build" in steps:
            build()
        if "try" in steps:
            wine(PYTHON, "packaging/windows/try_installer.py", cwd=COPY)


if __name__ == "__main__":
    main()
