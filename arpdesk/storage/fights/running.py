"""Keeps a running fight, and the sheets of those who are in it, in one state."""

from collections.abc import Callable, Iterator
from typing import Literal

from arpdesk.core.character import Character
from arpdesk.core.sheet import Change
from arpdesk.engine import sheets
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights import ending


class RunningFights:
    """The one route for a step of a campaign's fight. The Combat page and sheets both take it.

    Each step is written to the sheets at once, and saved together with them. If a sheet changes in
    any other way, such as by a new level, that becomes a step of the fight. If both have changed
    unseen, the character is *unsettled*: each keeps its own wounds until the GM picks.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        # For each encounter and character: the sheet and the source that were last in step.
        self._in_step: dict[tuple[str, str], tuple[Character, str]] = {}
        self._edit_at_last_step = self._last_edit()

    @property
    def is_latest(self) -> bool:
        """Whether the campaign has had no edit since the last step of a fight."""
        return self._last_edit() is self._edit_at_last_step

    def undo_or_redo(self, encounter: Encounter, back: bool) -> None:
        if encounter.can_cross_end and back == (encounter.fight.status == "ended"):
            ending.undo_or_redo(self._campaign, encounter, back)
        else:
            self.move(encounter, Encounter.undo if back else Encounter.redo)

    def _last_edit(self) -> object:
        return done[-1] if (done := self._campaign.history.done) else None

    def step(self, encounter: Encounter, change: Callable[[Encounter], object]) -> None:
        """Make a new step, on the sheets as they now stand."""
        if not (encounter.fight.is_duel and encounter.fight.status == "running"):  # it may travel
            encounter.options = self._campaign.options(encounter.game)
        self.follow(encounter, after_undo=True)
        self.move(encounter, change)

    def move(self, encounter: Encounter, change: Callable[[Encounter], object]) -> None:
        """Change a fight without first adding any step to it, as Undo and Redo must."""
        before = encounter.fight
        with encounter.all_or_nothing():
            change(encounter)
            written = list(self._written(encounter, before))
        if encounter.can_cross_end and encounter.fight is not before:
            ending.forget(self._campaign, encounter)
        with self._campaign.saver.together():
            self._campaign.encounters.touch(encounter)
            self._put(encounter, written)
        self._edit_at_last_step = self._last_edit()

    def follow(self, encounter: Encounter, after_undo: bool = False) -> None:
        """Bring into a running fight whatever has changed on its characters' sheets.

        Undo can go back to before such a change. That is left alone, so that Undo can go further,
        until `after_undo` is given for the next new step.
        """
        for combatant, character in list(self._linked(encounter)):
            known, source_key = self._in_step.get((encounter.id, character.id), (None, ""))
            is_in_step = known is character and (
                source_key == combatant.source_key or not after_undo
            )
            if encounter.fight.status != "running" or is_in_step:
                continue
            if character.id not in encounter.unsettled:
                self._take_sheet(encounter, combatant, character)
            elif not self.sheet_changes(encounter, combatant):
                self.settle(encounter, combatant, "fight")
            elif not self.fight_changes(encounter, combatant):
                self.settle(encounter, combatant, "sheet")

    def follow_afresh(self, encounter: Encounter) -> None:
        """Compare every sheet again, after the fight's history was replaced by a file's."""
        self._in_step = {key: v for key, v in self._in_step.items() if key[0] != encounter.id}
        self.follow(encounter)

    def settle(
        self, encounter: Encounter, combatant: AnyCombatant, keep: Literal["fight", "sheet"]
    ) -> None:
        """Give an unsettled character the wounds of the fight, or those of its sheet."""
        encounter.unsettled.discard(combatant.character_id)
        with self._campaign.saver.together():
            self._campaign.encounters.touch(encounter)
            if keep == "fight":
                self._put(encounter, [self._stored(encounter, combatant, None)])
            self._take_sheet(encounter, combatant, self._campaign.character(combatant.character_id))

    def sheet_changes(self, encounter: Encounter, combatant: AnyCombatant) -> list[Change]:
        """Return how play has changed an unsettled character's own sheet since it joined."""
        return _changes(encounter, combatant, self._campaign.character(combatant.character_id))

    def fight_changes(self, encounter: Encounter, combatant: AnyCombatant) -> list[Change]:
        left = sheets.as_left(encounter.rules, encounter.fight, combatant)
        return _changes(encounter, combatant, left)

    def _linked(self, encounter: Encounter) -> Iterator[tuple[AnyCombatant, Character]]:
        for combatant in encounter.fight.combatants:
            if combatant.character_id and (character := self._campaign.get(combatant.character_id)):
                yield combatant, character

    def _is_as_left(
        self, encounter: Encounter, fight: AnyFight, combatant: AnyCombatant, character: Character
    ) -> bool:
        left, sheet_of = sheets.as_left(encounter.rules, fight, combatant), encounter.game.sheet
        return (sheet_of(left), left.counters) == (sheet_of(character), character.counters)

    def _take_sheet(self, encounter: Encounter, who: AnyCombatant, character: Character) -> None:
        if not self._is_as_left(encounter, encounter.fight, who, character):
            key = encounter.add_source(character.model_copy(update={"portrait": "", "log": []}))
            encounter.do(f"the change to {who.name}'s sheet", sheets.TakeSheet(who.id, key))
            self._campaign.encounters.touch(encounter)
        source_key = encounter.fight.combatant(who.id).source_key
        self._in_step[encounter.id, character.id] = character, source_key

    def _written(
        self, encounter: Encounter, before: AnyFight
    ) -> Iterator[tuple[AnyCombatant, Character]]:
        """Yield each sheet as it should be after a step. Ending a fight is `aftermath`'s job."""
        fight = encounter.fight
        if fight.status == before.status == "prepared" or fight.status == "ended":
            return
        for combatant, character in self._linked(encounter):
            was = before.get(combatant.id)
            is_active, was_active = (each.active_id == combatant.id for each in (fight, before))
            if character.id in encounter.unsettled:
                continue
            if was and (
                before.status == "running" or self._is_as_left(encounter, before, was, character)
            ):
                if was != combatant or is_active != was_active:
                    yield self._stored(encounter, combatant, was)
            elif self.sheet_changes(encounter, combatant):
                encounter.unsettled.add(character.id)
            else:
                yield self._stored(encounter, combatant, None)

    def _stored(
        self, encounter: Encounter, combatant: AnyCombatant, since: AnyCombatant | None
    ) -> tuple[AnyCombatant, Character]:
        def store(draft: Character) -> None:
            sheets.store(encounter.rules, encounter.fight, combatant, draft, since)

        character = self._campaign.character(combatant.character_id)
        return combatant, encounter.game.edited(character, store)

    def _put(self, encounter: Encounter, written: list[tuple[AnyCombatant, Character]]) -> None:
        changed = [(who, new) for who, new in written if new != self._campaign.get(new.id)]
        for who, new in changed:  # first, since the campaign's listeners call `follow`
            _, source_key = self._in_step.get((encounter.id, new.id), (None, who.source_key))
            self._in_step[encounter.id, new.id] = new, source_key
        self._campaign.add(f"a step of “{encounter.name}”", (new for _, new in changed))


def _changes(encounter: Encounter, combatant: AnyCombatant, now: Character) -> list[Change]:
    """Compare only the state of play, since a new level changes present Health too."""
    entered = encounter.sources[combatant.source_key]
    (worn := entered.checked_copy()).take_wear(now)
    return encounter.game.sheet(entered).wear_to(encounter.game.sheet(worn))
