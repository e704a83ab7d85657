"""The way between a combatant and its character's sheet, in both directions."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from arpdesk.core.character import Character
from arpdesk.core.records import record
from arpdesk.engine.commands import Command
from arpdesk.engine.fight import AnyCombatant, AnyFight, Combatant
from arpdesk.engine.joining import make_combatant
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table


def store(
    rules: AnyRules,
    fight: AnyFight,
    combatant: AnyCombatant,
    draft: Character,
    since: AnyCombatant | None = None,
) -> None:
    """Store a combatant's state in a draft. `since` is the combatant as it was last stored."""
    rules.write_back(fight, combatant, draft)
    draft.counters, draft.in_turn = dict(combatant.counters), fight.active_id == combatant.id
    if not since or since.source_key == combatant.source_key:  # else they count from other piles
        stored = since.consumed if since else {}
        for id in stored | combatant.consumed:
            if count := combatant.consumed.get(id, 0) - stored.get(id, 0):
                draft.use_up(id, count, fight.sources[combatant.source_key])


def source_of(rules: AnyRules, fight: AnyFight, combatant: AnyCombatant) -> Character:
    """Return a combatant's character, as it was when it joined."""
    return rules.character_of(combatant, fight.sources[combatant.source_key])


def as_left(rules: AnyRules, fight: AnyFight, combatant: AnyCombatant) -> Character:
    """Return what a combatant's sheet holds if nothing but the fight has changed it."""
    store(rules, fight, combatant, draft := source_of(rules, fight, combatant).checked_copy())
    return draft


@record
class TakeSheet(Command, kind="take_sheet"):
    """Bring into the fight whatever has changed on a combatant's sheet, such as a new level."""

    id: str
    source_key: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        who = fight.combatant(self.id)
        was = rules.make_combatant(old_sheet := as_left(rules, fight, who))
        now = make_combatant(rules, fight, self.source_key, who.joined)
        _take_state(who, was, now)
        rules.restore_stats(who, now)
        who.source_key, who.is_pc = now.source_key, now.is_pc
        who.consumed, who.counters = {}, now.counters
        if who.name == old_sheet.name:  # or else the GM has disguised it
            who.name = now.name
        text = f"{who.name}'s sheet has changed, and the fight follows it."
        table.note(text, private=not who.in_duel)


@record
class Restat(Command, kind="restat"):
    """Give combatants other stat blocks for this fight. Each keeps its losses and its conditions.

    One who was in the fight as itself becomes a copy, so its sheet stays as it is.
    """

    new_sources: Mapping[str, str]  # by combatant
    what: str  # for the GM's log, after each name

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for id, key in self.new_sources.items():
            who = fight.combatant(id)
            source = rules.character_of(who, fight.sources[key])
            was = rules.make_combatant(as_left(rules, fight, who))
            rules.write_back(fight, who, worn := source.checked_copy())
            _take_state(who, was, rules.make_combatant(worn))
            rules.restore_stats(who, rules.make_combatant(source))
            original = who.original_key or who.source_key
            who.source_key, who.original_key = key, "" if key == original else original
            who.character_id = ""
            table.secret(f"{who.name} {self.what}", who)


def scaling(fight: AnyFight, original_id: str, source_key: str) -> Restat:
    """Return the command that gives a scaled stat block to the foes made from the original."""
    foes = (who for who in fight.combatants if who.side == "foes" and not who.is_summoned)
    ids = (who.id for who in foes if fight.sources[who.source_key].id == original_id)
    return Restat(dict.fromkeys(ids, source_key), "is scaled for this fight")


def _take_state(who: AnyCombatant, was: AnyCombatant, now: AnyCombatant) -> None:
    """Change the game's own part of a combatant, wherever `now` differs from `was`."""
    for name in who.__dataclass_fields__.keys() - {each.name for each in fields(Combatant)}:
        setattr(who, name, _merged(*(getattr(each, name) for each in (who, was, now))))


def _merged(present: Any, was: Any, now: Any) -> Any:
    """Keep the fight's value, which may know more than a sheet does, unless the sheet's changed."""
    if not isinstance(now, dict):
        return present if was == now else now
    kept = {key: value for key, value in present.items() if key in now or key not in was}
    return kept | {key: value for key, value in now.items() if was.get(key, ...) != value}
