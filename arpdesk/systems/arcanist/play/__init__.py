"""Arcanist's fights."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from arpdesk.core.errors import Refusal
from arpdesk.core.text import look_up, signed
from arpdesk.engine.rules import DICE, Odds, Plan, StandingAnswer, Toggle, choices_of
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import Arcanist, ArcanistOptions
from arpdesk.systems.arcanist.build.derive import derive, weapons_of
from arpdesk.systems.arcanist.content import READY, EnergyShield
from arpdesk.systems.arcanist.play import actions, attack, numbers
from arpdesk.systems.arcanist.play.attack import Battle
from arpdesk.systems.arcanist.play.numbers import Agent, Shot
from arpdesk.toolkit.pool_combat import Deed, PoolCombatRules

LASTING = {w.name: n for n, w in rules.WOUNDS.items() if n not in rules.PASSING}


class ArcanistCombat(PoolCombatRules[Agent]):
    combatant = Agent
    lasting = ("health",)
    habits: ClassVar = {
        "dice": DICE,
        "defence": StandingAnswer(
            "Defend", {"ask": "Ask", "never": "Never", "always": "As best it can"}
        ),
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

    def make_combatant(self, character: Arcanist) -> Agent:
        agent = self.contender(character, derive(character))
        agent.dead = character.dead
        attack.set_wounds(agent, list(character.wounds))
        return agent

    def stats(self, combatant: Agent, fresh: Agent) -> Any:
        if combatant.wounds != fresh.wounds:
            attack.set_wounds(fresh := fresh.copy(), combatant.wounds)
        return fresh.stats

    def state(self, combatant: Agent) -> str:
        return "" if attack.is_up(combatant) else "Dead" if combatant.dead else "Unconscious"

    def is_dead(self, combatant: Agent) -> bool:
        return combatant.dead

    def takes_turns(self, combatant: Agent) -> bool:
        return attack.is_up(combatant) or (
            attack.DYING in combatant.statuses and not combatant.dead
        )

    def tags(self, combatant: Agent) -> list[str]:
        penalty = sum(each.amount for each in combatant.penalties)
        wounds = [
            rules.WOUNDS[wound].name for wound in combatant.wounds if wound != rules.UNCONSCIOUS
        ]
        return [*[f"Attacks {signed(penalty)}"] * bool(penalty), *super().tags(combatant), *wounds]

    def write_back(self, combatant: Agent, character: Arcanist) -> None:
        super().write_back(combatant, character)
        character.wounds, character.dead = list(combatant.wounds), combatant.dead
        if combatant.most("protagonist"):
            character.protagonist_points = combatant.left["protagonist"]

    def initiative(self, combatant: Agent) -> tuple[int, ...]:
        return -combatant.stat("dexterity"), combatant.joined

    def start_turn(self, fight: Battle, table: Table, combatant: Agent) -> None:
        combatant.moved, combatant.reacted = 0, ()
        ending = attack.UNHARMED, actions.WATCHING
        combatant.statuses = {
            s: n for s, n in combatant.statuses.items() if not s.startswith(ending)
        }
        shields = combatant.stats.character.things(EnergyShield, READY)
        combatant.change(table, "energy", max((shield.recharge for shield in shields), default=0))
        if combatant.statuses.pop(attack.STUNNED, None) is not None:
            combatant.done |= {"move": 1, "action": 1}
            table.note(lambda: "Stunned, and loses the turn")
        if combatant.statuses.pop(attack.KNOCKED_DOWN, None) is not None:
            combatant.done["move"] = 1
            table.note(lambda: "Knocked down, and loses the move")

    def end_turn(self, fight: Battle, table: Table, combatant: Agent) -> None:
        super().end_turn(fight, table, combatant)
        combatant.penalties = [p._replace(fresh=False) for p in combatant.penalties if p.fresh]
        combatant.statuses.pop(actions.ATTACK_SPENT, None)
        if attack.DYING in combatant.statuses:
            combatant.statuses[attack.DYING] -= 1
            if combatant.statuses[attack.DYING] <= 0:
                combatant.dead = True
                del combatant.statuses[attack.DYING]
                table.note(lambda: f"{combatant.name} dies of the mortal injury", combatant)

    def deeds(self, fight: Battle, actor: Agent) -> Iterable[Deed]:
        return actions.deeds(fight, actor)

    def prospects(self, fight: Battle, plan: Plan[Agent]) -> dict[str, str]:
        if plan.move == "move":
            return {"Metres": str(plan.boost), "To attacks on it": signed(-plan.boost)}
        weapon = next(
            (w for w in weapons_of(plan.actor.stats.character) if w.id == plan.move), None
        )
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
        weapon, defender = self.named(chosen, weapons_of(attacker)), self.make_combatant(target)
        names = {name: name for name in rules.DEFENCE_PENALTIES}
        defence = look_up(chosen["defense"], names, "defense") if "defense" in chosen else ""
        if defence and defence not in numbers.defences(defender, weapon):
            raise Refusal(f"{target.name} cannot {defence} {weapon.name}.")
        defence = "" if defence == "dodge" and weapon.area else defence  # it is still inside
        shot = Shot.of(chosen, defender)
        return numbers.odds(
            self.make_combatant(attacker), weapon, defender, shot, defence, options.equal_succeeds
        )

    def hurt(self, fight: Battle, table: Table, target: Agent, amount: int, words: str) -> None:
        kinds = {kind: kind for kind in ("ranged", "melee", "direct")}
        if (kind := look_up(words or "ranged", kinds, "kind of damage")) == "direct":
            attack.wound(fight, table, target, amount)
        else:
            attack.land(fight, table, target, amount, melee=kind == "melee")

    def set_life(self, fight: Battle, combatant: Agent, life: str) -> None:
        combatant.dead = life == "dead"
        self.toggle(fight, combatant, "Unconscious", life == "unconscious")

    def toggles(self, fight: Battle, combatant: Agent) -> list[Toggle]:
        wounds = [
            Toggle(name, name, rules.WOUNDS[n].text, n in combatant.wounds)
            for name, n in LASTING.items()
        ]
        return super().toggles(fight, combatant) + wounds

    def toggle(self, fight: Battle, combatant: Agent, id: str, on: bool) -> None:
        if not (wound := LASTING.get(id)):
            super().toggle(fight, combatant, id, on)
        elif on != (wound in (wounds := list(combatant.wounds))):
            (wounds.append if on else wounds.remove)(wound)
            attack.set_wounds(combatant, wounds)


RULES = ArcanistCombat()
