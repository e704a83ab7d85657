"""Merging two copies of a character, part by part."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from arpdesk.core.character import MAX_LOG_LINES, Character
from arpdesk.core.errors import about
from arpdesk.core.merging.parts import LOCAL, Part, field_groups, stamped_part, stamps_of

Path = tuple[str, ...]
Pick = Literal["ours", "theirs", "both"]  # "both" puts one text after the other


class Conflict(NamedTuple):
    """A part that both copies have changed, each in its own way. None means that it is absent."""

    path: Path
    ours: Part | None
    theirs: Part | None

    @property
    def can_keep_both(self) -> bool:
        return self.path == ("notes",)

    def picked(self, pick: Pick) -> Part | None:
        if pick == "both" and self.ours and self.theirs:
            return Part("value", _joined(str(self.ours.value), str(self.theirs.value)))
        return self.ours if pick == "ours" else self.theirs


@dataclass
class Merge:
    """Works out a character that has the changes of both our copy and theirs.

    A conflict takes their value unless `picks` says otherwise. If the copies have no common past,
    nobody can tell which side made a change, so every difference is a conflict.
    """

    ours: Character
    theirs: Character
    picks: Mapping[Path, Pick] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._our_stamps, self._their_stamps = stamps_of(self.ours), stamps_of(self.theirs)
        self.has_common_past = self._our_stamps.shares_a_past_with(self._their_stamps)
        self._we_are_behind = self._their_stamps.has_seen_all_of(self._our_stamps)
        self.conflicts: list[Conflict] = []
        self._data = {name: getattr(self.ours, name) for name in LOCAL}
        for name in field_groups(type(self.ours)):
            self._merge_field(name)

    @property
    def result(self) -> Character:
        """The merged character, which still has our stamps and none of its entries' secrets."""
        with about(f"{self.ours.name}, once merged"):
            merged = type(self.ours).model_validate(self._data)
            merged.embed(self.ours.content | self.theirs.content)
        return merged

    def _merge_field(self, name: str) -> None:
        ours = stamped_part(self.ours, name, self._our_stamps)
        theirs = stamped_part(self.theirs, name, self._their_stamps)
        merged = self._merged((name,), ours, theirs)
        assert merged
        # Only fields that merge as one have a dictionary as their single value.
        self._data |= merged.value if isinstance(merged.value, dict) else {name: merged.data}

    def _merged(self, path: Path, ours: Part | None, theirs: Part | None) -> Part | None:
        if not ours or not theirs:
            return self._one_sided(path, ours, theirs)
        if ours.shape != "value":
            # Taking the order of the copy that has seen everything makes both end up the same.
            first, second = (theirs, ours) if self._we_are_behind else (ours, theirs)
            inside = {
                key: self._merged((*path, key), ours.inside.get(key), theirs.inside.get(key))
                for key in first.inside | second.inside
            }
            return replace(ours, inside={key: part for key, part in inside.items() if part})
        if ours.value == theirs.value:
            return ours
        ours_is_old = self._their_stamps.has_seen(ours.stamp)
        if self.has_common_past and ours_is_old != self._our_stamps.has_seen(theirs.stamp):
            return theirs if ours_is_old else ours
        return self._settled(Conflict(path, ours, theirs))

    def _one_sided(self, path: Path, ours: Part | None, theirs: Part | None) -> Part | None:
        """Decide on a member that only one copy has: it added it, or the other removed it."""
        part, other = (ours, self._their_stamps) if ours else (theirs, self._our_stamps)
        assert part
        if path[0] == "content":  # `embed` drops whichever entries are no longer in use
            return None if part.is_known_to(other) else part
        if self.has_common_past and not other.has_seen(part.stamp):
            return part
        if self.has_common_past and part.is_known_to(other):
            return None
        return self._settled(Conflict(path, ours, theirs))

    def _settled(self, conflict: Conflict) -> Part | None:
        if conflict.path == ("log",):  # it only tells of changes, which are merged themselves
            return Part("value", _both_logs(self.ours.log, self.theirs.log))
        self.conflicts.append(conflict)
        return conflict.picked(self.picks.get(conflict.path, "theirs"))


def _both_logs(ours: list[str], theirs: list[str]) -> list[str]:
    """Return our log, and after it what follows in theirs upon the lines that both share."""
    shared = SequenceMatcher(None, ours, theirs, autojunk=False).find_longest_match()
    is_the_past = not (shared.a and shared.b)  # either may have dropped its oldest lines
    return [*ours, *theirs[shared.b + shared.size if is_the_past else 0 :]][-MAX_LOG_LINES:]


def _joined(ours: str, theirs: str) -> str:
    """Return our text, and after it the lines of theirs that ours lacks."""
    known = set(ours.splitlines())
    return "\n".join([ours, *(line for line in theirs.splitlines() if line not in known)]).strip()
