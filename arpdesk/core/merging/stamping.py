"""Giving stamps to the parts that an edit or a merge has changed."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.merging.parts import Part, field_groups, part_of, stamped_part, stamps_of
from arpdesk.core.stamps import MAX_PLACES, Stamps


class _Source(NamedTuple):
    """A copy that the new character was made from, and its version of one part, if it has any."""

    stamps: Stamps
    part: Part | None

    def inner(self, key: str) -> "_Source":
        return _Source(self.stamps, self.part and self.part.inside.get(key))

    def agrees_with(self, part: Part) -> bool:
        own = self.part
        return own is not None and (own.value is part.value or own.value == part.value)


def after_edit(before: Character, after: Character, place: str, now: int = 0) -> Stamps | None:
    """Return the stamps for a character that has been edited, or merged, at this place."""
    # An import brings stamps of its own. An earlier version brings none that are new.
    has_news = after.stamps and not stamps_of(before).has_seen_all_of(after.stamps)
    return made_from([before, after] if has_news else [before], after, place, now)


def made_from(
    copies: Sequence[Character], result: Character, place: str, now: int = 0
) -> Stamps | None:
    """Return the stamps for a character that was made from these copies. The first is our own."""
    first, *others = copies
    changed = [
        name
        for name, group in field_groups(type(result)).items()
        if others or any(getattr(first, each) != getattr(result, each) for each in group)
    ]
    if not changed:
        return first.stamps
    known = [stamps_of(copy) for copy in copies]
    seen = {at: max(each.seen.get(at, 0) for each in known) for one in known for at in one.seen}
    now = max(now or time.time_ns() // 10**6, seen.get(place, 0) + 1)
    origin, fresh, parts = known[0].origin, f"{place}:{now}", dict(known[0].parts)
    for name in changed:
        sources = [
            _Source(stamps, stamped_part(copy, name, stamps))
            for copy, stamps in zip(copies, known, strict=True)
        ]
        parts[name] = _stamps_in(part_of(result, name), sources, "", f"{origin}:0", fresh)
        if fresh in parts[name].values():
            seen[place] = now
    latest = sorted(seen, key=seen.__getitem__)[-MAX_PLACES:]
    return Stamps(
        origin=origin,
        seen={at: seen.get(at, 0) for at in sorted({origin, *latest})},
        parts={name: stamps for name, stamps in parts.items() if stamps},
    )


def _stamps_in(
    part: Part, sources: list[_Source], path: str, inherited: str, fresh: str
) -> dict[str, str]:
    """Return the stamps to store for a part and all that is inside it."""
    stamp = _earlier_stamp(part, sources) or fresh
    stamps = {path: stamp} if stamp != inherited else {}
    for key, inner in part.inside.items():
        inner_sources = [source.inner(key) for source in sources]
        stamps |= _stamps_in(inner, inner_sources, f"{path}/{key}", stamp, fresh)
    return stamps


def _earlier_stamp(part: Part, sources: list[_Source]) -> str:
    """Return the stamp that a source has for this very value, or "" if the value is a new edit.

    Going back to a value that a source has seen and replaced is a new edit too.
    """
    if len(sources) == 1:  # as in every edit
        return own.stamp if (own := sources[0].part) and sources[0].agrees_with(part) else ""
    against = [source.stamps for source in sources if not source.agrees_with(part)]
    offered = [source.part.stamp for source in sources if source.part and source.agrees_with(part)]
    usable = [stamp for stamp in offered if not any(each.has_seen(stamp) for each in against)]
    newer = [stamp for stamp in usable if not sources[0].stamps.has_seen(stamp)]
    return next(iter(newer or usable), "")
