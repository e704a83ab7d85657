"""Arcanis's rules of play, as the engine calls them."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import MAX_IN_A_POOL, Pool
from arpdesk.core.text import look_up, percent
from arpdesk.engine.actions import Action, Aim, Plan
from arpdesk.engine.commands import Command, Edit
from arpdesk.engine.odds import Odds, choices_of, whole_choice
from arpdesk.engine.rules import CombatantSummary, Toggle
from arpdesk.engine.solo import SELF
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import ArcanisOptions, Citizen
from arpdesk.systems.arcanis.build.derive import derive
from arpdesk.systems.arcanis.play import actions, hitting, ships
from arpdesk.systems.arcanis.play.hitting import ArcanisFight, Fighter
from arpdesk.toolkit.ledger import LedgerCharacter
from arpdesk.toolkit.pool_combat import PoolCombatRules, Refill


class RestAndRepair(Refill):
    """Offers a full recovery after a fight, in which ships are repaired and the others rest."""

    repairs: ClassVar[bool] = True

    def points_to_mend(self, character: Citizen) -> int:
        return character.lost.get("hp", 0) if self.refill and character.hull else 0

    def commands(self, character: LedgerCharacter) -> list[Command]:
        if self.refill and isinstance(character, Citizen) and character.hull:
            return [Edit(SELF, {"hp": MAX_IN_A_POOL})]
        return super().commands(character)


class ArcanisCombat(PoolCombatRules[Fighter, ArcanisOptions, Citizen]):
    """Connects the engine to Arcanis's rules of play, which are in the modules beside this one."""

    combatant = Fighter
    recovery = RestAndRepair
    lasting = ("hp",)
    openings: ClassVar = actions.DUELS
    duel_modes = actions.DUELS
    quick_foe_fields: ClassVar = {"hp": 25, "actions": 1, "ac": 6}
    statuses = hitting.STATUSES
    min_pool_value = rules.LETHAL_FLOOR
    typed_hint = "−10, −10 fire, +5"
    boost_label = "Joined actions"

    heal = staticmethod(actions.heal)

    def make_combatant(self, character: Citizen) -> Fighter:
        if not character.fights and not character.hull:
            reason = "has no fighting background, and so no combat statistics."
            raise Refusal(f"{character.name} {reason}")
        return self.from_sheet(character, derive(character))

    def old_ids(self, characters: Iterable[Citizen]) -> dict[str, str]:
        crew = {label: id for ship in characters for id, label, _ in ships.crew_of(ship)}
        texts = ["Heal", "Bandage", "Repair", "Evasive action", "Shield", "Block", "Evasive"]
        texts += ["Shield spell", "Shroud", "Bandaged"]
        attacks = {f"attack {label}": f"{actions.ATTACK} {id}" for label, id in crew.items()}
        return crew | attacks | {text: text.lower().replace(" ", "_") for text in texts}

    def state(self, combatant: Fighter) -> str:
        return combatant.state

    def is_dead(self, combatant: Fighter) -> bool:
        return combatant.left["hp"] < rules.LOWEST_HP

    def summarize(self, combatant: Fighter) -> CombatantSummary:
        points = Pool("Actions", actions.actions_left(combatant), max(0, combatant.stat("actions")))
        ac = f"AC {hitting.armor_class(combatant).value}"
        return super().summarize(combatant)._replace(points=points, initiative=ac)

    def start_round(self, fight: ArcanisFight, table: Table) -> None:
        """Begin and end evasive actions, and end the defences of givers who take no turns."""
        for combatant in fight.combatants:
            combatant.statuses.pop(hitting.EVASIVE, None)
            if combatant.evades_in == fight.round and (hull := combatant.stats.character.its_hull):
                combatant.statuses[hitting.EVASIVE] = hull.evasive
        givers = {giver for combatant in fight.combatants for giver in combatant.givers.values()}
        self._end_defences(fight, givers - {combatant.id for combatant in self.standing(fight)})

    def start_turn(self, fight: ArcanisFight, table: Table, combatant: Fighter) -> None:
        self._end_defences(fight, {combatant.id})
        combatant.raised = {}

    def list_actions(self, fight: ArcanisFight, actor: Fighter) -> Iterable[Action[Fighter]]:
        if hull := actor.stats.character.its_hull:
            return ships.ship_actions(fight, actor, hull)
        return actions.character_actions(fight, actor)

    def target_objection(
        self, fight: ArcanisFight, actor: Fighter, action: str, aim: Aim, target: Fighter
    ) -> str:
        if action in (actions.HEAL, actions.BANDAGE) and target.stats.sheet.is_ship:
            return "A ship is repaired by its crew."
        if action == actions.HEAL and target is actor:
            return "A healer heals someone else."
        is_guarded = action in (hitting.SHIELD, hitting.BLOCK) and action in target.statuses
        return f"{target.name} has that defence, and it does not add up." if is_guarded else ""

    def preview(self, fight: ArcanisFight, plan: Plan[Fighter]) -> dict[str, str]:
        if not plan.action.startswith(actions.ATTACK):
            return {}
        column, type = {"Actions": str(1 + plan.boost)}, actions.type_of(plan)
        for target in plan.targets:
            odds = hitting.odds(target, 1 + plan.boost, type, hitting.is_lethal(fight))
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
        joined = whole_choice(chosen, "actions", range(1, 100))
        return hitting.odds(defender, joined, chosen.get("type", ""), options.lethal)

    def hurt(
        self, fight: ArcanisFight, table: Table, target: Fighter, amount: int, words: str
    ) -> None:
        hitting.take_damage(fight, table, target, amount, words)

    def rest(self, table: Table, combatant: Fighter, minutes: int | None) -> None:
        if combatant.stats.sheet.is_ship:
            raise Refusal("A ship is repaired, not rested.")
        if self.is_dead(combatant):
            raise Refusal("Rest cannot help someone who is past healing.")
        super().rest(table, combatant, minutes)

    def set_life(self, fight: ArcanisFight, combatant: Fighter, life: str) -> None:
        down = 0 if combatant.stats.sheet.is_ship else -1
        combatant.left["hp"] = max(down + 1, combatant.left["hp"]) if life == "up" else down

    def toggles(self, fight: ArcanisFight, combatant: Fighter) -> list[Toggle]:
        """A defence needs a number and a giver, so it is listed only to be ended."""
        return [t for t in super().toggles(fight, combatant) if t.on or t.id == hitting.BANDAGED]

    def _end_defences(self, fight: ArcanisFight, givers: set[str]) -> None:
        """End the defences that these combatants gave."""
        for combatant in fight.combatants:
            for defence in [id for id, giver in combatant.givers.items() if giver in givers]:
                del combatant.givers[defence]
                combatant.statuses.pop(defence, None)


RULES = ArcanisCombat()
