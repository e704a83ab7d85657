"""The entries of a game in order of name, with the words that a search looks through."""

from operator import attrgetter
from typing import NamedTuple

from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.content import Entry, Library
from arpdesk.core.text import fold, titled
from arpdesk.gui.widgets.catalogue import origin_tag
from arpdesk.gui.widgets.rows import Row
from arpdesk.storage.content.pack_editor import PackEditor


class _Line(NamedTuple):
    """Holds one entry of the index, with its row."""

    name: str  # folded
    entry: Entry
    row: Row


class EntryIndex:
    """Finds entries for the Content page. After a change it looks only at those that changed."""

    def __init__(self, pack_editor: PackEditor) -> None:
        self._pack_editor = pack_editor
        self._library = Library()
        self._lines: list[_Line] = []
        self._words: dict[str, str] = {}  # by id, worked out at the first search

    def __len__(self) -> int:
        return len(self._lines)

    def find(self, text: str, kind: str) -> list[Row]:
        """Return the rows of the entries that have all the words. A match in the name is first."""
        self._update()
        query = fold(text)
        found = [line for line in self._lines if line.entry.kind == kind] if kind else self._lines
        for word in query.split():
            found = [line for line in found if word in self._words_of(line.entry)]
        if query:
            found = sorted(found, key=lambda f: (not f.name.startswith(query), query not in f.name))
        return [line.row for line in found]

    def _update(self) -> None:
        old, new = self._library, self._pack_editor.library
        if new is old:
            return
        added = {id: entry for id, entry in new.items() if old.get(id) is not entry}
        stale = added.keys() | (old.keys() - new.keys())
        self._library = new
        self._lines = [line for line in self._lines if line.row.id not in stale]
        self._lines += (_line(entry, self._tag(entry)) for entry in added.values())
        self._lines.sort(key=attrgetter("name"))
        # An entry's words describe what it names, and what that names in turn.
        while self._words and (users := self._pack_editor.packs.users_of(stale, new)):
            stale |= {user.id for user in users}
        for id in stale:
            self._words.pop(id, None)

    def _tag(self, entry: Entry) -> str:
        is_stub = guide_of(self._pack_editor.game).is_stub(entry)
        return "stub" if is_stub else origin_tag(entry.origin)

    def _words_of(self, entry: Entry) -> str:
        if entry.id not in self._words:
            described = guide_of(self._pack_editor.game).describe(entry, self._library)
            pack = self._pack_editor.holders(entry.id)[-1].header.name
            about = [
                entry.name,
                entry.id,
                entry.kind,
                entry.origin,
                entry.text,
                pack,
                self._tag(entry),
            ]
            words = " ".join([*about, *(f"{label} {text}" for label, text in described)])
            self._words[entry.id] = fold(words)
        return self._words[entry.id]


def _line(entry: Entry, tag: str) -> _Line:
    row = Row(entry.id, entry.name, titled(entry.kind), tag=tag)
    return _Line(fold(entry.name), entry, row)
