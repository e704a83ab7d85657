"""What the benchmarks share: timing, the floor, and the report line."""

import io
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RELEASE_1 = "d388c4d"

# A process that defines one pydantic model and shows a bare Qt window.
FLOOR = """
from pydantic import BaseModel
class Model(BaseModel):
    number: int
from PySide6.QtWidgets import QApplication, QWidget
app = QApplication([])
window = QWidget()
window.show()
app.processEvents()
"""
PEAK_MEMORY = """
import os, resource, sys
unit = 2**20 if sys.platform == "darwin" else 2**10
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit, flush=True)
os._exit(0)
"""


@contextmanager
def scratch_home() -> Iterator[str]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ARPDESK_HOME"] = folder
        yield folder


def _cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object]) -> float:
    """Time some work. With CPU_TIME=1, time spent waiting for a busy machine is left out."""
    clock = _cpu_time if os.environ.get("CPU_TIME") else time.perf_counter
    start = clock()
    work()
    return clock() - start


def to_the_repaint(work: Callable[[], object]) -> float:
    from PySide6.QtWidgets import QApplication

    # The first pass of events lays out, and the second paints.
    return seconds(lambda: (work(), QApplication.processEvents(), QApplication.processEvents()))


def python(*arguments: str) -> str:
    command = [sys.executable, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def unpack_release_1(folder: Path) -> Path:
    """Take the first release from git, which needs a clone with its history."""
    zipfile.ZipFile(io.BytesIO(git("archive", "--format=zip", RELEASE_1))).extractall(folder)
    return folder


def arpdesk(source: Path, home: Path | str, *arguments: str) -> str:
    """Run the command line of the program in this folder, and return what it prints."""
    environment = os.environ | {"ARPDESK_HOME": str(home), "PYTHONPATH": str(source)}
    command = [sys.executable, "-m", "arpdesk", *arguments]
    return subprocess.check_output(command, cwd=source, env=environment, text=True)


def in_turns(*works: Callable[[], object], rounds: int = 21) -> list[float]:
    """Return the first work's median time, and each other's at its median ratio to the first.

    The machine's speed changes from one moment to the next, so each ratio is taken within a round.
    The first round is a warm-up.
    """
    times = [[seconds(work) for work in works] for _ in range(rounds + 1)][1:]
    base = statistics.median(each[0] for each in times)
    ratios = ([time / each[0] for time in each] for each in times)
    return [base * statistics.median(column) for column in zip(*ratios, strict=True)]


def report(what: str, figure: float, target: float, unit: str, detail: str = "") -> None:
    verdict = "ok" if figure <= target else "MISSED"
    print(f"{what:<52}{figure:>7.2f} {unit:<8} target {target:<6g}{verdict:<8}{detail}")
