"""What is known of an encounter without opening it, and so without loading the engine."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from arpdesk.core.model import FrozenModel, Id, Prose
from arpdesk.core.text import fold, singular

if TYPE_CHECKING:
    from arpdesk.engine.encounter import Encounter

MAX_MEGABYTES = 100
MAX_FOES_LETTERS = 5000


class EncounterSummary(FrozenModel):
    """A list of encounters shows this of each, without opening any."""

    id: Id
    system: Id
    name: Prose
    status: Literal["prepared", "running", "ended"]
    character_ids: tuple[Id, ...] = Field(fail_fast=True)  # of those who are in it as themselves
    unsettled: tuple[Id, ...] = Field(default=(), fail_fast=True)
    notes: Prose = ""
    foes: Prose = ""  # as in "Ash King, Goblin ×4"

    @classmethod
    def of(cls, encounter: "Encounter") -> "EncounterSummary":
        from arpdesk.engine.line_up import foes_in_words

        fight = encounter.fight
        return cls(
            id=encounter.id,
            system=encounter.game.id,
            name=encounter.name,
            status=fight.status,
            character_ids=tuple(c.character_id for c in fight.combatants if c.character_id),
            unsettled=tuple(sorted(encounter.unsettled)),
            notes=encounter.notes,
            foes=foes_in_words(fight)[:MAX_FOES_LETTERS],
        )

    def matches(self, query: str) -> bool:
        """Return whether its name, foes, notes, game or status hold every word of a search."""
        text = fold(" ".join([self.name, self.foes, self.notes, self.system, self.status]))
        return all(word in text or singular(word) in text for word in fold(query).split())
