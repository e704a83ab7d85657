"""Arcanist's fights."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from arpdesk.core.combat.rules import DICE, Habit, Odds, Plan, Toggle, choices_of
from arpdesk.core.combat.skirmish import Deed, Skirmish
from arpdesk.core.combat.table import Table
from arpdesk.core.errors import Refusal
from arpdesk.core.text import look_up, signed
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.character import Arcanist, ArcanistOptions
from arpdesk.systems.arcanist.combat import attack, deeds, numbers
from arpdesk.systems.arcanist.combat.attack import Battle
from arpdesk.systems.arcanist.combat.numbers import Agent, Shot
from arpdesk.systems.arcanist.content import READY, EnergyShield
from arpdesk.systems.arcanist.derive import derive, weapons_of

LASTING = {w.name: n for n, w in rules.WOUNDS.items() if n not in rules.PASSING}


class ArcanistCombat(Skirmish[Agent]):
    fighter = Agent
    lasting = ("health",)
    habits: ClassVar = {
        "dice": DICE,
        "defence": Habit("Defend", {"ask": "Ask", "never": "Never", "always": "As best it can"}),
    }
    improvised: ClassVar = {"health": 20, "melee": 9, "dodge": 7}
    lives = ("up", "unconscious", "dead")
    typed_hint = "−6, −6 melee, −6 direct, +5"
    boost_label = "Metres"
    statuses: ClassVar = {
        attack.UNAWARE: "Declares no defence.",
        attack.STAGGERED: "A block costs −3.",
        numbers.FULL_COVER: "Cannot be shot directly, or attack.",
        attack.STUNNED: "Loses the next turn.",
        attack.KNOCKED_DOWN: "Loses the next move.",
    }

    def enlist(self, character: Arcanist) -> Agent:
        agent = self.contender(character, derive(character))
        agent.dead = character.dead
        attack.set_wounds(agent, list(character.wounds))
        return agent

    def kit(self, fighter: Agent, fresh: Agent) -> Any:
        if fighter.wounds != fresh.wounds:
            attack.set_wounds(fresh := fresh.copy(), fighter.wounds)
        return fresh.kit

    def state(self, fighter: Agent) -> str:
        return "" if attack.is_up(fighter) else "Dead" if fighter.dead else "Unconscious"

    def is_dead(self, fighter: Agent) -> bool:
        return fighter.dead

    def takes_turns(self, fighter: Agent) -> bool:
        return attack.is_up(fighter) or (attack.DYING in fighter.statuses and not fighter.dead)

    def tags(self, fighter: Agent) -> list[str]:
        penalty = sum(each.amount for each in fighter.penalties)
        wounds = [
            rules.WOUNDS[wound].name for wound in fighter.wounds if wound != rules.UNCONSCIOUS
        ]
        return [*[f"Attacks {signed(penalty)}"] * bool(penalty), *super().tags(fighter), *wounds]

    def write_back(self, fighter: Agent, character: Arcanist) -> None:
        super().write_back(fighter, character)
        character.wounds, character.dead = list(fighter.wounds), fighter.dead
        if fighter.most("protagonist"):
            character.protagonist_points = fighter.left["protagonist"]

    def initiative(self, fighter: Agent) -> tuple[int, ...]:
        return -fighter.stat("dexterity"), fighter.joined

    def start_turn(self, fight: Battle, table: Table, fighter: Agent) -> None:
        fighter.moved, fighter.reacted = 0, ()
        ending = attack.UNHARMED, deeds.WATCHING
        fighter.statuses = {s: n for s, n in fighter.statuses.items() if not s.startswith(ending)}
        shields = fighter.kit.character.things(EnergyShield, READY)
        fighter.change(table, "energy", max((shield.recharge for shield in shields), default=0))
        if fighter.statuses.pop(attack.STUNNED, None) is not None:
            fighter.done |= {"move": 1, "action": 1}
            table.note(lambda: "Stunned, and loses the turn")
        if fighter.statuses.pop(attack.KNOCKED_DOWN, None) is not None:
            fighter.done["move"] = 1
            table.note(lambda: "Knocked down, and loses the move")

    def end_turn(self, fight: Battle, table: Table, fighter: Agent) -> None:
        super().end_turn(fight, table, fighter)
        fighter.penalties = [p._replace(fresh=False) for p in fighter.penalties if p.fresh]
        fighter.statuses.pop(deeds.ATTACK_SPENT, None)
        if attack.DYING in fighter.statuses:
            fighter.statuses[attack.DYING] -= 1
            if fighter.statuses[attack.DYING] <= 0:
                fighter.dead = True
                del fighter.statuses[attack.DYING]
                table.note(lambda: f"{fighter.name} dies of the mortal injury", fighter)

    def deeds(self, fight: Battle, actor: Agent) -> Iterable[Deed]:
        return deeds.deeds(fight, actor)

    def prospects(self, fight: Battle, plan: Plan[Agent]) -> dict[str, str]:
        if plan.move == "move":
            return {"Metres": str(plan.boost), "To attacks on it": signed(-plan.boost)}
        weapon = next((w for w in weapons_of(plan.actor.kit.character) if w.id == plan.move), None)
        if not weapon or not plan.targets:
            return {}
        shot = Shot.of(plan.how, plan.targets[0])
        return numbers.odds(
            plan.actor, weapon, plan.targets[0], shot, "", fight.options.equal_succeeds
        ).summary

    def odds(
        self,
        attacker: Arcanist,
        target: Arcanist,
        choices: Mapping[str, str],
        options: ArcanistOptions,
    ) -> Odds:
        chosen = choices_of(choices, "defense", "cover", "concealment", "distance", "moved")
        weapon, defender = self.named(chosen, weapons_of(attacker)), self.enlist(target)
        names = {name: name for name in rules.DEFENCE_PENALTIES}
        defence = look_up(chosen["defense"], names, "defense") if "defense" in chosen else ""
        if defence and defence not in numbers.defences(defender, weapon):
            raise Refusal(f"{target.name} cannot {defence} {weapon.name}.")
        defence = "" if defence == "dodge" and weapon.area else defence  # it is still inside
        shot = Shot.of(chosen, defender)
        return numbers.odds(
            self.enlist(attacker), weapon, defender, shot, defence, options.equal_succeeds
        )

    def hurt(self, fight: Battle, table: Table, target: Agent, amount: int, words: str) -> None:
        kinds = {kind: kind for kind in ("ranged", "melee", "direct")}
        if (kind := look_up(words or "ranged", kinds, "kind of damage")) == "direct":
            attack.wound(fight, table, target, amount)
        else:
            attack.land(fight, table, target, amount, melee=kind == "melee")

    def set_life(self, fight: Battle, fighter: Agent, life: str) -> None:
        fighter.dead = life == "dead"
        self.toggle(fight, fighter, "Unconscious", life == "unconscious")

    def toggles(self, fight: Battle, fighter: Agent) -> list[Toggle]:
        wounds = [
            Toggle(name, name, rules.WOUNDS[n].text, n in fighter.wounds)
            for name, n in LASTING.items()
        ]
        return super().toggles(fight, fighter) + wounds

    def toggle(self, fight: Battle, fighter: Agent, id: str, on: bool) -> None:
        if not (wound := LASTING.get(id)):
            super().toggle(fight, fighter, id, on)
        elif on != (wound in (wounds := list(fighter.wounds))):
            (wounds.append if on else wounds.remove)(wound)
            attack.set_wounds(fighter, wounds)


COMBAT = ArcanistCombat()
