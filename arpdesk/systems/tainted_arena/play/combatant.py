"""The state of a Tainted Arena character or summon in play."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from arpdesk.core.sheet import Value
from arpdesk.engine.fight import Fight
from arpdesk.systems.tainted_arena.build.attacks import Attack, changed_by
from arpdesk.systems.tainted_arena.build.character import ArenaOptions, Gladiator
from arpdesk.systems.tainted_arena.build.derive import ArenaSheet, derive
from arpdesk.systems.tainted_arena.build.state import Condition
from arpdesk.systems.tainted_arena.build.totals import conditions_of
from arpdesk.systems.tainted_arena.content import Ability
from arpdesk.systems.tainted_arena.rules import FREE, STUNNED, StatId
from arpdesk.toolkit.pool_combat import PoolCombatant, SheetStats


@dataclass(slots=True, kw_only=True)
class Duelist(PoolCombatant[Gladiator, ArenaSheet, StatId]):
    """A Tainted Arena combatant. Its `statuses` include the boosts that it has running."""

    particulars: dict[str, Condition] = field(default_factory=dict)  # of its statuses, by id
    summon: str = ""  # the id of its entry, if it is a summon
    summoner: str = ""  # the id of the combatant who called it
    bound: bool = False  # it is a greater summon that stands in its summoner's place
    summoned: tuple[str, ...] = ()  # the greater summons that it has called in this fight
    spent: tuple[str, ...] = ()  # the abilities for once a fight that it has used
    charging: str = ""  # the spell that it releases in its next turn
    charging_at: tuple[str, ...] = ()
    phase: int = 0  # how many of its stat block's phases have begun

    @property
    def is_summoned(self) -> bool:
        return bool(self.summon)

    def is_played_by(self, id: str) -> bool:
        return self.id == id or (self.summoner == id and FREE not in self.statuses)

    @property
    def is_dead(self) -> bool:
        return self.left["lp"] <= 0

    @property
    def can_act(self) -> bool:
        return not self.is_dead and STUNNED not in self.statuses

    @property
    def abilities(self) -> dict[str, Ability]:
        return self.stats.sheet.abilities

    @property
    def kept_up(self) -> Iterator[Ability]:
        """Its running boosts that cost upkeep."""
        own = (each for each in self.abilities.values() if each.upkeep and not each.runs_on_target)
        return (each for each in own if each.boost_id in self.statuses)

    @property
    def conditions(self) -> dict[str, Condition]:
        """What each of its statuses does, by id."""
        return conditions_of(self.stats.character, self.statuses, self.particulars)

    @property
    def _changing(self) -> Collection[Condition]:
        return self.conditions.values() if self.statuses else ()

    def value(self, stat: str) -> Value:
        """Return a stat with its boosts and statuses."""
        return changed_by(self._changing, stat, self.stats.sheet.steady[stat])

    def attack(self, id: str) -> Attack | None:
        """Return the attack of an arm or an ability, with its boosts and statuses."""
        steady = self.stats.sheet.attacks.get(id)
        return steady.under(self._changing) if steady else None

    def take_stats(self, character: Gladiator) -> None:
        """Take its numbers from a character, as they are in its present phase."""
        play = character.play.model_copy(update={"phase": self.phase})
        self.stats = SheetStats(character, derive(character.model_copy(update={"play": play})))

    def objection_to(self, ability: Ability) -> str:
        """Return why it cannot pay for an ability, or "" if it can."""
        if ability.sp > self.left["sp"]:
            return f"That needs {ability.sp} SP, and {self.name} has {self.left['sp']}."
        return f"{ability.name} works once a fight." if ability.id in self.spent else ""

    def gain(self, id: str, condition: Condition | None = None, roll: int = 0) -> None:
        """Take a status afresh. Without particulars, it has those that its sheet knows."""
        self.lose(id)
        self.statuses[id] = roll
        self.particulars[id] = condition or self.conditions[id]

    def lose(self, id: str) -> None:
        self.statuses.pop(id, None)
        self.particulars.pop(id, None)


ArenaFight: TypeAlias = Fight[Duelist, ArenaOptions]
