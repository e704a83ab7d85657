"""An encounter as a file for someone else: another GM, or the players of a fight by post."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from arpdesk.core.character import Character
from arpdesk.core.errors import about
from arpdesk.core.model import new_id
from arpdesk.core.roster.treasure import Treasure
from arpdesk.engine import log, naming
from arpdesk.engine.encounter import Encounter, HistoryStep
from arpdesk.engine.fight import AnyCombatant
from arpdesk.storage import error_log, secret_tags
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import files
from arpdesk.storage.fights import by_post, encounter_file
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.storage.fights.summary import MAX_MEGABYTES

LEFT_OUT = "its name, notes, treasure, waves, hidden combatants and the GM's lines of the log"


def shared(campaign: Campaign, encounter: Encounter, gm_notes: bool) -> Encounter:
    """Return what leaves the campaign: all of an encounter, or only the players' copy."""
    if EncounterSetup(campaign).catch_up(encounter):
        campaign.encounters.touch(encounter)
    return encounter if gm_notes else _for_players(campaign, encounter)


def export(campaign: Campaign, encounter: Encounter, *, gm_notes: bool = False) -> bytes:
    return encounter_file.Writer(shared(campaign, encounter, gm_notes)).encode()


def _for_players(campaign: Campaign, encounter: Encounter) -> Encounter:
    """Return the fight as the players know it, as it stood before any unfinished action.

    It is built anew, with no history and with dice of its own, so that only what is named here
    can be in it.
    """
    fight, lines = encounter.fight, encounter.log
    if encounter.state.open:
        fight, lines = encounter.step.before, lines[: encounter.step.logged]
    lines = log.public(lines, fight) if fight.status != "prepared" else []
    names = {each.id: each.name for each in fight.combatants if not each.hidden}
    seen = [each.for_players(names) for each in fight.combatants if each.id in names]
    originals = secret_tags.marked(campaign, (fight.sources[each.source_key] for each in seen))
    sources: dict[str, Character] = {}
    encounter = Encounter(encounter.game, log.PUBLIC_TITLE, encounter.options, sources=sources)
    known: dict[tuple[str, str], str] = {}
    for combatant, original in zip(seen, originals, strict=True):
        sheet = _as_known(original, combatant)
        combatant.source_key = known.setdefault((combatant.source_key, sheet.name), new_id())
        combatant.original_key = ""
        sources[combatant.source_key] = sheet
    fight = replace(fight, combatants=seen, waves=(), treasure=Treasure(), sources=sources)
    return replace(encounter, history=[HistoryStep.starting_with(fight, lines)])


def _as_known(character: Character, combatant: AnyCombatant) -> Character:
    """Return the players' copy of a combatant's sheet, under its disguise if it has one."""
    sheet = character.for_players().model_copy(update={"log": [], "stamps": None})
    sheet.counters = dict(combatant.counters)
    if naming.stem(sheet.name) != naming.stem(combatant.name) and not combatant.is_pc:
        sheet.name, sheet.notes, sheet.tags, sheet.portrait = combatant.name, "", [], ""
    return sheet


def is_encounter_file(path: Path) -> bool:
    """Return whether a file says near its start that it is an encounter, in any Unicode form."""
    with suppress(OSError):  # whoever reads it next says what is wrong
        if path.suffix.lower() == ".json" and path.is_file():
            with path.open("rb") as file:
                start = file.read(2**16).replace(b"\0", b"")
            return bool(re.search(rb'"format"\s*:\s*"arpdesk-encounter"', start))
    return False


def import_encounter(campaign: Campaign, path: Path) -> tuple[Encounter, str]:
    """Add an encounter to the library, and return it with a sentence that says what was done.

    A later state of a fight that is running here takes its place. Nothing else is replaced.
    """
    decode, store = partial(encounter_file.decode, game_of=campaign.game), campaign.encounters
    with error_log.refusing(f"reading {path.name}"):
        theirs = files.read_with(decode, path, MAX_MEGABYTES)
    with about(path.name), campaign.saver.together():
        ours = store.get(theirs.id)
        if ours and ours.fight.is_duel and ours.fight.status != "prepared":
            if ours.fight.status == theirs.fight.status == "running":
                _check_free(campaign, theirs)
            return by_post.receive(campaign, ours, theirs)
        if not ours or not _goes_on_from(theirs, ours):
            warning = _other_numbers(campaign, theirs)
            _add(campaign, theirs)
            return theirs, f"Added the encounter “{theirs.name}”{warning}"
        if theirs.position == ours.position:
            return ours, f"“{ours.name}” is already as the file has it"
        _check_free(campaign, theirs)
        _go_on(campaign, ours, theirs)
        return theirs, f"Brought “{theirs.name}” up to the file ({theirs.fight.stage})"


def _other_numbers(campaign: Campaign, encounter: Encounter) -> str:
    """Warn if a duel is about to take up a sheet that may be an old copy of the opponent's."""
    is_duel = encounter.fight.is_duel and encounter.fight.status == "running"
    if not (names := " and ".join(by_post.outdated(campaign, encounter) if is_duel else ())):
        return ""
    return (
        f". Your sheet of {names} has other numbers than the duel had, and it now follows yours. "
        "If yours is an old copy, import the present one"
    )


def _goes_on_from(theirs: Encounter, ours: Encounter) -> bool:
    """Return whether the file holds our running fight, with any further steps."""
    if ours.fight.status != "running" or ours.position > theirs.position:
        return False
    mine, same = ours.step, theirs.history[ours.position]
    return (mine.before, mine.command, mine.answers) == (same.before, same.command, same.answers)


def _go_on(campaign: Campaign, ours: Encounter, theirs: Encounter) -> None:
    """Put the file's fight in the place of ours, and write its further steps to the sheets."""
    if ours.notes not in theirs.notes:  # they were edited here meanwhile
        both = ours.notes if theirs.notes in ours.notes else f"{ours.notes}\n\n{theirs.notes}"
        theirs.notes = both[:100_000]
    theirs.name, theirs.unsettled = ours.name, ours.unsettled
    latest = theirs.position
    theirs.go_to(ours.position)
    campaign.encounters.put(theirs.id, theirs)
    campaign.fights.move(theirs, lambda encounter: encounter.go_to(latest))


def _add(campaign: Campaign, encounter: Encounter) -> None:
    store = campaign.encounters
    if encounter.id in store.summaries:
        encounter.id = new_id()
    encounter.name = store.free_name(encounter.name.strip() or "Encounter")
    if encounter.fight.status == "running":
        # Their sheets here know nothing of this fight, so neither side's wounds may simply win.
        encounter.unsettled = {each.id for each in _check_free(campaign, encounter)}
    store.touch(encounter)
    campaign.fights.follow(encounter)


def _check_free(campaign: Campaign, encounter: Encounter) -> list[Character]:
    """Return the campaign's characters who are in it as themselves, or refuse if one is busy."""
    ids = filter(None, (each.character_id for each in encounter.fight.combatants))
    here = list(filter(None, map(campaign.get, ids)))
    EncounterSetup(campaign).check_free(encounter, here)
    return here
