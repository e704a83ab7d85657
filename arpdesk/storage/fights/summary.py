"""What is known of an encounter without opening it, and so without loading the engine."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from arpdesk.core.model import FrozenModel, Id, Prose

if TYPE_CHECKING:
    from arpdesk.engine.encounter import Encounter

MAX_MEGABYTES = 100


class EncounterSummary(FrozenModel):
    """A list of encounters shows this of each, without opening any."""

    id: Id
    system: Id
    name: Prose
    status: Literal["prepared", "running", "ended"]
    character_ids: tuple[Id, ...] = Field(fail_fast=True)  # of those who are in it as themselves
    unsettled: tuple[Id, ...] = Field(default=(), fail_fast=True)
    notes: Prose = ""

    @classmethod
    def of(cls, encounter: "Encounter") -> "EncounterSummary":
        fight = encounter.fight
        return cls(
            id=encounter.id,
            system=encounter.game.id,
            name=encounter.name,
            status=fight.status,
            character_ids=tuple(c.character_id for c in fight.combatants if c.character_id),
            unsettled=tuple(sorted(encounter.unsettled)),
            notes=encounter.notes,
        )
