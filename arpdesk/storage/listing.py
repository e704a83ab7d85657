"""What the roster shows of a character without loading it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.sheet import Sheet
from arpdesk.core.text import fold, number


class Listing(NamedTuple):
    """What the roster shows, sorts and searches of one character. The index caches it."""

    id: str
    name: str
    system: str
    kind: str
    status: str
    template: bool
    in_trash: bool
    player: str
    tags: Sequence[str]  # the secret ones too
    secret_tags: Sequence[str]
    summary: str
    life_left: int
    life_max: int
    problems: int
    numbers: dict[str, float]  # by label
    entries: str  # the ids of those that it holds, between spaces
    words: str  # folded, to search in
    options: str  # its copy of the game's options as JSON, or "{}" if all are at their defaults
    members: str = ""  # the ids of those who act through it, between line breaks
    inner_left: int = 0  # of the sheet's `inner_life`, if it has one
    inner_max: int = 0

    @classmethod
    def of(cls, c: Character, sheet: Sheet) -> "Listing":
        game, status = systems.system(c.system), "dead" if sheet.dead else c.status
        tags = list(dict.fromkeys([*c.tags, *c.secret_tags]))
        words = [c.name, c.id, c.kind, status, game.name, sheet.summary, c.player, *tags]
        words += [c.notes, c.gm_notes, "template" if c.template else ""]
        words += [entry.secret for entry in c.secrets]
        words += [fact.label for fact in sheet.other_facts()]
        words += [c.content[id].name for id, _ in c.references()]
        on_sheet = sheet.adjustable()  # and a field that can be cleared is no number
        fields = (each for each in game.fields.items() if not each[1].clears)
        held = {id: field.get(c) for id, field in fields if id not in on_sheet}
        numbers = {
            id.upper() if len(id) == 2 else id.replace("_", " ").capitalize(): value
            for id, value in held.items()
            if isinstance(value, int | float) and id not in sheet.attributes
        }
        numbers |= sheet.listed()
        return cls(
            *(c.id, c.name, c.system, c.kind, status, c.template, c.in_trash, c.player),
            tags,
            c.secret_tags,
            *(sheet.summary, sheet.life.current, sheet.life.max, len(sheet.problems), numbers),
            inner_left=inner.current if (inner := sheet.inner_life) else 0,
            inner_max=inner.max if inner else 0,
            entries=" ".join(c.content),
            words=" ".join(dict.fromkeys(fold.__wrapped__(" ".join(words)).split())),
            options="{}" if c.options == game.options() else c.options.model_dump_json(),
            members="\n".join(c.members()),
        )

    @property
    def life(self) -> str:
        inner = f" · {self.inner_left}/{self.inner_max}" if self.inner_max else ""
        return f"{number(self.life_left)}/{self.life_max}{inner}"

    @property
    def is_injured(self) -> bool:
        return self.life_left < self.life_max or self.inner_left < self.inner_max


def matching(listings: Iterable[Listing], query: str) -> list[Listing]:
    """Return the listings that hold every word of a search."""
    found = list(listings)
    for word in fold(query).split():
        found = [listing for listing in found if word in listing.words]
    return found
