"""A misspelt name in the rules fails mypy."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
RULE = """
from arpdesk.engine.commands import Use
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.play.creature import ArpijiaFight
from arpdesk.systems.arpijia.play.defence import Evade

def rule(fight: ArpijiaFight, table: Table, prompt: Evade) -> None:
    creature = fight.combatants[0]
"""
LINES = [  # each rightly, and with its typo
    ('creature.stat("evasion")', 'creature.stat("evasoin")'),
    ("creature.stats.ap_limit", "creature.stats.ap_limt"),
    ("fight.options.block_roll", "fight.options.block_rol"),
    ('fight.options.armor_rules == "basic"', 'fight.options.armor_rules == "basci"'),
    ('Use("c1", "move", boost=1)', 'Use("c1", "move", bost=1)'),
    ("prompt.strike.total", "prompt.strike.totl"),
    ("table.ask(prompt) + 1", 'table.ask(prompt) + "1"'),
]


def test_a_misspelt_stat_option_or_argument_fails_mypy(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    source = RULE + "".join(f"    print({line})\n" for pair in LINES for line in pair)
    (path := tmp_path / "rule.py").write_text(source, encoding="utf-8")
    # In this process, mypy would raise the limit on recursion past what Windows' stack holds.
    command = [sys.executable, "-m", "mypy", "--strict", str(path)]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    failed = {source.splitlines()[int(n) - 1] for n in re.findall(r"rule.py:(\d+): error", report)}
    assert failed == {f"    print({typo})" for _, typo in LINES}
