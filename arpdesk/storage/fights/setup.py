"""Setting encounters up from a campaign's characters."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.core.text import named_or_counted
from arpdesk.engine.commands import MAX_COMBATANTS
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import Side
from arpdesk.storage.campaign import Campaign


class EncounterSetup:
    """Makes encounters, brings a campaign's characters into them, and starts them."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def new(self, game: System[Any], name: str = "") -> Encounter:
        """Make an empty encounter. It gets a file once the store is told to `touch` it."""
        taken = {summary.name for summary in self.campaign.encounters.summaries.values()}
        names = (f"Encounter {n}" for n in range(1, len(taken) + 2))
        name = name or next(name for name in names if name not in taken)
        return Encounter(game, name, self.campaign.options(game))

    def muster(self, ids: Sequence[str]) -> tuple[System[Any], list[Character]]:
        """These characters and their game, if they can be in one fight."""
        if len(ids) > MAX_COMBATANTS:
            raise Refusal(f"A fight holds at most {MAX_COMBATANTS} combatants.")
        characters = [self.campaign.character(id) for id in ids]
        if len({character.system for character in characters}) > 1:
            raise Refusal("A fight is of one game. Select the characters of one.")
        return self.campaign.game(characters[0].system), characters

    def again(self, old: Encounter) -> Encounter:
        """The same line-up, unhurt or as their sheets stand, with new dice."""
        encounter = self.new(old.game, f"{old.name} (again)")
        for combatant in sorted(old.fight.combatants, key=lambda combatant: combatant.joined):
            sheet = self.campaign.get(combatant.link) if combatant.link else None
            cast = [encounter.casting(sheet or old.cast[combatant.cast])]
            how = {"copies": 0 if sheet else 1, "side": combatant.side, "hidden": combatant.hidden}
            encounter.do(
                f"add {combatant.name}",
                "join",
                cast=cast,
                **how,
                name=combatant.name,
                habits=combatant.habits,
            )
        return encounter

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
        label = f"add {named_or_counted([each.name for each in joining], 'combatant', max_named=4)}"
        cast = [encounter.casting(character) for character in joining]
        encounter.do(label, "join", cast=cast, copies=copies, side=side, hidden=hidden)

    def start(self, encounter: Encounter, opening: str = "") -> None:
        """Those who are in it as themselves start as their sheets stand now."""
        sheets = (self.campaign.get(f.link) for f in encounter.fight.combatants if f.link)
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
        linked = [(f, self.campaign.get(f.link)) for f in encounter.fight.combatants if f.link]
        return {
            combatant.id: encounter.casting(sheet)
            for combatant, sheet in linked
            if sheet
            and encounter.game.sheet(sheet) != encounter.game.sheet(encounter.cast[combatant.cast])
        }

    def _check_free(self, encounter: Encounter, characters: Iterable[Character]) -> None:
        summaries = self.campaign.encounters.summaries.values()
        running = [
            each for each in summaries if each.status == "running" and each.id != encounter.id
        ]
        for character in characters:
            for other in (other for other in running if character.id in other.links):
                raise Refusal(
                    f"{character.name} is still fighting in “{other.name}”. End that first."
                )
