"""The names that stand for entries in a table's cells, and stubs for those that are unknown."""

from collections.abc import Iterable, Mapping

from arpdesk.core.authoring import validation
from arpdesk.core.authoring.guide import IdChoices, guide_of
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Refusal, about
from arpdesk.core.text import fold, nearest, suggest
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.storage.content.pack_file import MAX_ENTRIES

MAX_STUBS_NAMED = 12


class Names:
    """Turns names into ids and back, for one edit or import.

    Its library is the campaign's, with the entries that the edit has made so far.
    """

    def __init__(self, pack_editor: PackEditor, matches: Mapping[str, str] = {}) -> None:
        self.pack_editor, self.game = pack_editor, pack_editor.game
        self.library = Library(pack_editor.library)
        self._matches = matches  # what the user means by an unknown name, by that name, folded
        self._stubs: dict[str, Entry] = {}
        self._ids: dict[IdChoices, dict[str, str]] = {}  # by each folded text that names one

    def name(self, refers: IdChoices, id: str) -> str:
        """Return the text that names this id and no other."""
        name = refers.built_in.get(id) or (self.library[id].name if id in self.library else id)
        return name if self._index(refers).get(fold(name), id) == id else f"{name} ({id})"

    def knows(self, refers: IdChoices, text: str) -> bool:
        return fold(text) in self._index(refers)

    def id(self, refers: IdChoices, text: str) -> str:
        """Return the id that the text names. For an unknown name, make a stub or else refuse."""
        text = text if self.knows(refers, text) else self._matches.get(fold(text), text)
        if found := self._index(refers).get(fold(text)):
            return found
        if refers.required and refers.kind in guide_of(self.game).stubs:
            return self._stub(refers.kind, text).id
        advice = suggest(text, refers.choices(self.library).values())
        raise Refusal(f"there is no {refers.noun} “{text[:100]}”. {advice}".strip())

    def free_id(self, kind: str, name: str) -> str:
        return self.pack_editor.free_id(kind, name, self.library)

    def add(self, entry: Entry) -> None:
        """Let cells name an entry that is not saved yet."""
        self.library[entry.id] = entry
        for refers, index in self._ids.items():
            if refers.accepts(entry.id, self.library):
                index.setdefault(fold(entry.id), entry.id)
                index |= _spellings(entry.id, entry.name)

    def add_stub(self, stub: Entry) -> None:
        self._stubs[stub.id] = stub
        self.add(stub)

    @property
    def stubs(self) -> list[Entry]:
        return list(self._stubs.values())

    def needed_by(self, entry: Entry) -> Library:
        """Return all that an entry needs, and all that those need, even from packs that are off."""
        needed, everything = Library(), self.pack_editor.packs.everything
        waiting = [entry]
        for each in waiting:  # the list grows as it is read
            for id in {id for id, _ in each.references()} - needed.keys():
                needed[id] = self.library.get(id) or everything[id]
                waiting.append(needed[id])
        return needed

    def stubs_for(self, entries: Iterable[Entry]) -> list[Entry]:
        """Return the stubs that these entries name, which must be saved with them."""
        if not self._stubs:
            return []
        named = {each.id for entry in entries for each in validation.mentions_of(self.game, entry)}
        return [stub for id, stub in self._stubs.items() if id in named]

    def stubs_in_words(self, stubs: list[Entry]) -> str:
        """Name some stubs, each with any entry of which its name may be a misspelling."""

        def named(stub: Entry) -> str:
            known = (e for id, e in self.library.items() if id not in self._stubs)
            others = (each.name for each in known if each.kind == stub.kind)
            meant = nearest(stub.name, others, 0.8)
            return f"{stub.name} (did you mean {meant}?)" if meant else stub.name

        names = ", ".join(map(named, stubs[:MAX_STUBS_NAMED]))
        more = f" and {len(stubs) - MAX_STUBS_NAMED:,} more" if stubs[MAX_STUBS_NAMED:] else ""
        return f"New, as stubs to finish later: {names}{more}." if stubs else ""

    def _stub(self, kind: str, name: str) -> Entry:
        if len(self._stubs) >= MAX_ENTRIES:
            raise Refusal(f"a pack has no room for more than {MAX_ENTRIES:,} new entries.")
        fields = {"kind": kind, "id": self.free_id(kind, name), "name": name, "origin": "homebrew"}
        with about(f"“{name[:40]}”"):
            stub = self.game.entry_kinds[kind].model_validate(
                {**fields, **guide_of(self.game).stubs[kind]}
            )
        self.add_stub(stub)
        return stub

    def _index(self, refers: IdChoices) -> dict[str, str]:
        """Return the ids by text. A name wins over an id, and a later entry over its namesake."""
        if refers not in self._ids:
            library = self.library
            names = {id: e.name for id, e in library.items() if refers.accepts(id, library)}
            names |= refers.built_in
            index = {word: id for word, id in refers.nicknames.items() if id in names}
            index |= {fold(id): id for id in names}
            for id, name in names.items():
                index |= _spellings(id, name)
            self._ids[refers] = index
        return self._ids[refers]


def _spellings(id: str, name: str) -> dict[str, str]:
    return {fold(name): id, fold(f"{name} ({id})"): id}
