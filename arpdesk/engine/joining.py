"""How a newcomer enters a fight, by a command or with a wave."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.engine import circumstances, groups, naming
from arpdesk.engine.fight import AnyCombatant, AnyFight, Side, Wave
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table

MAX_COMBATANTS = 200


class Newcomer(NamedTuple):
    """Someone who is about to join: a copy of a source, or that character itself."""

    source_key: str
    side: Side | None = None  # by default, a player's character joins the party
    hidden: bool = False
    is_copy: bool = True
    name: str = ""
    standing_answers: Mapping[str, str] = {}
    in_duel: bool = False
    wave: int = 0
    position: Mapping[str, str] = {}
    group: str = ""


def check_room(fight: AnyFight, more: int) -> None:
    """Refuse to go past the limit. Waves count already, so that none is refused as it arrives."""
    waiting = sum(len(wave.members) for wave in fight.waves_to_come)
    if len(fight.combatants) + waiting + more > MAX_COMBATANTS:
        raise Refusal(f"A fight holds at most {MAX_COMBATANTS} combatants.")


def enter(rules: AnyRules, fight: AnyFight, table: Table, newcomers: Sequence[Newcomer]) -> None:
    """Make each newcomer a combatant, with its name and its place in the order."""
    seen = Counter(fight.sources[each.source_key].name for each in newcomers)
    for each in newcomers:
        is_alone = seen[fight.sources[each.source_key].name] == 1
        combatant = _made(rules, fight, each, is_alone)
        fight.combatants.append(combatant)  # only to be numbered among the others
        naming.renumber(fight, table, [combatant.id])
        fight.combatants.pop()
        if fight.status == "running":
            table.heading(f"{combatant.name} joins", combatant)
            rules.renew_limits(combatant)
            rules.join_late(fight, table, combatant)
        _take_place(rules, fight, combatant)
    groups.gather(fight)  # a newcomer may have come between them


def bring_in(rules: AnyRules, fight: AnyFight, table: Table, wave: Wave) -> None:
    """Have a wave arrive. The players read only who joins."""
    fight.put_wave(replace(wave, has_arrived=True))
    table.section("")  # or the note would belong to the last action
    table.note(f"Wave {wave.number} arrives.", private=True)
    newcomers = [
        Newcomer(
            m.source_key, m.side, m.hidden, wave=wave.number, position=wave.position, group=m.group
        )
        for m in wave.members
    ]
    enter(rules, fight, table, newcomers)


def make_combatant(rules: AnyRules, fight: AnyFight, source_key: str, joined: int) -> AnyCombatant:
    """Make a combatant from one of the fight's sources, with the id that `joined` gives it."""
    character = fight.sources[source_key]
    new = rules.make_combatant(character)
    new.id, new.joined, new.name, new.source_key = f"c{joined}", joined, character.name, source_key
    new.is_pc, new.counters = character.kind == "pc", dict(character.counters)
    new.standing_answers["dice"] = "ask" if new.is_pc else "program"
    return new


def _made(rules: AnyRules, fight: AnyFight, who: Newcomer, is_alone: bool) -> AnyCombatant:
    character = fight.sources[who.source_key]
    if not who.is_copy and any(c.character_id == character.id for c in fight.combatants):
        raise Refusal(f"{character.name} is already in this fight.")
    fight.joined += 1
    new = make_combatant(rules, fight, who.source_key, fight.joined)
    new.side, new.hidden = who.side or ("party" if new.is_pc else "foes"), who.hidden
    new.wave, new.group = who.wave, who.group
    new.in_duel = new.is_pc and (who.in_duel or fight.is_duel)
    new.position = circumstances.changed(rules.position_parts, {}, who.position)
    new.standing_answers.update(who.standing_answers)
    if who.is_copy:
        new.name = who.name or naming.for_a_copy(fight, character.name, is_alone)
    else:
        new.character_id = character.id
        new.name = who.name if who.name and not new.is_pc else character.name
    return new


def _take_place(rules: AnyRules, fight: AnyFight, newcomer: AnyCombatant) -> None:
    """Put a newcomer into the order. If its place has already passed, it acts next."""
    own = rules.initiative(newcomer)
    later = (place for place, c in enumerate(fight.combatants) if rules.initiative(c) > own)
    fight.combatants.insert(next(later, len(fight.combatants)), newcomer)
