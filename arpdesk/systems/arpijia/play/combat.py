"""Arpijia's fights."""

from collections.abc import Iterable
from typing import ClassVar

from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Pool
from arpdesk.core.text import number
from arpdesk.engine.actions import Action, Aim, Plan
from arpdesk.engine.commands import Command
from arpdesk.engine.rules import (
    ASK_NEVER_ALWAYS,
    DICE,
    CombatantSummary,
    CombatRules,
    StandingAnswer,
)
from arpdesk.engine.sheet_commands import Gain, RollDice
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import ArpijiaOptions, Hero
from arpdesk.systems.arpijia.build.sheet import life_text
from arpdesk.systems.arpijia.play import (
    abilities,
    editing,
    gaining,
    incoming,
    phases,
    rolls,
    stand_ins,
    turns,
)
from arpdesk.systems.arpijia.play.actions import MOVE, other_actions, technique_action
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.odds import between, preview
from arpdesk.systems.arpijia.play.recovery import BankAp, RestAndRepair, rest
from arpdesk.systems.arpijia.play.write_back import write_back


class ArpijiaCombat(CombatRules[Creature, ArpijiaOptions, Hero]):
    """Connects the engine to Arpijia's rules of play, which are in the modules beside this one."""

    combatant = Creature
    recovery = RestAndRepair
    standing_answers: ClassVar = {
        "dice": DICE,
        "evade": StandingAnswer("Evade", ASK_NEVER_ALWAYS),
        "block": StandingAnswer("Block", ASK_NEVER_ALWAYS),
    }
    openings: ClassVar = {"foes": "The foes are surprised", "party": "The party is surprised"}
    quick_foe_fields: ClassVar = {"health": 50, "damage": 1, "evasion": 5}
    life_states = ("up", "dying", "out", "dead")
    has_full_conditions = has_secret_conditions = settles_the_order = True
    boost_label = "Stacking"
    line_hint = "-30 blade, +20, use Rage, roll d20"
    reroll_advice = "That needs Willpower, straight after the roll."
    typed_hint = "−35 blade head, +20"
    hit_locations = rules.SLOTS
    pool_nicknames: ClassVar = {"hp": "health", "wp": "willpower", "will": "willpower"}
    use_words: ClassVar = {
        "unhurt": ("target", "unhurt"),
        "injured": ("target", "injured"),
        "half health": ("target", "half_health"),
        "critical": ("outcome", "critical"),
        "dropped": ("outcome", "dropped"),
        "on ally": ("on", "ally"),
        "on me": ("on", "self"),
    }

    takes_turns = staticmethod(turns.takes_turns)
    start_round = staticmethod(turns.start_round)
    start_turn = staticmethod(turns.start_turn)
    end_turn = staticmethod(turns.end_turn)
    react_to_edit = staticmethod(phases.begin_due)
    end_fight = staticmethod(turns.end_fight)
    renew_limits = staticmethod(turns.renew_limits)
    write_back = staticmethod(write_back)
    own_dice = staticmethod(rolls.own_dice)
    odds = staticmethod(between)
    rest = staticmethod(rest)
    apply_typed = staticmethod(editing.apply_typed)
    pools = staticmethod(editing.pools)
    set_pool = staticmethod(editing.set_pool)
    set_life = staticmethod(editing.set_life)
    conditions = staticmethod(editing.condition_lines)
    toggles = staticmethod(editing.toggles)
    toggle = staticmethod(editing.toggle)

    def make_combatant(self, character: Hero) -> Creature:
        return Creature.of(character)

    def restore_stats(self, combatant: Creature, fresh: Creature) -> None:
        combatant.set_stats(fresh.stats.in_phase(combatant.phase).holding(combatant.in_hand))

    def old_ids(self, characters: Iterable[Hero]) -> dict[str, str]:
        rolls = "attack roll", "Evasion Roll", "AP roll", "Dying roll", "location", "block", "duel"
        texts = *rolls, *(f"{roll} reroll" for roll in rolls), "stray location", "lowest die"
        return {text: text.lower().replace(" ", "_") for text in texts}

    def summarize(self, combatant: Creature) -> CombatantSummary:
        body = combatant.body
        armor = Pool("Armor", sum(body.armor.values()), combatant.stats.full_armor)
        conditions = [each.condition.name for each in combatant.conditions if not each.is_secret]
        conditions += [f"Phase {combatant.phase + 1}"] if combatant.phase else []
        shielding = [f"Shielding {body.shielding}"] if body.shielding else []
        return CombatantSummary(
            combatant.stats.sheet.summary,
            Pool("Health", body.health, body.max_health),
            armor if armor.max else None,
            Pool("AP", combatant.ap, combatant.ap_limit),
            number(combatant.stat("evasion")),
            life_text(body.life, body.dying_points),
            ["Surprised", *conditions] if combatant.surprised else conditions,
            secrets=shielding,
            secret_conditions=combatant.secrets_about([combatant.id]),
        )

    def is_up(self, combatant: Creature) -> bool:
        return combatant.body.life == "up"

    def standing(self, fight: ArpijiaFight, but: str = "") -> list[Creature]:
        standing = []
        for each in fight.combatants:  # a forecast asks often, and a comprehension is slower
            if each.side != but and each.body.life == "up" and not each.fled:
                standing.append(each)
        return standing

    def is_dead(self, combatant: Creature) -> bool:
        return combatant.body.life == "dead"

    def is_dying(self, combatant: Creature) -> bool:
        return combatant.body.life == "dying"

    def remaining(self, combatant: Creature) -> tuple[int, int]:
        return combatant.body.health, sum(combatant.body.armor.values())

    def initiative(self, combatant: Creature) -> tuple[int, ...]:
        """The highest Evasion goes first, then player characters, then whoever joined first."""
        return -combatant.stat("evasion"), not combatant.is_pc, combatant.joined

    def start_fight(self, fight: ArpijiaFight) -> bool:
        for creature in fight.combatants:
            creature.surprised |= creature.side == fight.opening
        return any(creature.surprised for creature in fight.combatants)

    def actions(self, fight: ArpijiaFight, actor: Creature) -> list[Action[Creature]]:
        techniques = (technique_action(fight, actor, t) for t in actor.stats.techniques.values())
        return [*techniques, *other_actions(fight, actor)]

    def repertoire(self, fight: ArpijiaFight, who: Creature) -> list[str]:
        techniques = (technique.ability.name for technique in who.stats.techniques.values())
        return [*techniques, *(item.name for item, _ in who.stats.items.values())]

    def instants(self, fight: ArpijiaFight, actor: Creature) -> list[Action[Creature]]:
        usable = (t for t in actor.stats.instants if abilities.is_possible(fight, actor, t))
        return [technique_action(fight, actor, technique) for technique in usable]

    def target_objection(
        self, fight: ArpijiaFight, actor: Creature, action: str, aim: Aim, target: Creature
    ) -> str:
        return abilities.target_objection(aim, target)

    def must_attack(self, actor: Creature) -> list[str]:
        if not actor.current.is_taunted:
            return []
        return [active.giver for active in actor.conditions if active.condition.is_a_taunt]

    def perform(self, table: Table, plan: Plan[Creature], action: Action[Creature]) -> None:
        if plan.from_sheet and all(target is plan.actor for target in plan.targets):
            plan = plan._replace(targets=stand_ins.targets_of(table, plan, action))
        action.perform(table, plan)

    def command_for_line(self, creature: Creature, line: str) -> Command | None:
        match line.lower().split():
            case ["bank"] | ["bank", "6" | "30" | "ap"]:
                return BankAp(creature.id, 30 if line.endswith("30") else 6)
            case ["bank", *_]:
                raise Refusal("AP is banked for 6 or 30 seconds. Type “bank 6” or “bank 30”.")
            case ["roll", name] if name in self.attributes(creature):
                return RollDice(creature.id, f"d20+{name.replace('-', '_')}")
        return incoming.parse(creature, line)

    def attributes(self, creature: Creature) -> dict[str, tuple[str, int]]:
        attributes = creature.stats.sheet.attributes
        return {id: (value.label, creature.attribute(id)) for id, value in attributes.items()}

    def gain(self, fight: ArpijiaFight, table: Table, creature: Creature, gain: Gain) -> None:
        id = self.toggle_named(fight, creature, gain.name).id if gain.effect is None else ""
        gaining.gain(fight, table, creature, gain, id)

    def boost_objection(self, plan: Plan[Creature], affordable: int) -> str:
        return abilities.too_dear(plan.actor, plan.actor.ap - affordable + plan.boost)

    def preview(self, fight: ArpijiaFight, plan: Plan[Creature]) -> dict[str, str]:
        actor, extra_ap = plan.actor, plan.boost
        if plan.action == MOVE:
            feet = rules.stack_feet(actor.stat("movement"), extra_ap)
            return {"Extra AP": str(extra_ap), "Distance": f"{feet} ft"}
        if not (attack := actor.stats.techniques.get(plan.action)) or not attack.is_attack:
            return {}
        if not plan.targets:
            return {"Extra AP": str(extra_ap)}
        return preview(fight.options, actor, attack, plan.targets[0], extra_ap)


RULES = ArpijiaCombat()
