"""Setting encounters up from a campaign's characters."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.core.text import named_or_counted
from arpdesk.engine.commands import MAX_COMBATANTS, Join, Refresh, Start
from arpdesk.engine.encounter import Encounter, HistoryStep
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

    def gather(self, ids: Sequence[str]) -> tuple[System[Any], list[Character]]:
        """Return these characters and their game, or refuse if they cannot be in one fight."""
        if len(ids) > MAX_COMBATANTS:
            raise Refusal(f"A fight holds at most {MAX_COMBATANTS} combatants.")
        characters = [self.campaign.character(id) for id in ids]
        if len({character.system for character in characters}) > 1:
            raise Refusal("A fight is of one game. Select the characters of one.")
        return self.campaign.game(characters[0].system), characters

    def again(self, old: Encounter) -> Encounter:
        """Make a new encounter of the same combatants, unhurt or as their sheets stand."""
        encounter = self.new(old.game, f"{old.name} (again)")
        encounter.notes, encounter.treasure = old.notes, old.treasure
        for combatant in sorted(old.fight.combatants, key=lambda combatant: combatant.joined):
            sheet = self.campaign.get(combatant.character_id) if combatant.character_id else None
            key = encounter.add_source(sheet or old.sources[combatant.source_key])
            how = combatant.side, combatant.hidden, combatant.name, combatant.standing_answers
            encounter.do(f"add {combatant.name}", Join([key], 0 if sheet else 1, *how))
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
        keys = [encounter.add_source(character) for character in joining]
        encounter.do(label, Join(keys, copies, side, hidden))

    def start(self, encounter: Encounter, opening: str = "") -> None:
        """Start the fight. Those who are in it as themselves start as their sheets stand now."""
        sheets = (
            self.campaign.get(f.character_id) for f in encounter.fight.combatants if f.character_id
        )
        self._check_free(encounter, filter(None, sheets))
        encounter.do("start the fight", Start(opening, self._new_sources(encounter)))

    def preview(self, encounter: Encounter) -> Encounter:
        """Return an unsaved copy, with the options and sheets that it would be played with now."""
        sources, step = dict(encounter.sources), encounter.step
        step = step._replace(before=replace(step.before, sources=sources))
        if step.outcome:
            step = HistoryStep.starting_with(replace(step.outcome.fight, sources=sources))
        options = self.campaign.options(encounter.game)
        copy = Encounter(encounter.game, "", options, "", encounter.seed, sources, history=[step])
        if copy.fight.status == "prepared" and not copy.state.open:
            copy.do("", Refresh(self._new_sources(copy)))
        return copy

    def _new_sources(self, encounter: Encounter) -> dict[str, str]:
        """Return, by combatant, the key of each sheet that has changed since it joined."""
        linked = [
            (f, self.campaign.get(f.character_id))
            for f in encounter.fight.combatants
            if f.character_id
        ]
        return {
            combatant.id: encounter.add_source(sheet)
            for combatant, sheet in linked
            if sheet
            and encounter.game.sheet(sheet)
            != encounter.game.sheet(encounter.sources[combatant.source_key])
        }

    def _check_free(self, encounter: Encounter, characters: Iterable[Character]) -> None:
        for character in characters:
            other = self.campaign.encounters.running_with(character.id)
            if other and other.id != encounter.id:
                raise Refusal(
                    f"{character.name} is still fighting in “{other.name}”. End that first."
                )
