"""Playing a simulation's fights: here at first, and on every core if there are many."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from functools import lru_cache
from time import monotonic
from typing import Self

from arpdesk.core.errors import Refusal
from arpdesk.forecast.result import ForecastResult
from arpdesk.forecast.simulation import Simulation

MAX_FIGHTS = 10_000_000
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

    def finish(self, simulation: Simulation, fights: int, seed: int) -> ForecastResult:
        run = self.play(simulation, fights, seed)
        result = next(run)
        for _ in run:
            pass
        return result

    def play(
        self, simulation: Simulation, fights: int, seed: int
    ) -> Generator[ForecastResult, None, None]:
        """Yield the growing result after each slice of work. Closing this cancels the rest."""
        if not 1 <= fights <= MAX_FIGHTS:
            raise Refusal(f"A forecast is of 1 to {MAX_FIGHTS:,} fights.")
        result, begun, next_up, size = ForecastResult(), monotonic(), 0, 0
        packed, pending, is_shared = b"", set[Future[ForecastResult]](), False
        try:
            while result.fights < fights:
                if not is_shared and next_up < fights:  # until the others are at work
                    yield from _play_here(simulation, seed, next_up, result)
                    next_up += 1
                if not packed and (size := self._batch_size(monotonic() - begun, next_up, fights)):
                    packed = pickle.dumps(simulation)
                while packed and next_up < fights and len(pending) < 2 * self._cores:
                    numbers = range(next_up, next_up := min(fights, next_up + size))
                    pending.add(self._workers().submit(_play_batch, packed, seed, numbers))
                if pending:
                    is_idle = is_shared or next_up == fights
                    done, pending = wait(pending, SLICE if is_idle else 0, FIRST_COMPLETED)
                    for batch in done:
                        result.merge(batch.result())
                        is_shared = True
                yield result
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


def _play_here(
    simulation: Simulation, seed: int, number: int, result: ForecastResult
) -> Iterator[ForecastResult]:
    due = monotonic() + SLICE
    for _ in simulation.play(seed, number, result):
        if monotonic() > due:
            yield result
            due = monotonic() + SLICE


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
