"""Ending a fight: what goes back to each sheet."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Change
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant
from arpdesk.engine.solo import Recovery, play_alone
from arpdesk.storage.campaign import Campaign


class WriteBack(NamedTuple):
    """A character as the end of the fight would leave it, and what that changes."""

    after: Character
    changes: list[Change]
    # How the sheet's own pools were edited during the fight. Writing back would replace it.
    edited: list[Change]


def plan(campaign: Campaign, encounter: Encounter, recovery: Recovery) -> Iterator[WriteBack]:
    for combatant in encounter.fight.combatants:
        if combatant.character_id and (character := campaign.get(combatant.character_id)):
            yield _write_back(encounter, combatant, character, recovery)


def _write_back(
    encounter: Encounter, combatant: AnyCombatant, character: Character, recovery: Recovery
) -> WriteBack:
    def change(draft: Character) -> None:
        encounter.rules.write_back(combatant, draft)
        for command in recovery.commands(draft):
            with suppress(Refusal):  # the dead do not rest, and that must not hold up the others
                play_alone(game, draft, command)
        if combatant.fled and draft.kind == "npc":
            draft.status = "fled"

    game = encounter.game
    after = game.edited(character, change)
    entered, now = game.sheet(encounter.sources[combatant.source_key]), game.sheet(character)
    status = (
        [Change("Status", character.status, after.status)]
        if after.status != character.status
        else []
    )
    return WriteBack(after, now.wear_to(game.sheet(after)) + status, entered.wear_to(now))


def end(campaign: Campaign, encounter: Encounter, chosen: Iterable[WriteBack]) -> None:
    """End the fight and write it back to the sheets. Their files and its own are saved together."""
    encounter.close()
    with campaign.saver.together():
        campaign.encounters.touch(encounter)
        campaign.add(f"write back “{encounter.name}”", (each.after for each in chosen))
