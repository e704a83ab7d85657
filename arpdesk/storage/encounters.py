"""A campaign's encounters: keeping them, and what passes between them and the sheets."""

from collections.abc import Iterable, Sequence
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
from arpdesk.core.text import counted
from arpdesk.storage import backups, encounter_file, files
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.encounter_file import Cover, Writer
from arpdesk.storage.formats import Data
from arpdesk.storage.shelf import Fault


def _read(path: Path) -> Data:
    raw = files.read(path, encounter_file.MOST_MEGABYTES)
    with about(path.name):
        return encounter_file.FORMAT.decode(raw)


class Encounters:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.folder = campaign.folder / "encounters"
        self.faults: list[Fault] = []
        self._covers: dict[str, Cover] = {}
        self._files: dict[str, tuple[Path, files.Stamp | None]] = {}
        self._open: dict[str, Writer] = {}
        self._unsaved: set[str] = set()
        self.scan()

    @property
    def covers(self) -> list[Cover]:
        covers = self._covers | {id: Cover.of(w.encounter) for id, w in self._open.items()}
        return sorted(covers.values(), key=lambda cover: (cover.status == "ended", cover.name))

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def scan(self) -> None:
        self.faults, known = [], {path for path, _ in self._files.values()}
        for path in sorted(set(self.folder.glob("[!.]*.json")) - known, key=lambda p: len(p.name)):
            try:
                data = _read(path)
                with about(path.name):
                    cover = Cover.read(data)
            except Refusal as error:
                self.faults.append(Fault.of(path, error, self._load))
                continue
            id = new_id() if cover.id in self._covers else cover.id  # both are shown
            self._covers[id] = cover.model_copy(update={"id": id})
            self._files[id] = path, files.stamp(path)

    def open(self, id: str) -> Encounter:
        if id not in self._open:
            path = self._files[id][0]
            try:
                (encounter := self._load(path)).id = id
            except Refusal as error:
                self.faults.append(Fault.of(path, error, self._load))
                del self._covers[id], self._files[id]
                raise
            self._open[id], self._files[id] = Writer(encounter), (path, files.stamp(path))
        return self._open[id].encounter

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
        if encounter.id in self._files:
            backups.save(self._files[encounter.id][0], None)
        for known in (self._covers, self._files, self._open):
            known.pop(encounter.id, None)

    def touch(self, encounter: Encounter) -> None:
        """Note that it needs saving. This also brings back one that was deleted."""
        if encounter.id not in self._open:
            self._open[encounter.id] = Writer(encounter)
        self._unsaved.add(encounter.id)

    def save(self) -> None:
        for id in list(self._unsaved):
            path, stamp = self._files.get(id) or (self.folder / f"encounter-{new_id()}.json", None)
            if files.stamp(path) != stamp:
                files.set_aside(path)
            backups.save(path, self._open[id].encode())
            self._files[id] = path, files.stamp(path)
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
        names = ", ".join(character.name for character in joining)
        label = f"add {names if len(joining) < 5 else counted(len(joining), 'combatant')}"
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

    def _load(self, path: Path) -> Encounter:
        data = _read(path)
        with about(path.name):
            return encounter_file.decode(data, self.campaign.game)

    def _check_free(self, encounter: Encounter, characters: Iterable[Character]) -> None:
        running = [c for c in self.covers if c.status == "running" and c.id != encounter.id]
        for character in characters:
            for cover in (cover for cover in running if character.id in cover.links):
                raise Refusal(
                    f"{character.name} is still fighting in “{cover.name}”. End that first."
                )
