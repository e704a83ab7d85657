"""Bringing packs from files into a campaign."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from arpdesk.core.errors import Faults, Refusal, about
from arpdesk.core.system import System
from arpdesk.core.text import counted, named_or_counted
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content import outdated, pack_file
from arpdesk.storage.content.game_packs import LoadedPack
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.storage.content.pack_text import keeping_secrets

MAX_NAMED = 10


class ImportedPack(NamedTuple):
    """A pack that has just been imported, and the one that it replaced, if any."""

    pack_editor: PackEditor
    pack: LoadedPack
    replaced: LoadedPack | None

    @property
    def ids(self) -> list[str]:
        """Return the ids of the entries that may have changed."""
        return list({**(self.replaced.entries if self.replaced else {}), **self.pack.entries})

    def lines(self) -> Iterator[str]:
        """Yield the sentences that tell the user what the import did."""
        pack_editor, pack, entries = self.pack_editor, self.pack, self.pack.entries
        size = counted(len(entries), "entry", "entries")
        verb = "Replaced" if self.replaced else "Imported"
        yield f"{verb} the pack {pack.header.name} ({pack_editor.game.name}, {size})."
        old = self.replaced.entries if self.replaced else {}
        if gone := [entry.name for id, entry in old.items() if id not in entries]:
            yield f"It no longer has: {_first_few(gone)}."
        yield from pack_editor.warnings(entries.values())
        if not pack.is_on(pack_editor.off):
            yield "It is switched off in this campaign."
            return
        held = {id: pack_editor.holders(id) for id in entries}
        if over := [entries[id].name for id, packs in held.items() if packs[0] is not pack]:
            yield f"It overrides: {_first_few(over)}."
        if under := [entries[id].name for id, packs in held.items() if packs[-1] is not pack]:
            yield f"Another pack overrides these entries of it: {_first_few(under)}."


def import_packs(campaign: Campaign, paths: Iterable[Path]) -> list[str]:
    """Import packs for the command line, and return its report. Characters keep their copies."""
    lines: list[str] = []
    for each in add_packs(campaign, paths):
        lines += [*each.lines(), *outdated_lines(campaign, each.pack_editor.game, each.ids)]
    return lines


def outdated_lines(campaign: Campaign, game: System[Any], ids: Sequence[str]) -> Iterator[str]:
    """Yield a line that names the characters whose copies of these entries differ, if any do."""
    stale = outdated.find(campaign, game, ids, outdated.users(campaign, game, ids))
    if names := [one.character.name for one in stale]:
        yield (
            f"These keep their own copies, which now differ: {_first_few(names)}. "
            "Update them on the window's Content page."
        )


def add_packs(campaign: Campaign, paths: Iterable[Path]) -> list[ImportedPack]:
    """Import the packs as one step. If any is bad, refuse them all and name every fault."""
    campaign.refresh()
    texts: dict[Path, str] = {}  # by the path that each pack will have in the campaign
    sources: dict[Path, str] = {}  # the name of the user's file, by the same path
    faults = Faults()
    for source in dict.fromkeys(paths):
        with faults.collecting():
            text = pack_file.read(source)
            with about(source.name):
                if (path := _destination(campaign, text, texts)) in sources:
                    raise Refusal(f"it has the same id as {sources[path]}. Import only one.")
                if earlier := campaign.packs.texts.get(path):
                    pack_file.parse(text := keeping_secrets(text, earlier))  # it may now be too big
            texts[path], sources[path] = text, source.name
    editors = {path: _editor(campaign, text) for path, text in texts.items()}
    for editor in {each.game.id: each for each in editors.values()}.values():
        for path, message in editor.new_faults(texts).items():
            faults.append(message.replace(f"{path.name}: ", f"{sources.get(path, path.name)}: "))
    faults.refuse("Nothing was imported.")
    before = {pack.path: pack for editor in editors.values() for pack in editor.packs.loaded}
    campaign.change(f"import {named_or_counted(list(sources.values()), 'pack')}", texts)
    after = {pack.path: pack for editor in editors.values() for pack in editor.packs.loaded}
    return [ImportedPack(editors[path], after[path], before.get(path)) for path in texts]


def _editor(campaign: Campaign, text: str) -> PackEditor:
    return PackEditor(campaign, campaign.game(pack_file.parse(text).system))


def _destination(campaign: Campaign, text: str, coming: dict[Path, str]) -> Path:
    """Return the file of the pack with the same id, even a flawed one, or else a new file."""
    pack, known = pack_file.parse(text), campaign.packs.texts | coming
    id = pack.header.get("id")
    for path in sorted(known, key=lambda path: path.stem.casefold()):
        with suppress(Refusal):
            other = pack_file.parse(known[path])
            if id and (other.system, other.header.get("id")) == (pack.system, id):
                return path
    return _editor(campaign, text).free_path(str(id), coming)


def _first_few(names: Sequence[str]) -> str:
    more = len(names) - MAX_NAMED
    return ", ".join(names[:MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")
