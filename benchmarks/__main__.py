"""Every benchmark, each figure beside its target. Run: python benchmarks"""

import subprocess
import sys
from pathlib import Path

missed = []
for name in (
    "builder",
    "play",
    "combat",
    "roster",
    "lists",
    "content",
    "printing",
    "merging",
    "forecast",
    "first_release",
):
    print(f"\n{name.replace('_', ' ').capitalize()}", flush=True)
    # A process for each, so that none is timed with another's windows and caches about.
    command = [sys.executable, "-u", str(Path(__file__).with_name(f"{name}.py"))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as benchmark:
        for line in benchmark.stdout:
            print(line, end="", flush=True)
            missed += [line] * ("MISSED" in line)
    if benchmark.returncode:
        sys.exit(f"{name}.py failed.")
sys.exit("".join(["\nMissed:\n", *missed]) if missed else 0)
