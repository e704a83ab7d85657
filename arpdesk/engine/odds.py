"""The exact odds of an attack, and the choices that `arpdesk odds` takes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from arpdesk.core.errors import Refusal, about
from arpdesk.core.records import record
from arpdesk.core.text import look_up, percent, whole_number


@record
class Odds:
    """The chance that an attack hits, and the chance of each loss of life points."""

    hit: Fraction
    loss: Mapping[int, Fraction]

    @classmethod
    def of(cls, hits: Iterable[tuple[int, Fraction]]) -> "Odds":
        """Add up the loss and the chance of each way to hit."""
        loss: dict[int, Fraction] = defaultdict(Fraction)
        for lost, chance in hits:
            loss[lost] += chance
        hit = sum(loss.values(), Fraction(0))
        loss[0] += 1 - hit
        return cls(hit, {lost: loss[lost] for lost in sorted(loss) if loss[lost]})

    @property
    def summary(self) -> dict[str, str]:
        average = sum(lost * chance for lost, chance in self.loss.items())
        return {"Chance to hit": percent(self.hit), "Average loss": f"{float(average):.1f}"}


def choices_of(given: Mapping[str, str], *names: str) -> dict[str, str]:
    """Return the user's choices under the names that a game knows, and refuse any other."""
    known = {name: name for name in ("attack", *names)}
    return {look_up(name, known, "choice"): value for name, value in given.items()}


def whole_choice(chosen: Mapping[str, str], name: str, allowed: range) -> int:
    """Return a choice as a number. One that is left out is 0, or the lowest that is allowed."""
    with about(name):
        if (value := whole_number(chosen.get(name) or str(max(0, allowed[0])))) not in allowed:
            raise Refusal(f"it must be from {allowed[0]} to {allowed[-1]}.")
    return value
