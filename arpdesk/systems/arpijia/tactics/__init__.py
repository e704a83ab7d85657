"""How Arpijia is played in a forecast."""

from collections.abc import Callable
from typing import Any

from arpdesk.engine.rules import Plan
from arpdesk.engine.table import Question
from arpdesk.forecast.tactic import Autopilot, Tactic, Tactics
from arpdesk.systems.arpijia.play import abilities
from arpdesk.systems.arpijia.play.creature import Battle, Creature
from arpdesk.systems.arpijia.tactics.thinking import Thinking


class Careful(Thinking):
    title = "Careful"
    text = "Banks AP to evade, heals early, and fights whichever foe is at hand."
    thrift, care = 1.0, 1.0


class Aggressive(Thinking):
    title = "Aggressive"
    text = "Spends its AP on attacks, and evades or heals only at the last."
    thrift, care = 0.3, 0.15


class FocusFire(Thinking):
    title = "Focus fire"
    text = "Like Careful, but all go for the foe that is nearest to dropping."
    thrift, care = 1.0, 1.0

    def line_up(self, table: Autopilot, enemies: list[Creature]) -> list[Creature]:
        return sorted(enemies, key=lambda enemy: sum(self.rules.left(enemy)))


class Plain(Tactic[Creature]):
    title = "Plain"
    text = "Makes plain attacks while it has the AP. It never stacks, evades or uses an ability."

    def take_turn(self, fight: Battle, table: Autopilot, actor: Creature) -> None:
        attack = actor.stats.plain_attack
        while abilities.price(actor, attack) <= actor.ap and actor.can_act:
            if not (enemies := self.enemies(fight, actor)):
                return
            self.rules.use(fight, table, Plan(actor, attack.id, (table.any_of(enemies),)))

    def answer(
        self, fight: Battle, who: Creature, what: str, ask: Callable[[], Question], at: Any
    ) -> Any:
        return 0 if what in ("evade", "block") else super().answer(fight, who, what, ask, at)


TACTICS = Tactics(
    {"careful": Careful, "aggressive": Aggressive, "focus": FocusFire, "plain": Plain},
    "and changes of weapon",
)
