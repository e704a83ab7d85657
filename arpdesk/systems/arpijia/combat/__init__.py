"""Arpijia's fights."""

from collections.abc import Mapping
from typing import ClassVar

from arpdesk.core.combat.rules import DICE, Combat, Glance, Habit, Move, Odds, Plan, Toggle
from arpdesk.core.combat.table import Table
from arpdesk.core.sheet import Pool
from arpdesk.core.text import number
from arpdesk.systems.arpijia import gear, rules
from arpdesk.systems.arpijia.character import ArpijiaOptions, Hero
from arpdesk.systems.arpijia.combat import moves, odds, overrule, turns
from arpdesk.systems.arpijia.combat.creature import Battle, Creature
from arpdesk.systems.arpijia.combat.kit import Kit
from arpdesk.systems.arpijia.recovery import Rest
from arpdesk.systems.arpijia.sheet import life_text

_ANSWERS = {"ask": "Ask", "never": "Never", "always": "Always"}


class ArpijiaCombat(Combat[Creature]):
    fighter = Creature
    recovery = Rest
    habits: ClassVar = {
        "dice": DICE,
        "evade": Habit("Evade", _ANSWERS),
        "block": Habit("Block", _ANSWERS),
    }
    openings: ClassVar = {"foes": "The foes are surprised", "party": "The party is surprised"}
    improvised: ClassVar = {"health": 50, "damage": 1, "evasion": 5}
    lives = ("up", "dying", "out", "dead")
    boost_label = "Stacking"
    typed_hint = "−35 blade head, +20"

    def enlist(self, character: Hero) -> Creature:
        return Creature.of(character)

    def kit(self, fighter: Creature, fresh: Creature) -> Kit:
        kit: Kit = fresh.kit.holding(fighter.in_hand)
        return kit

    def glance(self, fighter: Creature) -> Glance:
        body = fighter.body
        armor = Pool("Armor", sum(body.armor.values()), fighter.kit.full_armor)
        conditions = [held.condition.name for held in fighter.conditions]
        shielding = [f"Shielding {body.shielding}"] if body.shielding else []
        return Glance(
            fighter.kit.sheet.summary,
            Pool("Health", body.health, body.max_health),
            armor if armor.max else None,
            Pool("AP", fighter.ap, fighter.ap_limit),
            number(fighter.stat("evasion")),
            life_text(body.life, body.dying_points),
            ["Surprised"] * fighter.surprised + conditions + shielding,
            secrets=shielding,
        )

    def is_up(self, fighter: Creature) -> bool:
        return fighter.is_up

    def standing(self, fight: Battle, but: str = "") -> list[Creature]:
        return [f for f in fight.fighters if f.side != but and f.body.life == "up" and not f.fled]

    def is_dead(self, fighter: Creature) -> bool:
        return fighter.body.life == "dead"

    def left(self, fighter: Creature) -> tuple[int, int]:
        return fighter.body.health, sum(fighter.body.armor.values())

    def write_back(self, fighter: Creature, character: Hero) -> None:
        """Losses go back, not totals, and each to its own piece: the sheet may have changed."""
        body, sheet, fought_in = fighter.body, fighter.kit.sheet, gear.worn(fighter.kit.hero)
        character.health_lost = body.max_health - body.health
        character.life, character.dying_points = body.life, body.dying_points
        character.ap = fighter.ap
        character.willpower_spent = max(0, sheet.pools["willpower"].max - fighter.willpower)
        owned = {each.id: each for each in character.gear}
        for slot, left in body.armor.items():
            if piece := owned.get(fought_in[slot][0].id):
                piece.wear, piece.broken = sheet.pools[slot].max - left, not left
        for id, used in fighter.consumed.items():
            if id in owned:
                gear.set_count(character, id, owned[id].count - used)

    def initiative(self, fighter: Creature) -> tuple[int, ...]:
        """Highest Evasion first; in a tie player characters, then whoever joined first."""
        return -fighter.stat("evasion"), not fighter.is_pc, fighter.joined

    def open(self, fight: Battle, opening: str) -> bool:
        for creature in fight.fighters:
            creature.surprised |= creature.side == opening
        return any(creature.surprised for creature in fight.fighters)

    takes_turns = staticmethod(turns.takes_turns)
    start_round = staticmethod(turns.start_round)
    start_turn = staticmethod(turns.start_turn)
    end_turn = staticmethod(turns.end_turn)
    use = staticmethod(moves.use)

    def moves(self, fight: Battle, fighter: Creature) -> list[Move]:
        return moves.moves_of(fight, fighter)

    def instants(self, fight: Battle, fighter: Creature) -> list[Move]:
        return moves.instants_of(fight, fighter) if fighter.kit.instants else []

    def prospects(self, fight: Battle, plan: Plan[Creature]) -> dict[str, str]:
        actor, extra_ap = plan.actor, plan.boost
        if plan.move == moves.MOVE:
            feet = rules.stack_feet(actor.stat("movement"), extra_ap)
            return {"Extra AP": str(extra_ap), "Distance": f"{feet} ft"}
        if not (attack := actor.kit.techniques.get(plan.move)) or not attack.is_attack:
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

    def pools(self, fighter: Creature) -> dict[str, Pool]:
        return overrule.pools(fighter)

    def set_pool(self, fight: Battle, fighter: Creature, pool: str, value: int) -> None:
        overrule.set_pool(fight, fighter, pool, value)

    def set_life(self, fight: Battle, fighter: Creature, life: str) -> None:
        overrule.set_life(fighter, life)

    def toggles(self, fight: Battle, fighter: Creature) -> list[Toggle]:
        return overrule.toggles(fight, fighter)

    def toggle(self, fight: Battle, fighter: Creature, id: str, on: bool) -> None:
        overrule.toggle(fight, fighter, id, on)


COMBAT = ArpijiaCombat()
