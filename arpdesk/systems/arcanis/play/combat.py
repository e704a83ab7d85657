"""Arcanis's rules of play, as the engine calls them."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import MAX_IN_A_POOL, ConditionLine, Pool
from arpdesk.core.text import fold, look_up, percent
from arpdesk.engine.actions import Action, Aim, Plan
from arpdesk.engine.commands import Command, Edit
from arpdesk.engine.odds import Odds, choices_of, whole_choice
from arpdesk.engine.rules import CombatantSummary, Toggle
from arpdesk.engine.sheet_commands import Gain
from arpdesk.engine.solo import SELF
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.blocks import PLAIN_ATTACK
from arpdesk.systems.arcanis.build.character import ArcanisOptions, Citizen
from arpdesk.systems.arcanis.build.derive import derive
from arpdesk.systems.arcanis.play import actions, attacks, defences, hitting, lines, ships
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
    line_hint = "defend 15 fire, attack 2, use shield, -5, +5"
    boost_label = "Extra actions"

    heal = staticmethod(actions.heal)

    def make_combatant(self, character: Citizen) -> Fighter:
        if not (character.fights or character.hull or character.block):
            reason = "has no fighting background, and so no combat statistics."
            raise Refusal(f"{character.name} {reason}")
        return self.from_sheet(character, derive(character))

    def write_back(self, fight: ArcanisFight, combatant: Fighter, character: Citizen) -> None:
        """A sheet keeps no count of rounds, so its own are counted as if this were the first."""
        super().write_back(fight, combatant, character)
        play, past = character.play, max(0, fight.round - 1)
        play.evades_in = max(0, play.evades_in - past)
        play.shroud_ready = max(0, play.shroud_ready - past)

    def end_fight(self, table: Table, combatant: Fighter) -> None:
        super().end_fight(table, combatant)
        combatant.givers = {}

    def old_ids(self, characters: Iterable[Citizen]) -> dict[str, str]:
        crew = {label: id for ship in characters for id, label, _ in attacks.crew_of(ship)}
        texts = ["Heal", "Bandage", "Repair", "Evasive action", "Shield", "Block", "Evasive"]
        texts += ["Shield spell", "Shroud", "Bandaged"]
        by_crew = {f"attack {label}": f"{attacks.ATTACK} {id}" for label, id in crew.items()}
        return crew | by_crew | {text: text.lower().replace(" ", "_") for text in texts}

    def state(self, combatant: Fighter) -> str:
        return combatant.state

    def is_dead(self, combatant: Fighter) -> bool:
        return combatant.left["hp"] < rules.LOWEST_HP

    def summarize(self, combatant: Fighter) -> CombatantSummary:
        points = Pool("Actions", attacks.actions_left(combatant), max(0, combatant.stat("actions")))
        ac = f"AC {hitting.armor_class(combatant).value}"
        return super().summarize(combatant)._replace(points=points, initiative=ac)

    def start_round(self, fight: ArcanisFight, table: Table) -> None:
        """Begin and end evasive actions, and end the defences of givers who take no turns."""
        for combatant in fight.combatants:
            combatant.statuses.pop(hitting.EVASIVE, None)
            if combatant.evades_in == fight.round and (hull := combatant.stats.character.its_hull):
                combatant.statuses[hitting.EVASIVE] = hull.evasive
        givers = {giver for combatant in fight.combatants for giver in combatant.givers.values()}
        defences.end_those_from(
            fight, givers - {combatant.id for combatant in self.standing(fight)}
        )

    def start_turn(self, fight: ArcanisFight, table: Table, combatant: Fighter) -> None:
        defences.count_down(combatant)
        defences.end_those_from(fight, {combatant.id})
        combatant.this_round = {}

    def list_actions(self, fight: ArcanisFight, actor: Fighter) -> Iterable[Action[Fighter]]:
        yield from attacks.attack_actions(fight, actor)
        if hull := actor.stats.character.its_hull:
            yield from ships.ship_actions(fight, actor, hull)
        else:
            yield from actions.character_actions(fight, actor)

    def repertoire(self, fight: ArcanisFight, who: Fighter) -> list[str]:
        return [each.name for each in self.actions(fight, who) if each.id != actions.BANDAGE]

    def command_for_line(self, combatant: Fighter, line: str) -> Command | None:
        return lines.command_for(combatant, line)

    def own_lines(self, combatant: Fighter) -> Iterable[str]:
        return "attack", "defend"

    def status_line(self, combatant: Fighter) -> str:
        """Give the AC, which an attacker wants to know, in the place of the actions."""
        life, ac = self.pools(combatant)["hp"], hitting.armor_class(combatant).value
        counters = (f"{name} {count}" for name, count in combatant.counters.items())
        parts = [f"HP {life.text}", f"AC {ac}", combatant.state, *self.tags(combatant), *counters]
        return f"{combatant.name}: {' · '.join(filter(None, parts))}"

    def attributes(self, combatant: Fighter) -> dict[str, tuple[str, int]]:
        present = {"ac": hitting.armor_class(combatant).value, "actions": combatant.stat("actions")}
        return super().attributes(combatant) | {k: (rules.LABELS[k], n) for k, n in present.items()}

    def react_to_edit(self, table: Table, combatant: Fighter) -> None:
        hitting.begin_phases(table, combatant)

    def target_objection(
        self, fight: ArcanisFight, actor: Fighter, action: str, aim: Aim, target: Fighter
    ) -> str:
        if action in (actions.HEAL, actions.BANDAGE) and target.stats.sheet.is_ship:
            return "A ship is repaired by its crew."
        if action == actions.HEAL and target is actor and not fight.is_solo:
            return "A healer heals someone else."
        is_guarded = action in (hitting.SHIELD, hitting.BLOCK) and action in target.statuses
        return f"{target.name} has that defence, and it does not add up." if is_guarded else ""

    def preview(self, fight: ArcanisFight, plan: Plan[Fighter]) -> dict[str, str]:
        attack = next((a for a in attacks.attacks_of(plan.actor) if a.id == plan.action), None)
        if not attack:
            return {}
        damage = attacks.planned_damage(plan, attack)
        column = {"Actions": str(attack.line.cost * (1 + plan.boost))}
        column["Damage"] = str(sum(amount for amount, _ in damage))
        for target in plan.targets:
            odds = hitting.odds(target, damage, hitting.is_lethal(fight))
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
        known = attacks.attacks_of(actor := self.make_combatant(attacker))
        names = {attack.name: attack for attack in known}
        plain = known[0] if known else attacks.Attack(attacks.ATTACK, "Attack", PLAIN_ATTACK, 0)
        attack = look_up(chosen.get("attack", "attack"), {"attack": plain} | names, "attack")
        defender = self.make_combatant(target.model_copy(update={"options": options}))
        joined = whole_choice(chosen, "actions", range(1, 100))
        damage = attacks.damage_of(actor, attack, joined, chosen.get("type", rules.WEAPON))
        return hitting.odds(defender, damage, options.lethal)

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
        """List what this sort of combatant can have, besides what it has."""
        of_ships, is_ship = (hitting.EVASIVE, hitting.SHROUD), combatant.stats.sheet.is_ship
        listed = super().toggles(fight, combatant)
        return [toggle for toggle in listed if toggle.on or (toggle.id in of_ships) == is_ship]

    def toggle(self, fight: ArcanisFight, combatant: Fighter, id: str, on: bool) -> None:
        """A defence that is set with no number has the one of the rules."""
        super().toggle(fight, combatant, id, on)
        hull = combatant.stats.character.its_hull
        if hull and combatant.statuses.get(hitting.EVASIVE) == 0:
            combatant.statuses[hitting.EVASIVE] = hull.evasive
        for defence in defences.AMOUNTS:
            if defence not in combatant.statuses:
                defences.end(combatant, defence)
            elif not combatant.statuses[defence] or defence not in combatant.ends_in:
                giver = fight.get(combatant.givers.get(defence, ""))
                defences.give(combatant, defence, giver, combatant.statuses[defence])

    def gain(self, fight: ArcanisFight, table: Table, combatant: Fighter, gain: Gain) -> None:
        """A defence from a teammate in the fight ends as that teammate's next turn starts."""
        super().gain(fight, table, combatant, gain)
        id = self.toggle_named(fight, combatant, gain.name).id if gain.effect is None else ""
        if id in defences.SHARED:
            team = (each for each in fight.combatants if each.side == combatant.side)
            named = (c for c in team if c.id == gain.giver_id or fold(c.name) == fold(gain.giver))
            defences.give(combatant, id, next(named, None), gain.number)

    def conditions(self, fight: ArcanisFight, combatant: Fighter) -> list[ConditionLine]:
        held = super().conditions(fight, combatant)
        return [defences.described(fight, combatant, line) for line in held]


RULES = ArcanisCombat()
