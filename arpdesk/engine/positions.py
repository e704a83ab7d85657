"""Where combatants stand, in a game that keeps it: their cover or distance, for example.

A game lists the parts in its rules' `position_parts`. A position holds only those that are set.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from arpdesk.core.errors import Refusal
from arpdesk.core.records import record
from arpdesk.engine import circumstances
from arpdesk.engine.commands import Command
from arpdesk.engine.fight import AnyFight
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table


@record
class Place(Command, kind="place"):
    """Set parts of some combatants' positions. Before the fight, that is where they start."""

    ids: Sequence[str]
    parts: Mapping[str, str]

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        if fight.is_solo:
            raise Refusal("Only a fight keeps positions. Type your target's after your attack.")
        for who in map(fight.combatant, self.ids):
            who.position = circumstances.changed(rules.position_parts, who.position, self.parts)
            if fight.status == "prepared":
                who.first_position = dict(who.position)
            else:
                table.heading(f"{who.name}: {rules.position_in_words(who.position)}", who)


@record
class PlaceWave(Command, kind="place_wave"):
    """Set parts of the position in which a wave arrives."""

    number: int
    parts: Mapping[str, str]

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for wave in (wave for wave in fight.waves_to_come if wave.number == self.number):
            position = circumstances.changed(rules.position_parts, wave.position, self.parts)
            fight.put_wave(replace(wave, position=position))
