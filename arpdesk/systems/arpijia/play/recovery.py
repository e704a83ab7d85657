"""What happens between fights: rest, repair and banking AP."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.errors import Refusal
from arpdesk.core.records import record
from arpdesk.core.sheet import MAX_IN_A_POOL
from arpdesk.engine.commands import Command, Edit, Rest, refuse_in_a_running_fight
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.solo import SELF, Recovery
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.derive import derive
from arpdesk.systems.arpijia.play import resolving, turns
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature

MIN_BANKED = 5  # of the d20 that is rolled for 30 seconds


class RestAndRepair(Recovery):
    """What an Arpijia character can recover after a fight."""

    repairs: ClassVar[bool] = True
    minutes: Annotated[int, Field(ge=0, le=99_999, title="Minutes of rest")] = 0
    willpower: bool = Field(default=False, title="Willpower returns")
    repair: bool = Field(default=False, title="Repair armor")

    def points_to_mend(self, character: Hero) -> int:
        armor = derive(character).armor_total
        return armor.max - armor.current if self.repair else 0

    def commands(self, character: Hero, me: str = SELF) -> list[Command]:
        pools = [
            *(["willpower"] if self.willpower else []),
            *(derive(character).guards if self.repair else []),
        ]
        refill = [Edit(me, dict.fromkeys(pools, MAX_IN_A_POOL))] if pools else []
        return [*([Rest(me, self.minutes)] if self.minutes else []), *refill]


@record
class BankAp(Command, kind="bank_ap"):
    """Gain AP out of combat: 1d4 for 6 seconds, or for 30 a d20 that counts as at least 5."""

    id: str
    seconds: Literal[6, 30]
    from_sheet = True

    def run(self, rules: AnyRules, fight: ArpijiaFight, table: Table) -> None:
        refuse_in_a_running_fight(fight)
        who, sides = fight.combatant(self.id), 20 if self.seconds == 30 else 4
        table.heading(f"{who.name} banks AP for {self.seconds} seconds", who)
        face, before = table.roll(PlainRoll(who, "bank_ap", "AP roll", sides)), who.ap
        who.set_ap(before + (max(face, MIN_BANKED) if sides == 20 else face))
        table.note(f"d{sides} ({face}): AP {before} → {who.ap}", private=who.has_secret_numbers)


def rest(table: Table, creature: Creature, minutes: int | None) -> None:
    """Restore Spirit × 1 Health a minute. A rest of no set length restores Willpower too."""
    if creature.body.life in ("dying", "dead"):
        raise Refusal(f"The {'Dying' if creature.body.life == 'dying' else 'dead'} cannot rest.")
    turns.end_fight(table, creature)
    if minutes is None:
        creature.set_willpower(MAX_IN_A_POOL)
    spirit = max(0, creature.stat("spirit"))
    resolving.heal(table, creature, spirit * (MAX_IN_A_POOL if minutes is None else minutes))
