"""A campaign's own packs: TOML files that add to the bundled ones, or override them."""

from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arpdesk import systems
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal, about
from arpdesk.core.system import System
from arpdesk.storage.content import pack_file
from arpdesk.storage.disk.faults import FileFault
from arpdesk.storage.disk.folder import DocumentFolder
from arpdesk.storage.disk.saver import Saver

if TYPE_CHECKING:
    from arpdesk.storage.content.checked_pack import Checker
    from arpdesk.storage.content.game_packs import GamePacks


class PackStore(DocumentFolder[str, str]):
    """The text of each of a campaign's packs, by file name, and the content that they make."""

    suffix = ".toml"
    max_megabytes = pack_file.MAX_MEGABYTES

    def __init__(self, saver: Saver) -> None:
        self._by_game: dict[str, GamePacks] = {}
        super().__init__(saver.root / "packs", saver)

    @property
    def texts(self) -> dict[Path, str]:
        return {self.folder / name: text for name, text in sorted(self.summaries.items())}

    @property
    def faults(self) -> list[FileFault]:
        return [*super().faults, *self._flawed_packs()]

    def _flawed_packs(self) -> list[FileFault]:
        """Return the packs that are sound as text, but whose content cannot be used."""
        found: dict[Path, Refusal] = {}
        games = set()
        for path, text in self.texts.items():
            try:
                with about(path.name):
                    games.add(pack_file.parse(text).system)
            except Refusal as error:
                found[path] = error
        for game in sorted(games):
            found |= {path: Refusal(why) for path, why in self.of_game(game).faults.items()}
        return [self.damage(path, error, self.digest(path.name)) for path, error in found.items()]

    def library(self, game: System[Any], off: Collection[str]) -> Library:
        """Return the entries that a game offers while these packs are off."""
        is_plain = not self.summaries and not any(key.startswith(f"{game.id}/") for key in off)
        return game.bundled if is_plain else self.of_game(game.id).library(off)

    def of_game(self, system: str) -> "GamePacks":
        if system not in self._by_game:
            self._by_game[system] = self.of_game_after(system, {})
        return self._by_game[system]

    def of_game_after(self, system: str, changes: Mapping[Path, str | None]) -> "GamePacks":
        """Return a game's packs as they would be after a change."""
        from arpdesk.storage.content.game_packs import GamePacks

        texts = {path: text for path, text in {**self.texts, **changes}.items() if text is not None}
        game = systems.system(system)
        return GamePacks(game, self._checker.check_all(game, texts))

    @cached_property
    def _checker(self) -> "Checker":
        from arpdesk.storage.content.checked_pack import Checker

        return Checker()

    def encode(self, document: str) -> bytes:
        return document.encode()

    def decode(self, raw: bytes) -> str:
        return pack_file.decode(raw)

    def summarize(self, document: str) -> str:
        return document

    def check(self, raw: bytes) -> None:
        pack_file.parse(self.decode(raw))

    def on_change(self) -> None:
        self._by_game.clear()
