"""The main job, done through the command line of an arpdesk that has been built."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAMES = ("arpijia", "arcanist", "illevar", "arcanis", "tainted-arena")


class Installed:
    """A program, with a folder to work in and no way to reach the checkout."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder, self.home = program, folder, folder / "home"
        foreign = ("PYTHON", "QT_", "DISPLAY", "WAYLAND_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(foreign)}
        self.environment["ARPDESK_HOME"] = str(self.home)

    def run(self, *words: object, fails: bool = False, **environment: str) -> str:
        """What it prints, or its message if it is meant to fail."""
        done = subprocess.run(
            [str(word) for word in (self.program, *words)],
            cwd=self.folder,
            env=self.environment | environment,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        self.check_for_errors(done.stderr)
        assert done.returncode == fails, (words, done.stderr)
        return done.stderr if fails else done.stdout

    def check_for_errors(self, stderr: str) -> None:
        log = self.home / "errors.log"
        for told in (stderr, log.read_text(encoding="utf-8") if log.exists() else ""):
            assert "Traceback" not in told, told

    def sheet(self, character: str) -> dict:
        return json.loads(self.run("show", character, "--json"))


def is_our_pdf(path: Path) -> bool:
    return (pdf := path.read_bytes()).startswith(b"%PDF") and b"Inter-" in pdf


def build_and_print(arpdesk: Installed) -> None:
    """It leaves Terron, and a Goblin to fight, in the campaign."""
    arpdesk.run("new", "arpijia", "Terron", "lineage=Dwarf", "class=Battle Breaker", "level=5")
    arpdesk.run("export", "Terron", "-o", "terron.pdf")
    assert is_our_pdf(arpdesk.folder / "terron.pdf")
    assert arpdesk.sheet("terron.pdf") == arpdesk.sheet("Terron")
    rows = "name,kind,health,damage,notes\nGoblin,npc,900,2,Très méchant à l’aube\n"
    (arpdesk.folder / "foes.csv").write_text(rows, encoding="cp1252")
    arpdesk.run("import", "foes.csv")
    arpdesk.run("export", "--all", "-o", "all.xlsx")
    elsewhere = {"ARPDESK_HOME": str(arpdesk.folder / "elsewhere")}
    arpdesk.run("import", "all.xlsx", **elsewhere)
    names = {each["name"] for each in json.loads(arpdesk.run("list", "--json", **elsewhere))}
    assert names == {"Terron", "Goblin"}


def forecast(arpdesk: Installed) -> None:
    """Long enough to be shared out. A seed gives one result on any number of cores."""
    words = ("simulate", "--party", "Terron", "--foes", "Goblin", "--seed", 7, "--json")
    alone, shared = (json.loads(arpdesk.run(*words, "--cores", cores)) for cores in (1, 2))
    assert alone == shared and sum(shared["rounds"].values()) == 2000


def saved_character(game: str) -> Path:
    return ROOT / "tests" / game.replace("-", "_") / "character-1.json"


def print_and_fight_in(game: str, arpdesk: Installed) -> None:
    character = saved_character(game)
    arpdesk.run("export", character, "-o", f"{game}.pdf")
    assert is_our_pdf(arpdesk.folder / f"{game}.pdf")
    told = arpdesk.run("simulate", "--party", character, "--foes", character, "--fights", 5)
    assert "5 fights" in told


def main_job(arpdesk: Installed, games: list[str]) -> None:
    build_and_print(arpdesk)
    forecast(arpdesk)
    for game in games:
        print_and_fight_in(game, arpdesk)
