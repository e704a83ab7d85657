"""Arcanis's fights."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from arpdesk.core.combat.rules import Glance, Move, Odds, Plan, choices_of, whole_choice
from arpdesk.core.combat.skirmish import Deed, Skirmish
from arpdesk.core.combat.table import Table
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Pool
from arpdesk.core.text import look_up, percent
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.character import ArcanisOptions, Citizen
from arpdesk.systems.arcanis.combat import deeds, hitting, ships
from arpdesk.systems.arcanis.combat.hitting import Battle, Combatant
from arpdesk.systems.arcanis.derive import derive


class ArcanisCombat(Skirmish[Combatant]):
    fighter = Combatant
    lasting = ("hp",)
    openings: ClassVar = {"duel": "A duel: no healing", "sparring": "Sparring: never lethal"}
    improvised: ClassVar = {"hp": 25, "actions": 1, "ac": 6}
    statuses: ClassVar = {hitting.BANDAGED: "HP does not fall below −10."}
    floor = rules.LETHAL_FLOOR
    typed_hint = "−10, −10 fire, +5"
    boost_label = "Joined actions"

    def enlist(self, character: Citizen) -> Combatant:
        if not character.fights and not character.hull:
            raise Refusal(
                f"{character.name} has no fighting background, and so no combat statistics."
            )
        return self.contender(character, derive(character))

    def state(self, fighter: Combatant) -> str:
        return fighter.state

    def is_dead(self, fighter: Combatant) -> bool:
        return fighter.left["hp"] < rules.LOWEST_HP

    def glance(self, fighter: Combatant) -> Glance:
        actions = Pool("Actions", deeds.actions_left(fighter), max(0, fighter.stat("actions")))
        ac = f"AC {hitting.armor_class(fighter).value}"
        return super().glance(fighter)._replace(points=actions, initiative=ac)

    def start_round(self, fight: Battle, table: Table) -> None:
        for fighter in fight.fighters:
            fighter.statuses.pop(hitting.EVASIVE, None)
            if fighter.evades_in == fight.round:
                fighter.statuses[hitting.EVASIVE] = fighter.kit.character.its_hull.evasive
        givers = {giver for fighter in fight.fighters for giver in fighter.givers.values()}
        self._end_defences(fight, givers - {fighter.id for fighter in self.standing(fight)})

    def start_turn(self, fight: Battle, table: Table, fighter: Combatant) -> None:
        self._end_defences(fight, {fighter.id})

    def deeds(self, fight: Battle, actor: Combatant) -> Iterable[Deed]:
        return ships.deeds(fight, actor) if actor.is_ship else deeds.deeds(fight, actor)

    def objection(self, fight: Battle, plan: Plan[Combatant], move: Move) -> str:
        [target] = plan.targets
        if move.id in ("Heal", "Bandage") and target.is_ship:
            return "A ship is repaired by its crew."
        if move.id == "Heal" and target is plan.actor:
            return "A healer heals someone else."
        is_guarded = move.id in (hitting.SHIELD, hitting.BLOCK) and move.id in target.statuses
        return f"{target.name} has that defence, and it does not add up." * is_guarded

    def prospects(self, fight: Battle, plan: Plan[Combatant]) -> dict[str, str]:
        if not plan.move.startswith("attack"):
            return {}
        column = {"Actions": str(1 + plan.boost)}
        for target in plan.targets:
            odds = hitting.odds(
                target, 1 + plan.boost, deeds.type_of(plan), hitting.is_lethal(fight)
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
        self.enlist(attacker)  # which refuses someone who does not fight
        look_up(chosen.get("attack", "attack"), {"attack": True}, "attack")
        defender = self.enlist(target.model_copy(update={"options": options}))
        return hitting.odds(
            defender,
            whole_choice(chosen, "actions", range(1, 100)),
            chosen.get("type", ""),
            options.lethal,
        )

    def hurt(self, fight: Battle, table: Table, target: Combatant, amount: int, words: str) -> None:
        hitting.land(fight, table, target, amount, words)

    def heal(self, table: Table, target: Combatant, amount: int) -> None:
        deeds.heal(table, target, amount)

    def set_life(self, fight: Battle, fighter: Combatant, life: str) -> None:
        down = 0 if fighter.is_ship else -1
        fighter.left["hp"] = max(down + 1, fighter.left["hp"]) if life == "up" else down

    def _end_defences(self, fight: Battle, givers: set[str]) -> None:
        """A defence lasts until its user's next turn."""
        for fighter in fight.fighters:
            for defence in [name for name, giver in fighter.givers.items() if giver in givers]:
                del fighter.givers[defence]
                fighter.statuses.pop(defence, None)


COMBAT = ArcanisCombat()
