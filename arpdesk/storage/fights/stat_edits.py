"""Reading and editing a combatant's stat block: a copy's for one fight, or else its sheet."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from arpdesk.core import field_io
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.sheet import Fact
from arpdesk.core.system import System
from arpdesk.core.text import titled
from arpdesk.engine import sheets
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.setup import EncounterSetup

NOTES = {"gm_notes": "GM notes", "notes": "Notes"}


class Stat(NamedTuple):
    """One field of a stat block, as the GM reads it and types over it."""

    label: str
    text: str
    is_number: bool
    total: int | None = None  # of an attribute, which a condition may be changing just now
    pattern: str = "{}"  # how a total is written, as in "{}d4"


def stats_of(game: System[Any], character: Character) -> dict[str, Stat]:
    """Return each field that makes sense in a fight, by the name under which it is set."""
    cells, attributes = field_io.cells_of(game, character), game.sheet(character).attributes
    stats = {name: Stat(label, str(cells[name]), False) for name, label in NOTES.items()}
    for name in field_io.field_names(game, character):
        label = attributes[name].label if name in attributes else titled(name.replace("-", " "))
        if name in game.fields:
            stats[name] = Stat(label, str(cells[name]), not isinstance(cells[name], str))
        elif name in attributes:
            total = int(cells.get(name, attributes[name].value))
            pattern = attributes[name].pattern
            stats[name] = Stat(label, pattern.format(total), True, total, pattern)
    return stats


def own_sheet(campaign: Campaign, who: AnyCombatant) -> Character | None:
    """Return the sheet that a combatant's edits go to. A copy has none."""
    return campaign.get(who.character_id) if who.character_id else None


def present_facts(encounter: Encounter, who: AnyCombatant) -> list[Fact]:
    """Return the lines of a combatant's stat block, as they stand in the fight."""
    character = sheets.source_of(encounter.rules, encounter.fight, who)
    with suppress(Refusal):  # a copy may hold more than a sheet can
        character = sheets.as_left(encounter.rules, encounter.fight, who)
    return list(encounter.game.sheet(character).facts())


def set_fields(
    campaign: Campaign, encounter: Encounter, ids: Sequence[str], given: Mapping[str, str]
) -> None:
    """Set fields of all these combatants or, if any is refused, of none."""
    if encounter.fight.status == "ended":
        raise Refusal("This fight has ended. Run it again, or start a new encounter.")
    game, label = encounter.game, f"edit {', '.join(titled(name).lower() for name in given)}"
    sheets_after, copies, sources = [], {}, {}
    for who in map(encounter.fight.combatant, ids):
        if sheet := own_sheet(campaign, who):
            sheets_after.append(field_io.updated(game, sheet, given))
        else:
            copies[who.id] = key = who.id if who.is_summoned else who.source_key
            sources[key] = sheets.source_of(encounter.rules, encounter.fight, who)
    # Under an id of its own, an edited copy no longer follows the NPC that it was made from.
    apart = {"id": new_id(), "portrait": "", "log": []}
    edited = {
        key: field_io.updated(game, source.model_copy(update=apart), given)
        for key, source in sources.items()
    }
    if sheets_after:
        campaign.add(label, sheets_after)
        campaign.fights.follow(encounter, after_undo=True)
        EncounterSetup(campaign).catch_up(encounter)
    if copies:
        keys = {id: encounter.add_source(edited[key]) for id, key in copies.items()}
        what = ", ".join(
            NOTES.get(name) or f"{titled(name)} {text[:200]}" for name, text in given.items()
        )
        encounter.do(label, sheets.Restat(keys, f"is edited for this fight: {what}"))


def reset(encounter: Encounter, ids: Sequence[str]) -> None:
    """Give copies back the stat blocks that they joined with. Their wounds stay."""
    chosen = map(encounter.fight.combatant, ids)
    keys = {who.id: who.original_key for who in chosen if who.original_key in encounter.sources}
    encounter.do("reset the stat block", sheets.Restat(keys, "has its own stat block again"))


def save_to_roster(campaign: Campaign, encounter: Encounter, who: AnyCombatant) -> Character:
    """Give a copy's edits to the NPC that it was made from, or else add it as a new one."""
    game, edited = encounter.game, encounter.sources[who.source_key]
    original = encounter.sources.get(who.original_key, edited)
    if npc := campaign.get(original.id) or campaign.get(edited.id):
        was, now = stats_of(game, original), stats_of(game, edited)
        changes = {name: new.text for name, new in now.items() if new != was.get(name)}
        edited = field_io.updated(game, npc, changes)
    campaign.add(f"save {who.name}'s edits", [edited])
    return edited
