"""What a character remembers of its edits, so that two copies of it can be merged.

Each campaign is a *place* where a character is edited. An edit gives the parts that it changes a
*stamp*, which names the place and the time. A copy also records the latest stamp that it has seen
from each place. So when two copies differ in a part, the one that has not seen the other's stamp is
out of date. If neither has seen the other's, the edits conflict.

Only stamps are kept, and never an earlier value or a removed part. Times are compared only within
one place, so two computers' clocks need not agree.
"""

from collections.abc import Collection
from typing import Annotated, Self

from pydantic import Field

from arpdesk.core.model import HUGE, FrozenModel, Id

MAX_PLACES = 200

Stamp = Annotated[str, Field(pattern=r"^[0-9A-Za-z_]{1,40}:[0-9]{1,18}$")]  # "place:milliseconds"


class Stamps(FrozenModel):
    """The stamps of one copy of a character."""

    # A digest of the character as it was before its first stamp. It counts as a place.
    origin: Annotated[str, Field(pattern=r"^[0-9A-Za-z_]{1,40}$")]
    seen: dict[Id, Annotated[int, Field(ge=0, lt=HUGE // 2)]] = Field(max_length=MAX_PLACES + 1)
    # By field and then by path. A part that is not listed has the stamp of the part that holds it.
    parts: dict[Id, dict[str, Stamp]] = Field(default_factory=dict)

    def has_seen(self, stamp: str) -> bool:
        place, time = stamp.split(":")
        return self.seen.get(place, -1) >= int(time)

    def has_seen_all_of(self, other: Self) -> bool:
        return all(self.seen.get(place, -1) >= time for place, time in other.seen.items())

    def shares_a_past_with(self, other: Self) -> bool:
        return self.origin in other.seen or other.origin in self.seen

    def only(self, field: str, paths: Collection[str]) -> Self:
        """Return a copy that keeps, of one field's stamps, only those at or below these paths."""

        def holds(path: str) -> bool:
            return path in paths or any(path.startswith(f"{each}/") for each in paths)

        kept = {path: stamp for path, stamp in self.parts.get(field, {}).items() if holds(path)}
        parts = {name: stamps for name, stamps in (self.parts | {field: kept}).items() if stamps}
        return self.model_copy(update={"parts": parts})
