"""Playing a simulation's fights: here at first, and on every core if there are many."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from functools import lru_cache
from time import monotonic
from typing import Self

from arpdesk.core.errors import Refusal
from arpdesk.forecast.result import ForecastResult
from arpdesk.forecast.simulation import Simulation

MAX_FIGHTS = 10_000_000
JUDGED_EVERY = 100  # fights, when a run may stop early
SLICE = 0.01  # seconds between pauses
BATCH = 0.1  # seconds of work that a core is given at a time
WORTH_SHARING = 1.0  # seconds of work that repay starting the other processes


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool:
    """Shares fights among processes, which start when they are first worth it."""

    def __init__(self, cores: int = 0) -> None:
        self._cores = min(cores or usable_cores(), 61)  # Windows allows no more
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def finish(
        self, simulation: Simulation, fights: int, seed: int, margin: float = 0
    ) -> ForecastResult:
        return deque(self.play(simulation, fights, seed, margin), maxlen=1).pop()

    def play(
        self, simulation: Simulation, fights: int, seed: int, margin: float = 0
    ) -> Generator[ForecastResult, None, None]:
        """Yield the growing result after each slice of work. Closing this cancels the rest.

        With a `margin`, it stops early once the interval is that near to the chance to win.
        """
        if not 1 <= fights <= MAX_FIGHTS:
            raise Refusal(f"A forecast is of 1 to {MAX_FIGHTS:,} fights.")
        totals, begun, next_up, size = _Totals(fights, margin), monotonic(), 0, 0
        packed, pending, is_shared = b"", dict[Future[ForecastResult], int](), False
        try:
            while not totals.is_done:
                if not is_shared and next_up < fights:  # until the others are at work
                    part, numbers = ForecastResult(), totals.batch(next_up, fights)
                    for _ in _play_here(simulation, seed, numbers, part):
                        yield totals.result
                    totals.add(next_up, part)
                    next_up += part.fights
                if totals.is_done:
                    break
                if not packed and (size := self._batch_size(monotonic() - begun, next_up, fights)):
                    packed = pickle.dumps(simulation)
                while packed and next_up < fights and len(pending) < 2 * self._cores:
                    numbers = totals.batch(next_up, size)
                    pending[self._workers().submit(_play_batch, packed, seed, numbers)] = next_up
                    next_up = numbers.stop
                if pending:
                    is_idle = is_shared or next_up == fights
                    for batch in wait(pending, SLICE if is_idle else 0, FIRST_COMPLETED).done:
                        totals.add(pending.pop(batch), batch.result())
                        is_shared = True
                yield totals.result
            yield totals.result
        except BrokenExecutor:  # a worker was killed, and the next run needs new ones
            self.close()
            raise
        finally:
            for batch in pending:
                batch.cancel()

    def _batch_size(self, spent: float, played: int, fights: int) -> int:
        """Return how many fights to give a worker at once, or 0 if sharing is not worth it."""
        rest = spent / played * (fights - played)
        worth_it = (
            self._cores > 1 and spent > BATCH and rest > (BATCH if self._pool else WORTH_SHARING)
        )
        return max(1, int(BATCH * played / spent)) if worth_it else 0

    def _workers(self) -> ProcessPoolExecutor:
        # Spawned, since forking a process that has Qt's threads is not safe.
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(self._cores, context, _start_worker)
        return self._pool


class _Totals:
    """Adds up batches of fights as they come in, and knows when there are enough.

    Whether to stop is judged on the first 100 fights, then on the first 200 and so on, whichever
    batches are back by then. So a seed stops at the same fight on any number of cores.
    """

    def __init__(self, fights: int, margin: float) -> None:
        self.result, self._fights, self._margin = ForecastResult(), fights, margin
        self._judged, self._is_settled = ForecastResult(), False
        self._waiting: dict[int, ForecastResult] = {}  # by the number of their first fights

    @property
    def is_done(self) -> bool:
        return self._is_settled or self.result.fights == self._fights

    def batch(self, first: int, size: int) -> range:
        """Return up to `size` numbers of fights, which do not run past a point of judging."""
        point = first - first % JUDGED_EVERY + JUDGED_EVERY if self._margin else self._fights
        return range(first, min(first + size, point, self._fights))

    def add(self, first: int, part: ForecastResult) -> None:
        if self._is_settled:
            return
        self.result.merge(part)
        self._waiting |= {first: part} if self._margin else {}
        while following := self._waiting.pop(self._judged.fights, None):
            self._judged.merge(following)
            if self._judged.fights % JUDGED_EVERY == 0 and self._judged.is_within(self._margin):
                self.result, self._is_settled = self._judged, True
                return


def _play_here(
    simulation: Simulation, seed: int, numbers: range, result: ForecastResult
) -> Iterator[None]:
    """Play whole fights for one slice of time, and pause within any that outlasts a slice."""
    end = monotonic() + SLICE
    for number in numbers:
        due = monotonic() + SLICE
        for _ in simulation.play(seed, number, result):
            if monotonic() > due:
                yield
                due = monotonic() + SLICE
        if monotonic() > end:
            return


def _start_worker() -> None:
    """A worker ends with the program, even if that is killed."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    gc.enable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


_unpacked = lru_cache(maxsize=1)(pickle.loads)


def _play_batch(packed: bytes, seed: int, numbers: range) -> ForecastResult:
    simulation: Simulation = _unpacked(packed)
    return simulation.run(seed, numbers)
