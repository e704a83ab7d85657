"""Finding the number, or the level, of a kind of foe that makes a fight as hard as is wanted."""

from collections.abc import Callable, Generator, Sequence

from arpdesk.forecast.result import MIN_FIGHTS, ForecastResult
from arpdesk.forecast.simulation import Simulation
from arpdesk.forecast.worker_pool import WorkerPool

# The chance to win that each word aims at: the middle of its span.
WANTED = {"easy": 0.97, "fair": 0.875, "hard": 0.675, "deadly": 0.375}
FIGHTS = 200  # for each point of the curve
NEIGHBOURS = 2

Curve = dict[int, ForecastResult]


def search(
    workers: WorkerPool,
    simulation_at: Callable[[int], Simulation],
    values: Sequence[int],
    wanted: float,
    seed: int,
) -> Generator[Curve, None, None]:
    """Yield the curve as it grows. Later values must be harder, so that halving finds the aim."""
    curve: Curve = {}

    def measure(place: int) -> Generator[Curve, None, None]:
        if not 0 <= place < len(values) or values[place] in curve:
            return
        simulation = simulation_at(values[place])
        for fights in (MIN_FIGHTS, FIGHTS):  # a few are enough for a point that is far off
            for result in workers.play(simulation, fights, seed):  # noqa: B007
                yield curve
            if _is_far_off(result, wanted):
                break
        curve[values[place]] = result
        yield curve

    # From the easy end in doubling steps, as large fights are slow, and then by halves.
    low, high, step = -1, len(values), 1
    while high - low > 1:
        place = min(low + step, (low + high) // 2)
        yield from measure(place)
        if curve[values[place]].wins > wanted:
            low, step = place, step * 2
        else:
            high = place
    for place in range(low - NEIGHBOURS + 1, high + NEIGHBOURS):
        yield from measure(place)


def _is_far_off(result: ForecastResult, wanted: float) -> bool:
    low, high = result.interval
    return not low < wanted < high and (result.wins in (0, 1) or abs(result.wins - wanted) > 0.3)


def best(curve: Curve, wanted: float) -> int:
    """Return the value nearest to the aim. A tie goes to the one nearest to the crossing."""
    return min(
        curve, key=lambda at: (abs(curve[at].wins - wanted), -at if curve[at].wins > wanted else at)
    )
