"""Arcanist's rules of play, as the engine calls them."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import ConditionLine
from arpdesk.core.text import look_up, signed
from arpdesk.engine import circumstances
from arpdesk.engine.actions import Aim, Plan
from arpdesk.engine.odds import Odds, choices_of
from arpdesk.engine.rules import ASK_NEVER_ALWAYS, DICE, CombatantSummary, StandingAnswer, Toggle
from arpdesk.engine.sheet_commands import Gain
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build import state
from arpdesk.systems.arcanist.build.character import Arcanist, ArcanistOptions
from arpdesk.systems.arcanist.build.derive import derive
from arpdesk.systems.arcanist.play import (
    actions,
    checks,
    conditions,
    incoming,
    lines,
    numbers,
    stat_block,
    turns,
    version_1,
    wounding,
)
from arpdesk.systems.arcanist.play.fighter import POSITION, ArcanistFight, Fighter
from arpdesk.systems.arcanist.play.numbers import Shot
from arpdesk.toolkit.pool_combat import PoolCombatRules


class ArcanistCombat(PoolCombatRules[Fighter, ArcanistOptions, Arcanist]):
    """Connects the engine to Arcanist's rules of play, which are in the modules beside this one."""

    combatant = Fighter
    lasting = ("health", "energy")
    outlasting = (state.DYING,)
    recovery = turns.ArcanistRecovery
    standing_answers: ClassVar = {
        "dice": DICE,
        "defence": StandingAnswer("Defend", ASK_NEVER_ALWAYS | {"always": "As best it can"}),
    }
    quick_foe_fields: ClassVar = {"health": 20, "melee": 9, "dodge": 7}
    life_states = ("up", "unconscious", "dead")
    typed_hint = "−6, −6 melee, −6 direct, +5"
    line_hint = "-6 melee, dodge, check perception +2"
    boost_label = "Metres"
    has_full_conditions = logs_its_points = True
    reroll_advice = "That needs a protagonist point, straight after a failed roll."
    statuses = state.STATUSES
    pool_nicknames: ClassVar = {"hp": "health", "shield": "energy", "point": "protagonist"}
    position_parts = POSITION
    typed_circumstances = numbers.SHOT

    list_actions = staticmethod(actions.list_actions)
    command_for_line = staticmethod(lines.command_for)
    own_lines = staticmethod(lines.completions)
    tend_dying = staticmethod(checks.tend)
    react_to_edit = staticmethod(stat_block.begin_phases)

    # Combatants

    def make_combatant(self, character: Arcanist) -> Fighter:
        who = self.from_sheet(character, derive(character))
        who.wounds, who.sick, who.dead = list(character.wounds), character.sick, character.dead
        wounding.count_towards_death(who)
        return who

    def restore_stats(self, combatant: Fighter, fresh: Fighter) -> None:
        super().restore_stats(combatant, fresh)
        combatant.position = circumstances.changed(POSITION, {}, combatant.position)
        combatant.sick = fresh.sick if combatant.sick is None else combatant.sick
        combatant.derive_again()

    def write_back(self, fight: ArcanistFight, combatant: Fighter, character: Arcanist) -> None:
        super().write_back(fight, combatant, character)
        character.wounds, character.dead = list(combatant.wounds), combatant.dead
        character.sick = bool(combatant.sick)
        if combatant.maximum("protagonist"):
            character.protagonist_points = combatant.left["protagonist"]

    def old_ids(self, characters: Iterable[Arcanist]) -> dict[str, str]:
        return version_1.old_ids(characters)

    def from_old_answer(self, answer: list[Any]) -> list[list[Any]]:
        return version_1.from_old_answer(answer)

    def state(self, combatant: Fighter) -> str:
        return "" if combatant.is_up else "Dead" if combatant.dead else "Unconscious"

    def is_dead(self, combatant: Fighter) -> bool:
        return combatant.dead

    def is_dying(self, combatant: Fighter) -> bool:
        return state.DYING in combatant.statuses

    def summarize(self, combatant: Fighter) -> CombatantSummary:
        life, shield, points = self.pools(combatant).values()
        down, place = self.state(combatant), self.position_in_words(combatant.position)
        held = (line for line in conditions.held_by(combatant) if line.name != down)
        tags = [f"{line.name} {combatant.statuses.get(line.id) or ''}".strip() for line in held]
        tags += place.split(", ") if combatant.position else []
        pools = life, shield if shield.max else None, points if points.max else None
        return CombatantSummary(combatant.stats.sheet.summary, *pools, "", down, tags)

    def remaining(self, combatant: Fighter) -> tuple[int, int]:
        """An energy shield recharges, so what it has lost is no cost of a fight."""
        return combatant.left["health"], 0

    def position_in_words(self, position: Mapping[str, str]) -> str:
        cover = f"{position.get('cover')}{' flimsy' if 'flimsy' in position else ''} cover"
        words = {
            "distance": f"At {position.get('distance', '').replace('-', '−')} m",
            "cover": cover.capitalize(),
            "concealment": f"{position.get('concealment')} concealment".capitalize(),
        }
        return ", ".join(text for id, text in words.items() if id in position) or "In the open"

    # Turns

    def initiative(self, combatant: Fighter) -> tuple[int, ...]:
        return -combatant.stat("dexterity"), combatant.joined

    def repertoire(self, fight: ArcanistFight, who: Fighter) -> list[str]:
        powers = (power.name for power in stat_block.powers_of(who))
        return [*(attack.name for attack in who.attacks), *powers]

    def takes_turns(self, combatant: Fighter) -> bool:
        return combatant.is_up or self.is_dying(combatant)

    def start_turn(self, fight: ArcanistFight, table: Table, combatant: Fighter) -> None:
        turns.start(fight, table, combatant)

    def end_turn(self, fight: ArcanistFight, table: Table, combatant: Fighter) -> None:
        turns.end(fight, table, combatant)

    def renew_limits(self, combatant: Fighter) -> None:
        combatant.done, combatant.spent = {}, {}

    def end_fight(self, table: Table, combatant: Fighter) -> None:
        super().end_fight(table, combatant)
        combatant.held_by = ""
        combatant.derive_again()

    def rest(self, table: Table, combatant: Fighter, minutes: int | None) -> None:
        turns.rest(table, combatant, minutes)
        super().rest(table, combatant, minutes)
        self.end_fight(table, combatant)

    # Actions

    def target_objection(
        self, fight: ArcanistFight, actor: Fighter, action: str, aim: Aim, target: Fighter
    ) -> str:
        if action == "treat" and target is not actor and rules.MORTAL not in target.wounds:
            return f"{target.name} has no mortal injury."
        if not (attack := actions.attack_for(actor, action)):
            return ""
        if attack.skill == "melee" and (metres := actor.metres_to(target)) > attack.reach:
            return f"{target.name} is {metres} m away. Move first."
        if target.cover == "full" and not numbers.to_hit(
            actor, attack, Shot.between(actor, target)
        ):
            return f"{target.name} is in full cover."
        return ""

    def boost_objection(self, plan: Plan[Fighter], affordable: int) -> str:
        return f"{plan.actor.name}'s Speed is {affordable} m."

    def preview(self, fight: ArcanistFight, plan: Plan[Fighter]) -> dict[str, str]:
        actor, equal = plan.actor, fight.options.equal_succeeds
        if plan.action == "move":
            return {"Metres": str(plan.boost), "To attacks on it": signed(-plan.boost)}
        if plan.action == "flat":
            return dict([checks.flat_verdict(plan)])
        attempt, loss = checks.planned(plan), {}
        if attack := actions.attack_for(actor, plan.action):
            target = next(iter(plan.targets), None)
            shot = actions.shot_of(plan, target)
            if not (attempt := numbers.to_hit(actor, attack, shot)):
                return {"Needs": "a target that is not in full cover"}
            if target and attack.dice:
                odds = numbers.odds(actor, attack, target, shot, "", equal)
                loss = {"Average loss": odds.summary["Average loss"]}
        if not attempt:
            return {}
        why = f" = {attempt.number.explanation}" if attempt.number.sources[1:] else ""
        return {"Needs": attempt.in_words(equal) + why} | loss

    def odds(
        self,
        attacker: Arcanist,
        target: Arcanist,
        choices: Mapping[str, str],
        options: ArcanistOptions,
    ) -> Odds:
        chosen = choices_of(choices, "defense", *numbers.SHOT)
        actor, defender = self.make_combatant(attacker), self.make_combatant(target)
        attacks = {key: each for each in actor.attacks for key in (each.name, each.id)}
        attack = look_up(chosen.get("attack", actor.attacks[0].id), attacks, "attack")
        names = {name: name for name in rules.DEFENCE_PENALTIES}
        defence = look_up(chosen["defense"], names, "defense") if "defense" in chosen else ""
        if defence and defence not in numbers.defences(defender, attack):
            raise Refusal(f"{target.name} cannot {defence} {attack.name}.")
        defence = "" if defence == "dodge" and "area" in attack.marks else defence  # it is inside
        shot = Shot(defender.cover, moved=defender.moved).given(chosen)
        return numbers.odds(actor, attack, defender, shot, defence, options.equal_succeeds)

    # Changes by hand

    def hurt(
        self, fight: ArcanistFight, table: Table, target: Fighter, amount: int, words: str
    ) -> None:
        incoming.hurt(fight, table, target, amount, words)

    def set_life(self, fight: ArcanistFight, combatant: Fighter, life: str) -> None:
        """Someone whom the GM puts back up is also out of danger from a mortal injury."""
        ended = {"up": (rules.UNCONSCIOUS, rules.MORTAL), "unconscious": (rules.UNCONSCIOUS,)}
        combatant.wounds = [face for face in combatant.wounds if face not in ended.get(life, ())]
        combatant.dead = life == "dead"
        if life == "unconscious":
            wounding.suffer(fight, combatant, rules.UNCONSCIOUS)
        wounding.follow_wounds(fight, combatant)

    def toggles(self, fight: ArcanistFight, combatant: Fighter) -> list[Toggle]:
        return conditions.toggles(combatant)

    def toggle(self, fight: ArcanistFight, combatant: Fighter, id: str, on: bool) -> None:
        conditions.toggle(fight, combatant, id, on)

    def conditions(self, fight: ArcanistFight, combatant: Fighter) -> list[ConditionLine]:
        return conditions.held_by(combatant)

    def gain(self, fight: ArcanistFight, table: Table, combatant: Fighter, gain: Gain) -> None:
        if gain.is_secret:
            raise Refusal("This game has no secret conditions.")
        known = self.toggle_named(fight, combatant, gain.name).id if gain.effect is None else ""
        conditions.gain(fight, table, combatant, gain, known)


RULES = ArcanistCombat()
