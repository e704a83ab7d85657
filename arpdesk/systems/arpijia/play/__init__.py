"""Arpijia's fights."""

from collections.abc import Mapping
from typing import ClassVar

from arpdesk.core.sheet import Pool
from arpdesk.core.text import number
from arpdesk.engine.rules import (
    DICE,
    CombatantSummary,
    CombatRules,
    Move,
    Odds,
    Plan,
    StandingAnswer,
    Toggle,
)
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import ArpijiaOptions, Hero
from arpdesk.systems.arpijia.build.sheet import life_text
from arpdesk.systems.arpijia.play import moves, odds, overrule, turns
from arpdesk.systems.arpijia.play.creature import Battle, Creature
from arpdesk.systems.arpijia.play.recovery import Rest
from arpdesk.systems.arpijia.play.stats import CombatStats

_ANSWERS = {"ask": "Ask", "never": "Never", "always": "Always"}


class ArpijiaCombat(CombatRules[Creature]):
    combatant = Creature
    recovery = Rest
    habits: ClassVar = {
        "dice": DICE,
        "evade": StandingAnswer("Evade", _ANSWERS),
        "block": StandingAnswer("Block", _ANSWERS),
    }
    openings: ClassVar = {"foes": "The foes are surprised", "party": "The party is surprised"}
    improvised: ClassVar = {"health": 50, "damage": 1, "evasion": 5}
    lives = ("up", "dying", "out", "dead")
    boost_label = "Stacking"
    typed_hint = "−35 blade head, +20"

    def make_combatant(self, character: Hero) -> Creature:
        return Creature.of(character)

    def stats(self, combatant: Creature, fresh: Creature) -> CombatStats:
        stats: CombatStats = fresh.stats.holding(combatant.in_hand)
        return stats

    def glance(self, combatant: Creature) -> CombatantSummary:
        body = combatant.body
        armor = Pool("Armor", sum(body.armor.values()), combatant.stats.full_armor)
        conditions = [held.condition.name for held in combatant.conditions]
        shielding = [f"Shielding {body.shielding}"] if body.shielding else []
        return CombatantSummary(
            combatant.stats.sheet.summary,
            Pool("Health", body.health, body.max_health),
            armor if armor.max else None,
            Pool("AP", combatant.ap, combatant.ap_limit),
            number(combatant.stat("evasion")),
            life_text(body.life, body.dying_points),
            ["Surprised"] * combatant.surprised + conditions + shielding,
            secrets=shielding,
        )

    def is_up(self, combatant: Creature) -> bool:
        return combatant.is_up

    def standing(self, fight: Battle, but: str = "") -> list[Creature]:
        return [f for f in fight.combatants if f.side != but and f.body.life == "up" and not f.fled]

    def is_dead(self, combatant: Creature) -> bool:
        return combatant.body.life == "dead"

    def left(self, combatant: Creature) -> tuple[int, int]:
        return combatant.body.health, sum(combatant.body.armor.values())

    def write_back(self, combatant: Creature, character: Hero) -> None:
        """Losses go back, not totals, and each to its own piece: the sheet may have changed."""
        body, sheet, fought_in = (
            combatant.body,
            combatant.stats.sheet,
            gear.worn(combatant.stats.hero),
        )
        character.health_lost = body.max_health - body.health
        character.life, character.dying_points = body.life, body.dying_points
        character.ap = combatant.ap
        character.willpower_spent = max(0, sheet.pools["willpower"].max - combatant.willpower)
        owned = {each.id: each for each in character.gear}
        for slot, left in body.armor.items():
            if piece := owned.get(fought_in[slot][0].id):
                piece.wear, piece.broken = sheet.pools[slot].max - left, not left
        for id, used in combatant.consumed.items():
            if id in owned:
                gear.set_count(character, id, owned[id].count - used)

    def initiative(self, combatant: Creature) -> tuple[int, ...]:
        """Highest Evasion first; in a tie player characters, then whoever joined first."""
        return -combatant.stat("evasion"), not combatant.is_pc, combatant.joined

    def open(self, fight: Battle, opening: str) -> bool:
        for creature in fight.combatants:
            creature.surprised |= creature.side == opening
        return any(creature.surprised for creature in fight.combatants)

    takes_turns = staticmethod(turns.takes_turns)
    start_round = staticmethod(turns.start_round)
    start_turn = staticmethod(turns.start_turn)
    end_turn = staticmethod(turns.end_turn)
    use = staticmethod(moves.use)

    def moves(self, fight: Battle, combatant: Creature) -> list[Move]:
        return moves.moves_of(fight, combatant)

    def instants(self, fight: Battle, combatant: Creature) -> list[Move]:
        return moves.instants_of(fight, combatant) if combatant.stats.instants else []

    def prospects(self, fight: Battle, plan: Plan[Creature]) -> dict[str, str]:
        actor, extra_ap = plan.actor, plan.boost
        if plan.move == moves.MOVE:
            feet = rules.stack_feet(actor.stat("movement"), extra_ap)
            return {"Extra AP": str(extra_ap), "Distance": f"{feet} ft"}
        if not (attack := actor.stats.techniques.get(plan.move)) or not attack.is_attack:
            return {}
        if not plan.targets:
            return {"Extra AP": str(extra_ap)}
        return odds.prospects(fight.options, actor, attack, plan.targets[0], extra_ap)

    def odds(
        self, attacker: Hero, target: Hero, choices: Mapping[str, str], options: ArpijiaOptions
    ) -> Odds:
        return odds.between(attacker, target, choices, options)

    def typed(self, fight: Battle, table: Table, target: Creature, text: str) -> None:
        overrule.typed(fight, table, target, text)

    def pools(self, combatant: Creature) -> dict[str, Pool]:
        return overrule.pools(combatant)

    def set_pool(self, fight: Battle, combatant: Creature, pool: str, value: int) -> None:
        overrule.set_pool(fight, combatant, pool, value)

    def set_life(self, fight: Battle, combatant: Creature, life: str) -> None:
        overrule.set_life(combatant, life)

    def toggles(self, fight: Battle, combatant: Creature) -> list[Toggle]:
        return overrule.toggles(fight, combatant)

    def toggle(self, fight: Battle, combatant: Creature, id: str, on: bool) -> None:
        overrule.toggle(fight, combatant, id, on)


RULES = ArpijiaCombat()
