"""Ending a fight: what goes back to each sheet."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.model import Recovery
from arpdesk.core.sheet import Change
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import Combatant
from arpdesk.storage.campaign import Campaign


class WriteBack(NamedTuple):
    after: Character
    changes: list[Change]
    # How the sheet's own wear was edited during the fight. Writing back would replace it.
    edited: list[Change]


def plan(campaign: Campaign, encounter: Encounter, recovery: Recovery) -> Iterator[WriteBack]:
    for combatant in encounter.fight.combatants:
        if combatant.link and (character := campaign.get(combatant.link)):
            yield _write_back(encounter, combatant, character, recovery)


def _write_back(
    encounter: Encounter, combatant: Combatant, character: Character, recovery: Recovery
) -> WriteBack:
    def change(draft: Character) -> None:
        encounter.rules.write_back(combatant, draft)
        recovery.apply(draft)
        if combatant.fled and draft.kind == "npc":
            draft.status = "fled"

    game = encounter.game
    after = game.edited(character, change)
    entered, now = game.sheet(encounter.cast[combatant.cast]), game.sheet(character)
    status = [Change("Status", character.status, after.status)] * (after.status != character.status)
    return WriteBack(after, now.wear_to(game.sheet(after)) + status, entered.wear_to(now))


def end(campaign: Campaign, encounter: Encounter, chosen: Iterable[WriteBack]) -> None:
    """End the fight and write it back to the sheets. Their files and its own are saved together."""
    encounter.close()
    with campaign.saver.together():
        campaign.encounters.touch(encounter)
        campaign.add(f"write back “{encounter.name}”", (each.after for each in chosen))
