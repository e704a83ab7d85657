"""Ending a fight, with rest and repair. Its wounds are on the sheets already."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Change
from arpdesk.engine import sheets
from arpdesk.engine.commands import Finish
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.replay import replay
from arpdesk.engine.solo import Recovery, play_alone
from arpdesk.storage.campaign import Campaign


class WriteBack(NamedTuple):
    """A character as the end of the fight would leave it, and what that changes."""

    after: Character
    changes: list[Change]
    # For an unsettled character: the wounds on its own sheet, which writing back would replace.
    edited: list[Change]


def plan(campaign: Campaign, encounter: Encounter, recovery: Recovery) -> Iterator[WriteBack]:
    campaign.fights.follow(encounter, after_undo=True)
    ended = replay(encounter.rules, encounter.fight, Finish(), (), encounter.seed).fight
    for combatant in ended.combatants:
        if combatant.character_id and campaign.get(combatant.character_id):
            yield _write_back(campaign, encounter, ended, combatant, recovery)


def _write_back(
    campaign: Campaign, encounter: Encounter, ended: AnyFight, who: AnyCombatant, recovery: Recovery
) -> WriteBack:
    def change(draft: Character) -> None:
        sheets.store(encounter.rules, ended, who, draft, who if is_in_step else None)
        for command in recovery.commands(draft):
            with suppress(Refusal):  # the dead do not rest, and that must not hold up the others
                play_alone(game, draft, command)
        if who.fled and draft.kind == "npc":
            draft.status = "fled"

    game, now = encounter.game, campaign.character(who.character_id)
    is_in_step = encounter.fight.status == "running" and now.id not in encounter.unsettled
    after = game.edited(now, change)
    changes = game.sheet(now).wear_to(game.sheet(after))
    if after.status != now.status:
        changes.append(Change("Status", now.status, after.status))
    edited = [] if is_in_step else campaign.fights.sheet_changes(encounter, who)
    return WriteBack(after, changes, edited)


def end(campaign: Campaign, encounter: Encounter, chosen: Iterable[WriteBack]) -> None:
    """End the fight, and save its file together with the sheets'."""
    encounter.close()
    with campaign.saver.together():
        campaign.encounters.touch(encounter)
        campaign.add(f"the end of “{encounter.name}”", (each.after for each in chosen))
