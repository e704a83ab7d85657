"""On Windows, install arpdesk silently, use it, upgrade over it, and uninstall it.

It uses the real places of the user who runs it, so it refuses to run where arpdesk is in use.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import winreg
from pathlib import Path

import desktop
from installer import INSTALLER
from job import GAMES, Installed, main_job
from screen import running, wait_for
from smoke import check_arcanis_is_left_out, check_contents

LOCAL = Path(os.environ["LOCALAPPDATA"])
PROGRAM, DATA = LOCAL / "Programs" / "arpdesk", LOCAL / "arpdesk"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/arpdesk.lnk")
ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\arpdesk"


def install() -> int:
    return subprocess.run([INSTALLER, "/S"], timeout=900).returncode


def uninstall_command() -> str | None:
    """Return what the list of installed programs runs to remove arpdesk, if it is in the list."""
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, ENTRY) as entry:
            return winreg.QueryValueEx(entry, "UninstallString")[0]
    except FileNotFoundError:
        return None


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def check_the_installation(games: list[str]) -> None:
    assert b'requestedExecutionLevel level="asInvoker"' in INSTALLER.read_bytes()
    link = SHORTCUT.read_bytes().replace(b"\0", b"")
    assert b"arpdesk.exe" in link and b"arpdesk.ico" in link
    assert (PROGRAM / "arpdesk.ico").is_file()
    check_contents(PROGRAM, games)


def use_the_window(arpdesk: Installed) -> None:
    """Run a forecast on several cores, and watch that no console appears meanwhile."""
    consoles = desktop.consoles()
    with running(sys.executable, creationflags=subprocess.CREATE_NEW_CONSOLE):
        wait_for("a console, to show that one would be seen", lambda: desktop.consoles() - consoles)
    wait_for("that console to close", lambda: desktop.consoles() <= consoles)

    def look() -> desktop.Window | None:
        assert desktop.consoles() <= consoles, "A console window has appeared."
        return next((w for w in desktop.windows() if w.title.endswith("arpdesk")), None)

    def has_workers() -> bool:
        return bool(look()) and desktop.count_processes("arpdesk.exe") > 2

    # As from the Start menu, it has no console of ours to share, and nowhere to print.
    settings = {"env": arpdesk.environment, "creationflags": subprocess.DETACHED_PROCESS}
    with running(PROGRAM / "arpdesk.exe", **settings) as program:
        window = wait_for("the window", look)
        for keys in (["2"], ["A"], [desktop.SHIFT, "F"]):
            desktop.press(window, desktop.CONTROL, *keys)
        wait_for("the forecast's workers", has_workers)
        for _ in range(50):
            time.sleep(0.1)
            look()
        before = files_in(PROGRAM)
        assert install() and files_in(PROGRAM) == before, "It was replaced while it ran."
        desktop.press(window, desktop.CONTROL, "Q")
        assert program.wait(60) == 0
    wait_for("the workers' end", lambda: not desktop.count_processes("arpdesk.exe"))
    arpdesk.check_for_errors("")


def upgrade(arpdesk: Installed) -> None:
    sheet, data = arpdesk.sheet("Terron"), files_in(DATA)
    (outdated := PROGRAM / "_internal" / "outdated.pyd").touch()
    assert install() == 0 and not outdated.exists()
    assert files_in(DATA) == data and arpdesk.sheet("Terron") == sheet


def uninstall() -> None:
    data = files_in(DATA)
    subprocess.run(f"{uninstall_command()} /S", check=True)  # which goes on in the background
    wait_for("the uninstaller", lambda: not uninstall_command())
    assert not PROGRAM.exists() and not SHORTCUT.exists()
    assert files_in(DATA) == data and any("terron" in path.name for path in data)


def main() -> None:
    if PROGRAM.exists() or DATA.exists():
        sys.exit(f"Run this as a user who has neither {PROGRAM} nor {DATA}.")
    games = [game for game in GAMES if game != "arcanis"]
    try:
        with tempfile.TemporaryDirectory() as scratch:
            assert install() == 0
            check_the_installation(games)
            arpdesk = Installed(PROGRAM / "arpdesk-cli.exe", Path(scratch))
            arpdesk.home = DATA
            del arpdesk.environment["ARPDESK_HOME"]
            main_job(arpdesk, games)
            check_arcanis_is_left_out(arpdesk, PROGRAM)
            use_the_window(arpdesk)
            upgrade(arpdesk)
            uninstall()
    finally:
        for made in (PROGRAM, DATA):
            shutil.rmtree(made, ignore_errors=True)
    print(f"{INSTALLER.name} works.")


if __name__ == "__main__":
    main()
