"""Set Wine and a Windows Python up in build/windows, on Debian, and run programs with them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORK = HERE.parents[1] / "build" / "windows"
DRIVE = WORK / "wine" / "drive_c"
PYTHON = DRIVE / "python" / "python.exe"
PACKAGES = ("wine", "wine64", "nsis", "gcc-mingw-w64-x86-64-win32", "git", "python3-venv", "xvfb")
# Each stands in for a part of Windows that Wine 8 lacks. None of them may get into a bundle.
STAND_INS = sorted(HERE.glob("stand_ins/*.c"))
SETTINGS = {
    "WINEPREFIX": str(DRIVE.parent),
    "WINEDEBUG": "-all,err+module",  # which names a library that is missing
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;mscms=n",
    "WINEPATH": r"C:\python;C:\python\Library\bin",
    "LC_ALL": "C.UTF-8",
}
FETCH_PYTHON = """
import asyncio, os, sys, rattler
found = asyncio.run(rattler.solve(["conda-forge"], ["python=3.11"], platforms=["win-64", "noarch"]))
windows = rattler.Platform("win-64")
asyncio.run(rattler.install(found, *sys.argv[1:], platform=windows, show_progress=False))
os._exit(0)  # its threads can crash a Python that shuts down in the usual way
"""


def run(*command: object, **settings) -> None:
    subprocess.run([str(word) for word in command], check=True, **settings)


def wine(*command: object, cwd: Path = WORK) -> None:
    """Run a Windows program. Its output comes through a pipe, as Python fails on a file there."""
    own = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "QT_", "ARPDESK"))}
    words = ["/usr/lib/wine/wine64", *map(str, command)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(words, cwd=cwd, env=own | SETTINGS, **pipes) as program:
        program.stdin.close()
        while output := program.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    if program.returncode:
        sys.exit(f"This failed under Wine: {' '.join(words[1:])}")


def set_up() -> None:
    """Make whatever is not there yet."""
    _install_packages()
    if not (WORK / "ready").exists():
        shutil.rmtree(WORK, ignore_errors=True)
        WORK.mkdir(parents=True)
        wine("wineboot", "--init")
        wine("winecfg", "-v", "win10")
        _fetch_python()
        (WORK / "ready").touch()
    for source in STAND_INS:
        library = DRIVE / "windows" / "system32" / f"{source.stem}.dll"
        run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source)


def _install_packages() -> None:
    if subprocess.run(["dpkg", "--status", *PACKAGES], capture_output=True).returncode:
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive"]
        run(*apt, "apt-get", "update", "-q")
        run(*apt, "apt-get", "install", "-y", "-q", "--no-install-recommends", *PACKAGES)


def _fetch_python() -> None:
    """Take conda-forge's build, which needs no installer to run."""
    tools, cache = WORK / "tools", WORK / "cache"
    run(sys.executable, "-m", "venv", tools)
    run(tools / "bin" / "pip", "install", "-q", "py-rattler~=0.30.0")
    run(tools / "bin" / "python", "-c", FETCH_PYTHON, PYTHON.parent, cache)
    # A bundle's notices quote this file, in which python.org's build names its libraries too.
    licences = sorted(path for path in cache.glob("*/info/licenses/**/*") if path.is_file())
    texts = (f"{p.relative_to(cache).parts[0]}\n\n".encode() + p.read_bytes() for p in licences)
    (PYTHON.parent / "LICENSE.txt").write_bytes(b"\n\n".join(texts))
