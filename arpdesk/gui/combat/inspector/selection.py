"""The combatants that the inspector shows, and the edits that it makes to them all."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from arpdesk.core.errors import Refusal
from arpdesk.core.history import Step
from arpdesk.core.text import named_or_counted, sum_or_change
from arpdesk.engine.commands import Command, Edit, Together
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant
from arpdesk.engine.positions import Place
from arpdesk.engine.sheet_commands import Lose, SetCounter
from arpdesk.gui.base.session import Notice
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.storage.campaign import Campaign, Documents
from arpdesk.storage.fights import stat_edits

MAX_COUNT = 999_999


def in_common(values: Iterable[object]) -> str | None:
    """Return the text of the value that they all have, or None if they differ."""
    texts = {str(value) for value in values}
    return texts.pop() if len(texts) == 1 else None


@dataclass(frozen=True)
class Selection:
    """Some combatants of one encounter. Each edit is one step, and says whether it was accepted."""

    controller: EncounterController
    encounter_id: str
    ids: Sequence[str]

    @property
    def combatants(self) -> list[AnyCombatant]:
        return [*map(self.controller.fight.combatant, self.ids)]

    def do(self, verb: str, command_for: Callable[[AnyCombatant], Command | None]) -> bool:
        """Run a command for each combatant that has one."""

        def run(encounter: Encounter) -> None:
            chosen = self.combatants
            names = named_or_counted([who.name for who in chosen], "combatant", max_named=3)
            encounter.do(f"{verb} {names}", Together([*filter(None, map(command_for, chosen))]))

        return self._is_in_view and self.controller.change(run)

    def rename(self, name: str) -> bool:
        return self.do("rename", lambda who: Edit(who.id, name=name.strip()))

    def set_pool(self, id: str, typed: str) -> bool:
        """Set a pool to a number or a sum, or move it by a change such as "-35"."""
        rules = self.controller.rules

        def edit(who: AnyCombatant) -> Edit | None:
            if not (pool := rules.pools(who).get(id)):
                return None
            lowest = min(rules.min_pool_value, pool.current)
            value = max(lowest, min(sum_or_change(typed, pool.current), pool.max))
            return Edit(who.id, {id: value})

        return self.do("edit", edit)

    def place(self, part: str, value: str) -> bool:
        return self.do("place", lambda who: Place([who.id], {part: value.strip()}))

    def set_counter(self, name: str, typed: str | None) -> bool:
        """Set a counter as a pool is set or, with None, remove it."""

        def count(who: AnyCombatant) -> SetCounter | None:
            if name not in who.counters:
                return None
            if typed is None:
                return SetCounter(who.id, name, None)
            if not 0 <= (value := sum_or_change(typed, who.counters[name])) <= MAX_COUNT:
                raise Refusal(f"{who.name}'s {name} must be from 0 to {MAX_COUNT:,}.")
            return SetCounter(who.id, name, value)

        return self.do(f"count {name} for", count)

    def end_condition(self, id: str) -> bool:
        def lose(who: AnyCombatant) -> Lose | None:
            held = self.controller.rules.conditions(self.controller.fight, who)
            return Lose(who.id, id) if any(line.id == id for line in held) else None

        return self.do("end a condition of", lose)

    def set_field(self, name: str, text: str) -> bool:
        return self._is_in_view and self.controller.set_fields(self.ids, {name: text})

    def reset(self) -> bool:
        return self.controller.change(partial(stat_edits.reset, ids=self.ids))

    def save_to_roster(self) -> None:
        """Keep the edits of the one selected copy beyond this fight, and offer to undo that."""
        session, campaign = self.controller.session, self.controller.session.campaign
        with session.reporting():
            before = campaign.history.done[-1:]
            npc = stat_edits.save_to_roster(campaign, self.controller.encounter, self.combatants[0])
            if (step := campaign.history.done[-1:]) and not (before and step[0] is before[0]):
                undo = session.reported(partial(_undo, campaign, step[0]))
                session.noticed.emit(Notice(f"Saved {npc.name} to the roster.", "Undo", undo))

    @property
    def _is_in_view(self) -> bool:
        """Text that was still being typed must not land in another fight."""
        return self.controller.encounter.id == self.encounter_id


def _undo(campaign: Campaign, step: Step[Documents]) -> None:
    if any(each is step for each in campaign.history.done):
        campaign.undo_earlier(step)
