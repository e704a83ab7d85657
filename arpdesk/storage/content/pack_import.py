"""Bringing packs from files into a campaign."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arpdesk.core.errors import Refusal, about
from arpdesk.core.text import counted
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content import outdated, pack_file
from arpdesk.storage.content.game_packs import LoadedPack
from arpdesk.storage.content.pack_editor import PackEditor

MAX_NAMED = 10


class Imported(NamedTuple):
    pack_editor: PackEditor
    pack: LoadedPack
    replaced: LoadedPack | None

    @property
    def ids(self) -> list[str]:
        """Of the entries that may have changed."""
        return list({**(self.replaced.entries if self.replaced else {}), **self.pack.entries})

    def lines(self) -> Iterator[str]:
        pack_editor, pack, entries = self.pack_editor, self.pack, self.pack.entries
        size = counted(len(entries), "entry", "entries")
        verb = "Replaced" if self.replaced else "Imported"
        yield f"{verb} the pack {pack.header.name} ({pack_editor.game.name}, {size})."
        old = self.replaced.entries if self.replaced else {}
        if gone := [entry.name for id, entry in old.items() if id not in entries]:
            yield f"It no longer has: {_some(gone)}."
        if not pack.is_on(pack_editor.off):
            yield "It is switched off in this campaign."
            return
        held = {id: pack_editor.holders(id) for id in entries}
        if over := [entries[id].name for id, packs in held.items() if packs[0] is not pack]:
            yield f"It overrides: {_some(over)}."
        if under := [entries[id].name for id, packs in held.items() if packs[-1] is not pack]:
            yield f"Another pack overrides its: {_some(under)}."


def import_packs(campaign: Campaign, paths: Iterable[Path]) -> list[str]:
    """Import them all as one step, or none. Characters keep their copies. Says what happened."""
    lines: list[str] = []
    for each in add_packs(campaign, paths):
        game = each.pack_editor.game
        stale = outdated.find(campaign, game, each.ids, outdated.users(campaign, game, each.ids))
        lines += each.lines()
        if names := [one.character.name for one in stale]:
            lines.append(
                f"These keep their own copies, which now differ: {_some(names)}. "
                "Update them on the window's Content page."
            )
    return lines


def add_packs(campaign: Campaign, paths: Iterable[Path]) -> list[Imported]:
    campaign.refresh()
    texts: dict[Path, str] = {}
    sources: dict[Path, Path] = {}
    shops: dict[Path, PackEditor] = {}
    faults = []
    for source in dict.fromkeys(paths):
        try:
            text = pack_file.read(source)
            with about(source.name):
                pack_editor = PackEditor(campaign, campaign.game(pack_file.parse(text).system))
                path = _place(pack_editor, text, texts)
                if path in sources:
                    raise Refusal(f"it has the same id as {sources[path].name}. Import only one.")
                if earlier := campaign.packs.texts.get(path):
                    text = _keeping_secrets(text, earlier)
        except Refusal as fault:
            faults.append(str(fault))
        else:
            texts[path], sources[path], shops[path] = text, source, pack_editor
    for pack_editor in {
        pack_editor.game.id: pack_editor for pack_editor in shops.values()
    }.values():
        for path, message in pack_editor.new_faults(texts).items():
            # The fault is in the file that the user knows.
            faults.append(message.replace(f"{path.name}: ", f"{sources.get(path, path).name}: "))
    if faults:
        raise Refusal("\n".join([*faults, "Nothing was imported."]))
    before = {path: _layer(pack_editor, path) for path, pack_editor in shops.items()}
    names = [source.name for source in sources.values()]
    campaign.change(f"import {names[0] if len(names) == 1 else f'{len(names)} packs'}", texts)
    loaded = {path: _layer(pack_editor, path) for path, pack_editor in shops.items()}
    return [Imported(shops[path], pack, before[path]) for path, pack in loaded.items() if pack]


def _keeping_secrets(text: str, earlier: str) -> str:
    from arpdesk.storage.content.pack_secrets import keeping_secrets  # tomlkit is slow to load

    kept = keeping_secrets(text, earlier)
    if len(kept.encode()) > pack_file.MAX_MEGABYTES * 2**20:
        raise Refusal(f"with your secrets it would outgrow {pack_file.MAX_MEGABYTES} MB.")
    return kept


def _place(pack_editor: PackEditor, text: str, coming: dict[Path, str]) -> Path:
    """The file of the pack with the same id, even a flawed one, or else a new file."""
    id, known = pack_file.parse(text).header.get("id"), pack_editor.campaign.packs.texts | coming
    for path in sorted(known, key=lambda path: path.stem.casefold()):
        with suppress(Refusal):
            other = pack_file.parse(known[path])
            if id and (other.system, other.header.get("id")) == (pack_editor.game.id, id):
                return path
    return pack_editor.free_path(str(id), coming)


def _layer(pack_editor: PackEditor, path: Path) -> LoadedPack | None:
    return next((pack for pack in pack_editor.packs.loaded if pack.path == path), None)


def _some(names: Sequence[str]) -> str:
    more = len(names) - MAX_NAMED
    return ", ".join(names[:MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")
