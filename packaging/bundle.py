"""Build a bundle that needs no Python, and an archive of it, in dist/."""

import argparse
import os
import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
BUNDLE = DIST / ("arpdesk.app" if sys.platform == "darwin" else "arpdesk")
VERSION: str = runpy.run_path(str(ROOT / "arpdesk" / "__init__.py"))["__version__"]
LOCK = ROOT / "packaging" / "bundle.lock"
PYTHON = BUILD / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"


def freeze(left_out: list[str]) -> None:
    """Build from the wheel and the lock, in a new environment, so that nothing else slips in."""
    pip = [PYTHON, "-Im", "pip"]
    spec = ROOT / "packaging" / "arpdesk.spec"
    options = ["-y", "--clean", "--log-level=WARN", "--distpath", DIST, "--workpath", BUILD]
    for command in (
        [sys.executable, "-m", "venv", "--clear", BUILD / "venv"],
        [*pip, "install", "-q", "--no-compile", "--require-hashes", "-r", LOCK],
        [*pip, "install", "-q", "--no-deps", ROOT],
        [*pip, "check"],  # which fails if the lock has fallen behind pyproject.toml
        [PYTHON, "-Im", "PyInstaller", *options, spec, "--", *left_out],
    ):
        subprocess.run([str(word) for word in command], check=True)


def archive(edition: str) -> str:
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    name = f"arpdesk-{VERSION}{edition}-{system}-{platform.machine().lower()}"
    kind = "zip" if os.name == "nt" else "gztar"  # tar keeps links and permissions
    return shutil.make_archive(str(DIST / name), kind, DIST, BUNDLE.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--with-arcanis",
        action="store_true",
        help="include Arcanis, if you have its author's permission",
    )
    with_arcanis = parser.parse_args().with_arcanis
    print("Building. This takes a minute or two.", flush=True)
    freeze(left_out=[] if with_arcanis else ["arcanis"])
    print(f"Built {BUNDLE} and {archive('-with-arcanis' if with_arcanis else '')}")


if __name__ == "__main__":
    main()
