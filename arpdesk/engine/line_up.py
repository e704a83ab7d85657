"""Who is in an encounter and in each of its waves, as rows such as "Goblin ×4, Level 2 to 4"."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.roster.thing_names import with_count
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import System
from arpdesk.engine import naming
from arpdesk.engine.fight import AnyCombatant, AnyFight, Side, Wave, WaveMember


class LineUpRow(NamedTuple):
    """Those of one name and side. `places` are theirs among the combatants, or in their wave."""

    name: str
    side: Side
    hidden: bool
    places: list[int]
    sheets: list[Character]

    @property
    def title(self) -> str:
        return with_count(self.name, len(self.places))

    @property
    def remark(self) -> str:
        return ", ".join(filter(None, ["party" * (self.side == "party"), "hidden" * self.hidden]))

    def description(self, game: System[Any]) -> str:
        """Return what they are if all are alike, and otherwise the span of their levels or XP."""
        summaries = {game.sheet(each).summary for each in self.sheets}
        if len(summaries) == 1:
            return summaries.pop()
        upkeep = upkeep_of(game)
        levels = sorted(upkeep.advancement(each) for each in self.sheets)
        span = dict.fromkeys(f"{level:,g}" for level in (levels[0], levels[-1]))
        return f"{upkeep.unit.name} {' to '.join(span)}"


def rows(fight: AnyFight, members: Sequence[AnyCombatant | WaveMember]) -> list[LineUpRow]:
    """Gather the combatants of a fight, or the members of one of its waves, into rows."""
    found: dict[tuple[str, Side, bool], LineUpRow] = {}
    for place, member in enumerate(members):
        sheet = fight.sources[member.source_key]
        name = sheet.name if isinstance(member, WaveMember) else member.name
        key = naming.stem(name), member.side, member.hidden
        row = found.setdefault(key, LineUpRow(name, member.side, member.hidden, [], []))
        row.places.append(place)
        row.sheets.append(sheet)
        if len(row.places) == 2:
            found[key] = row._replace(name=key[0])
    return list(found.values())


def in_words(line_up: Iterable[LineUpRow]) -> str:
    return ", ".join(row.title for row in line_up)


def foes_in_words(fight: AnyFight) -> str:
    """Return the foes and then each wave to come, as in "Ash King, Goblin ×4, then Wolf ×3"."""
    foes = [combatant for combatant in fight.combatants if combatant.side == "foes"]
    groups = [rows(fight, foes), *(rows(fight, wave.members) for wave in fight.waves_to_come)]
    return ", then ".join(in_words(group) for group in groups if group)


def when(fight: AnyFight, wave: Wave) -> str:
    """Say when a wave that is still to come arrives."""
    if not wave.round:
        return "Waits for your call"
    return f"Due in round {max(wave.round, fight.round + 1)}"
