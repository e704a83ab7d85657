"""Unpack the newest archive in dist/, and use the bundle as a player would.

On Linux this needs the packages that .ci/run installs, and leaves pictures of the window in build/.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bundle import BUILD, BUNDLE, DIST
from job import GAMES, Installed, is_our_pdf, main_job, saved_character
from screen import Screen, running, virtual_screen, wait_for

PROGRAM = {"win32": "arpdesk-cli.exe", "darwin": "Contents/MacOS/arpdesk"}
MAIN_WINDOW = "arpdesk$"


def check_contents(bundle: Path, games: list[str]) -> None:
    assert {page.stem for page in bundle.glob("**/arpdesk/docs/*.md")} >= set(games)
    notices = next(bundle.rglob("THIRD-PARTY-NOTICES.txt")).read_text(encoding="utf-8")
    for licence in ("LESSER GENERAL PUBLIC", "SIL OPEN FONT", "Pictogrammers", "PYTHON SOFTWARE"):
        assert licence in notices, licence


def check_arcanis_is_left_out(arpdesk: Installed, bundle: Path) -> None:
    assert not [path for path in bundle.rglob("*") if path.stem == "arcanis"]
    program = arpdesk.program.read_bytes()  # it holds the list of its modules
    assert b"systems.arcanist.rules" in program and b"systems.arcanis." not in program
    saved = saved_character("arcanis")
    assert "“arcanis”" in arpdesk.run("import", saved, fails=True)
    # One that is in the campaign already is named, and outlasts the others' saves.
    kept = Path(shutil.copy(saved, arpdesk.home / "campaigns" / "default" / "characters"))
    arpdesk.run("new", "arpijia", "Wren", "kind=npc")
    assert "“arcanis”" in arpdesk.run("show", "Nobody", fails=True)
    assert kept.read_bytes() == saved.read_bytes()
    kept.unlink()


def check_missing_libraries_are_named(arpdesk: Installed) -> None:
    (broken := arpdesk.folder / "broken").mkdir()
    for library in ("libEGL.so.1", "libglib-2.0.so.0"):
        (broken / library).touch()  # found first, and no use
    message = arpdesk.run(fails=True, LD_LIBRARY_PATH=str(broken))
    assert "sudo apt install libegl1 " in message and "libglib2.0-0" in message, message
    assert "Terron" in arpdesk.run("list", LD_LIBRARY_PATH=str(broken))
    assert "DISPLAY is not set" in arpdesk.run(fails=True)


def check_the_menu_entry(bundle: Path, folder: Path) -> None:
    Installed(bundle / "add-to-menu.sh", folder).run(XDG_DATA_HOME=str(folder))
    entry = folder / "applications" / "arpdesk.desktop"
    subprocess.run(["desktop-file-validate", entry], check=True)
    assert f'Exec="{bundle}/arpdesk" %f' in entry.read_text(encoding="utf-8")
    assert (bundle / "arpdesk.png").is_file()


def workers_of(program: subprocess.Popen) -> int:
    listing = ["pgrep", "--count", "--parent", str(program.pid), "--full", "multiprocessing-fork"]
    return int(subprocess.run(listing, capture_output=True).stdout)


def export_a_pdf(screen: Screen, pdf: Path) -> None:
    screen.press("ctrl+e")
    screen.focus("^Export$")
    screen.press("ctrl+a")
    screen.type(str(pdf))
    screen.press("Return")
    wait_for("the PDF", pdf.exists)
    assert is_our_pdf(pdf)
    screen.focus(MAIN_WINDOW)


def forecast(screen: Screen, program: subprocess.Popen) -> None:
    screen.press("ctrl+2", "ctrl+a", "ctrl+shift+f")
    if len(os.sched_getaffinity(0)) > 1:
        wait_for("the forecast's workers", lambda: workers_of(program) > 1)

    def is_still() -> bool:
        before = screen.grab(BUILD / "forecast.png")
        time.sleep(1)
        return screen.grab(BUILD / "forecast.png") == before

    wait_for("the forecast's end", is_still)


def use_the_window(arpdesk: Installed) -> None:
    with (
        virtual_screen(arpdesk.folder) as screen,
        (errors := arpdesk.folder / "errors.txt").open("wb") as stderr,
        running(
            arpdesk.program,
            cwd=arpdesk.folder,
            env=arpdesk.environment | screen.environment,
            stderr=stderr,
        ) as program,
    ):
        try:
            screen.focus(MAIN_WINDOW)
            screen.grab(BUILD / "window.png")
            export_a_pdf(screen, arpdesk.folder / "from-the-window.pdf")
            forecast(screen, program)
            screen.press("ctrl+3", "ctrl+4", "ctrl+comma", "ctrl+q")
            assert program.wait(30) == 0
        finally:
            screen.grab(BUILD / "last.png")
            print(told := errors.read_text(encoding="utf-8"), end="")
            arpdesk.check_for_errors(told)


def check_the_window_stays_open(arpdesk: Installed) -> None:
    """Where there is no Xvfb to work it in."""
    with running(arpdesk.program, env=arpdesk.environment, stderr=subprocess.PIPE) as program:
        time.sleep(15)
        was_open = program.poll() is None
        program.terminate()
        told = program.stderr.read().decode(errors="replace")
    arpdesk.check_for_errors(told)
    assert was_open, told


def main() -> None:
    archives = [path for path in DIST.glob("arpdesk-*") if path.suffix != ".exe"]
    archive = max(archives, key=lambda path: path.stat().st_mtime)
    games = [game for game in GAMES if game != "arcanis" or "with-arcanis" in archive.name]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        shutil.unpack_archive(archive, place := folder / "Zoë's programs")
        bundle = place / BUNDLE.name
        arpdesk = Installed(bundle / PROGRAM.get(sys.platform, "arpdesk"), folder)
        check_contents(bundle, games)
        main_job(arpdesk, games)
        if "arcanis" not in games:
            check_arcanis_is_left_out(arpdesk, bundle)
        if sys.platform == "linux":
            check_missing_libraries_are_named(arpdesk)
            check_the_menu_entry(bundle, folder)
            use_the_window(arpdesk)
        else:
            check_the_window_stays_open(arpdesk)
    print(f"{archive.name} works.")


if __name__ == "__main__":
    main()
