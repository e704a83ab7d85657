"""A campaign's encounters: keeping them, and what passes between them and the sheets."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from arpdesk.core.character import Character
from arpdesk.core.combat.acts import MOST_FIGHTERS
from arpdesk.core.combat.encounter import Encounter
from arpdesk.core.combat.fight import Side
from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import new_id
from arpdesk.core.system import System
from arpdesk.core.text import named_or_counted
from arpdesk.storage import error_log
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import files
from arpdesk.storage.disk.backups import Fault
from arpdesk.storage.disk.saver import other_version
from arpdesk.storage.fights import encounter_file
from arpdesk.storage.fights.encounter_file import EncounterSummary, Writer


class Encounters:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.folder = campaign.folder / "encounters"
        self._faults: dict[Path, Fault] = {}
        self._stamps: dict[Path, files.Stamp | None] = {}
        self._paths: dict[str, Path] = {}
        self._covers: dict[str, EncounterSummary] = {}
        self._open: dict[str, Writer] = {}
        self._unsaved: set[str] = set()
        self.scan()

    @property
    def covers(self) -> list[EncounterSummary]:
        covers = self._covers | {
            id: EncounterSummary.of(w.encounter) for id, w in self._open.items()
        }
        return sorted(covers.values(), key=lambda cover: (cover.status == "ended", cover.name))

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    @property
    def faults(self) -> list[Fault]:
        return list(self._faults.values())

    def scan(self) -> bool:
        """Take in what something else has written, and say whether there was anything."""
        stamps = {self.folder / n: stamp for n, stamp in files.stamps(self.folder, ".json").items()}
        paths = {*stamps, *self._stamps} - {self._paths.get(id) for id in self._unsaved}
        changed = {path for path in paths if stamps.get(path) != self._stamps.get(path)}
        for id in [id for id, path in self._paths.items() if path in changed]:
            self._forget(id)
        for path in sorted(changed, key=lambda path: len(path.name)):  # an original before a copy
            self._faults.pop(path, None)
            self._stamps[path] = stamps.get(path)
            if path in stamps:
                with suppress(Refusal), self._noting_faults(path):
                    self._take_in(path)
        return bool(changed)

    def open(self, id: str) -> Encounter:
        if id not in self._open:
            path = self._paths[id]
            self._stamps[path] = files.stamp(path)
            try:
                with self._noting_faults(path):
                    encounter = self._load(path)
            except Refusal:
                self._forget(id)
                raise
            if encounter.id != id:
                encounter.id, encounter.name = id, other_version(encounter.name)
            self._open[id] = Writer(encounter)
        return self._open[id].encounter

    def is_current(self, encounter: Encounter) -> bool:
        """It is not, once it has been deleted or another program has saved it."""
        return encounter.id in self._open and self._open[encounter.id].encounter is encounter

    def new(self, game: System[Any], name: str = "") -> Encounter:
        """It gets a file once something happens in it."""
        taken = {cover.name for cover in self.covers}
        names = (f"Encounter {n}" for n in range(1, len(taken) + 2))
        name = name or next(name for name in names if name not in taken)
        encounter = Encounter(game, name, self.campaign.options(game))
        self._open[encounter.id] = Writer(encounter)
        return encounter

    def muster(self, ids: Sequence[str]) -> tuple[System[Any], list[Character]]:
        """These characters and their game, if they can be in one fight."""
        if len(ids) > MOST_FIGHTERS:
            raise Refusal(f"A fight holds at most {MOST_FIGHTERS} combatants.")
        characters = [self.campaign.character(id) for id in ids]
        if len({character.system for character in characters}) > 1:
            raise Refusal("A fight is of one game. Select the characters of one.")
        return self.campaign.game(characters[0].system), characters

    def again(self, old: Encounter) -> Encounter:
        """The same line-up, unhurt or as their sheets stand, with new dice."""
        encounter = self.new(old.game, f"{old.name} (again)")
        for fighter in sorted(old.fight.fighters, key=lambda fighter: fighter.joined):
            sheet = self.campaign.get(fighter.link) if fighter.link else None
            cast = [encounter.casting(sheet or old.cast[fighter.cast])]
            how = {"copies": 0 if sheet else 1, "side": fighter.side, "hidden": fighter.hidden}
            encounter.do(
                f"add {fighter.name}",
                "join",
                cast=cast,
                **how,
                name=fighter.name,
                habits=fighter.habits,
            )
        self.touch(encounter)
        return encounter

    def delete(self, encounter: Encounter) -> None:
        self.save()
        if path := self._paths.get(encounter.id):
            self._write(path, None)
        self._forget(encounter.id)

    def touch(self, encounter: Encounter) -> None:
        """Note that it needs saving. This also brings back one that was deleted."""
        if not self.is_current(encounter):
            self._open[encounter.id] = Writer(encounter)
            self._stamps[self._path(encounter.id)] = None  # what is there now is another's
        self._unsaved.add(encounter.id)

    def unsaved_files(self) -> dict[Path, bytes | None]:
        return {self._path(id): self._open[id].encode() for id in self._unsaved}

    def save(self) -> None:
        for id in list(self._unsaved):
            self._write(self._path(id), self._open[id].encode())
            self._unsaved.discard(id)

    def join(
        self,
        encounter: Encounter,
        characters: Iterable[Character],
        copies: int = 0,
        side: Side | None = None,
        hidden: bool = False,
    ) -> None:
        joining = list(characters)
        for character in joining:
            if character.system != encounter.game.id:
                raise Refusal(
                    f"{character.name} is not for {encounter.game.name}, as this fight is."
                )
        if not copies and encounter.fight.status == "running":
            self._check_free(encounter, joining)
        label = f"add {named_or_counted([each.name for each in joining], 'combatant', most=4)}"
        cast = [encounter.casting(character) for character in joining]
        encounter.do(label, "join", cast=cast, copies=copies, side=side, hidden=hidden)

    def start(self, encounter: Encounter, opening: str = "") -> None:
        """Those who are in it as themselves start as their sheets stand now."""
        sheets = (self.campaign.get(f.link) for f in encounter.fight.fighters if f.link)
        self._check_free(encounter, filter(None, sheets))
        encounter.do("start the fight", "start", opening=opening, recast=self._recast(encounter))

    def rehearsal(self, encounter: Encounter) -> Encounter:
        """A copy that is never saved, with the options and sheets that it would be played with."""
        cast, moment = dict(encounter.cast), encounter.timeline[encounter.at]
        timeline = [moment._replace(fight=replace(moment.fight, cast=cast))]
        options = self.campaign.options(encounter.game)
        copy = replace(encounter, options=options, cast=cast, lines=[], timeline=timeline, at=0)
        if copy.fight.status == "prepared" and not copy.scene.open:
            copy.do("", "recast", recast=self._recast(copy))
        return copy

    def _recast(self, encounter: Encounter) -> dict[str, str]:
        """The sheets that have changed since their combatants joined."""
        linked = [(f, self.campaign.get(f.link)) for f in encounter.fight.fighters if f.link]
        return {
            fighter.id: encounter.casting(sheet)
            for fighter, sheet in linked
            if sheet
            and encounter.game.sheet(sheet) != encounter.game.sheet(encounter.cast[fighter.cast])
        }

    def _path(self, id: str) -> Path:
        return self._paths.setdefault(id, self.folder / f"encounter-{new_id()}.json")

    def _write(self, path: Path, data: bytes | None) -> None:
        files.check_size(path, data, encounter_file.MAX_MEGABYTES)
        self._stamps[path] = self.campaign.saver.save(path, data, self._stamps.get(path))

    def _forget(self, id: str) -> None:
        for known in (self._covers, self._paths, self._open):
            known.pop(id, None)

    @contextmanager
    def _noting_faults(self, path: Path) -> Iterator[None]:
        try:
            yield
        except Refusal as error:
            self._faults[path] = Fault.of(path, error, self._load)
            raise

    def _take_in(self, path: Path) -> None:
        raw = files.read(path, encounter_file.MAX_MEGABYTES)
        with about(path.name):
            cover = encounter_file.read_summary(raw)
        if cover.id in self._paths:  # both are shown
            self.campaign.saver.warn_of_two(self._paths[cover.id], path)
            cover = cover.model_copy(update={"id": new_id(), "name": other_version(cover.name)})
        self._covers[cover.id], self._paths[cover.id] = cover, path

    def _load(self, path: Path) -> Encounter:
        raw = files.read(path, encounter_file.MAX_MEGABYTES)
        with error_log.refusing(path.name), about(path.name):
            return encounter_file.decode(raw, self.campaign.game)

    def _check_free(self, encounter: Encounter, characters: Iterable[Character]) -> None:
        running = [c for c in self.covers if c.status == "running" and c.id != encounter.id]
        for character in characters:
            for cover in (cover for cover in running if character.id in cover.links):
                raise Refusal(
                    f"{character.name} is still fighting in “{cover.name}”. End that first."
                )
