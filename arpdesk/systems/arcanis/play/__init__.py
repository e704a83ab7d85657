"""Arcanis's fights."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Pool
from arpdesk.core.text import look_up, percent
from arpdesk.engine.rules import CombatantSummary, Move, Odds, Plan, choices_of, whole_choice
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import ArcanisOptions, Citizen
from arpdesk.systems.arcanis.build.derive import derive
from arpdesk.systems.arcanis.play import actions, hitting, ships
from arpdesk.systems.arcanis.play.hitting import Battle, Unit
from arpdesk.toolkit.pool_combat import Deed, PoolCombatRules


class ArcanisCombat(PoolCombatRules[Unit]):
    combatant = Unit
    lasting = ("hp",)
    openings: ClassVar = {"duel": "A duel: no healing", "sparring": "Sparring: never lethal"}
    improvised: ClassVar = {"hp": 25, "actions": 1, "ac": 6}
    statuses: ClassVar = {hitting.BANDAGED: "HP does not fall below −10."}
    floor = rules.LETHAL_FLOOR
    typed_hint = "−10, −10 fire, +5"
    boost_label = "Joined actions"

    def make_combatant(self, character: Citizen) -> Unit:
        if not character.fights and not character.hull:
            raise Refusal(
                f"{character.name} has no fighting background, and so no combat statistics."
            )
        return self.contender(character, derive(character))

    def state(self, combatant: Unit) -> str:
        return combatant.state

    def is_dead(self, combatant: Unit) -> bool:
        return combatant.left["hp"] < rules.LOWEST_HP

    def glance(self, combatant: Unit) -> CombatantSummary:
        points = Pool("Actions", actions.actions_left(combatant), max(0, combatant.stat("actions")))
        ac = f"AC {hitting.armor_class(combatant).value}"
        return super().glance(combatant)._replace(points=points, initiative=ac)

    def start_round(self, fight: Battle, table: Table) -> None:
        for combatant in fight.combatants:
            combatant.statuses.pop(hitting.EVASIVE, None)
            if combatant.evades_in == fight.round:
                combatant.statuses[hitting.EVASIVE] = combatant.stats.character.its_hull.evasive
        givers = {giver for combatant in fight.combatants for giver in combatant.givers.values()}
        self._end_defences(fight, givers - {combatant.id for combatant in self.standing(fight)})

    def start_turn(self, fight: Battle, table: Table, combatant: Unit) -> None:
        self._end_defences(fight, {combatant.id})

    def deeds(self, fight: Battle, actor: Unit) -> Iterable[Deed]:
        return ships.deeds(fight, actor) if actor.is_ship else actions.deeds(fight, actor)

    def objection(self, fight: Battle, plan: Plan[Unit], move: Move) -> str:
        [target] = plan.targets
        if move.id in ("Heal", "Bandage") and target.is_ship:
            return "A ship is repaired by its crew."
        if move.id == "Heal" and target is plan.actor:
            return "A healer heals someone else."
        is_guarded = move.id in (hitting.SHIELD, hitting.BLOCK) and move.id in target.statuses
        return f"{target.name} has that defence, and it does not add up." * is_guarded

    def prospects(self, fight: Battle, plan: Plan[Unit]) -> dict[str, str]:
        if not plan.move.startswith("attack"):
            return {}
        column = {"Actions": str(1 + plan.boost)}
        for target in plan.targets:
            odds = hitting.odds(
                target, 1 + plan.boost, actions.type_of(plan), hitting.is_lethal(fight)
            )
            column |= {"Chance to hit": percent(odds.hit), "Damage": str(max(odds.loss))}
        return column

    def odds(
        self,
        attacker: Citizen,
        target: Citizen,
        choices: Mapping[str, str],
        options: ArcanisOptions,
    ) -> Odds:
        chosen = choices_of(choices, "actions", "type")
        self.make_combatant(attacker)  # which refuses someone who does not fight
        look_up(chosen.get("attack", "attack"), {"attack": True}, "attack")
        defender = self.make_combatant(target.model_copy(update={"options": options}))
        return hitting.odds(
            defender,
            whole_choice(chosen, "actions", range(1, 100)),
            chosen.get("type", ""),
            options.lethal,
        )

    def hurt(self, fight: Battle, table: Table, target: Unit, amount: int, words: str) -> None:
        hitting.land(fight, table, target, amount, words)

    def heal(self, table: Table, target: Unit, amount: int) -> None:
        actions.heal(table, target, amount)

    def set_life(self, fight: Battle, combatant: Unit, life: str) -> None:
        down = 0 if combatant.is_ship else -1
        combatant.left["hp"] = max(down + 1, combatant.left["hp"]) if life == "up" else down

    def _end_defences(self, fight: Battle, givers: set[str]) -> None:
        """A defence lasts until its user's next turn."""
        for combatant in fight.combatants:
            for defence in [name for name, giver in combatant.givers.items() if giver in givers]:
                del combatant.givers[defence]
                combatant.statuses.pop(defence, None)


RULES = ArcanisCombat()
