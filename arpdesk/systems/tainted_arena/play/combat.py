"""Connects the engine to Tainted Arena's rules of play."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from arpdesk.core.sheet import ConditionLine, Pool
from arpdesk.core.text import fold, look_up, number
from arpdesk.engine.actions import AT_ENEMIES, Action, Aim, Plan
from arpdesk.engine.odds import Odds, choices_of
from arpdesk.engine.rules import ASK_NEVER_ALWAYS, DICE, CombatantSummary, StandingAnswer, Toggle
from arpdesk.engine.sheet_commands import Gain
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.character import ArenaOptions, Gladiator
from arpdesk.systems.tainted_arena.build.derive import CHARGING, derive
from arpdesk.systems.tainted_arena.build.totals import known_conditions
from arpdesk.systems.tainted_arena.content import Ability, Item, Summon
from arpdesk.systems.tainted_arena.play import (
    actions,
    conditions,
    harm,
    hitting,
    lines,
    reactions,
    summons,
)
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.systems.tainted_arena.play.reactions import COUNTERSPELL, REACTION
from arpdesk.systems.tainted_arena.rules import FREE, STUNNED, WOUNDED
from arpdesk.toolkit.pool_combat import PoolCombatRules


class ArenaCombat(PoolCombatRules[Duelist, ArenaOptions, Gladiator]):
    """Runs Tainted Arena's turns, targeting and typed changes. The attacks are in `hitting`."""

    combatant = Duelist
    lasting = ("ep", "lp")
    passing = ("sp",)
    outlasting = (WOUNDED, STUNNED)
    quick_foe_fields: ClassVar = {"ep": 30, "atk": 10, "eva": 17}
    life_states = ("up", "dead")
    post_style = "bbcode"
    typed_hint = "−9 sharp, −9 fire, +5"
    line_hint = "67 for 12 sharp, use Flame, +5, -4 sp"
    has_full_conditions = logs_its_points = True
    statuses: ClassVar = rules.STATUSES
    standing_answers: ClassVar = {
        "dice": DICE,
        REACTION: StandingAnswer("Reactions for SP", ASK_NEVER_ALWAYS),
        COUNTERSPELL: StandingAnswer("Counter spells", ASK_NEVER_ALWAYS),
    }
    use_words: ClassVar = {
        "countered": ("outcome", "countered"),
        "on ally": ("on", "ally"),
        "on me": ("on", "self"),
    }

    list_actions = staticmethod(actions.list_actions)
    command_for_line = staticmethod(lines.command_for)
    heal = staticmethod(harm.heal)
    react_to_edit = staticmethod(harm.begin_phases)

    # Sheets

    def make_combatant(self, character: Gladiator) -> Duelist:
        duelist = self.from_sheet(character, derive(character))
        duelist.statuses |= dict.fromkeys(character.critical, 0)
        duelist.charging = duelist.charging if duelist.charging in duelist.abilities else ""
        for id in (id for id in (REACTION, COUNTERSPELL) if getattr(character, id) != "ask"):
            duelist.standing_answers[id] = getattr(character, id)
        return duelist

    def write_back(self, fight: ArenaFight, combatant: Duelist, character: Gladiator) -> None:
        """In the GM's fight, a summon is a combatant like any other, so the sheet keeps none."""
        super().write_back(fight, combatant, character)
        character.critical = [id for id in (WOUNDED, STUNNED) if id in combatant.statuses]
        for id in character.critical:
            del character.play.statuses[id]
        for prompt in (REACTION, COUNTERSPELL):
            answer = combatant.standing_answers.get(prompt, "")
            setattr(character, prompt, answer if answer in ASK_NEVER_ALWAYS else "ask")
        own = summons.summons_of(fight, combatant) if fight.is_solo else ()
        character.summons = [summons.as_kept(each, combatant) for each in own]

    def bring_summons(self, fight: ArenaFight, combatant: Duelist) -> None:
        for kept in combatant.stats.character.kept_summons:
            summons.enter(fight, combatant, kept)

    def character_of(self, combatant: Duelist, source: Gladiator) -> Gladiator:
        if not combatant.summon or source.summon == combatant.summon:
            return source
        return source.stand_in(source.entry(combatant.summon, Summon))

    def restore_stats(self, combatant: Duelist, fresh: Duelist) -> None:
        super().restore_stats(combatant, fresh)
        source = fresh.stats.character
        if combatant.summon and not isinstance(source.content.get(combatant.summon), Summon):
            raise ValueError(f"{combatant.name} is a summon that nobody can call")
        if combatant.summon or combatant.phase != fresh.phase:
            combatant.take_stats(self.character_of(combatant, source))

    def old_ids(self, characters: Iterable[Gladiator]) -> dict[str, str]:
        abilities = (ability for who in characters for ability in who.entries(Ability))
        boosts = {each.name: each.boost_id for each in abilities if each.use == "boosting"}
        return boosts | {"hit roll": "hit_roll", "Broken free": FREE}

    # How a combatant stands

    def state(self, combatant: Duelist) -> str:
        return "" if combatant.can_act else "Dead" if combatant.is_dead else STUNNED

    def is_dead(self, combatant: Duelist) -> bool:
        return combatant.is_dead

    def remaining(self, combatant: Duelist) -> tuple[int, int]:
        return combatant.left["ep"] + combatant.left["lp"], 0

    def summarize(self, combatant: Duelist) -> CombatantSummary:
        ep, lp, sp = self.pools(combatant).values()
        life = Pool("EP and LP", ep.current + lp.current, ep.max + lp.max)
        state, eva = self.state(combatant), f"Eva {combatant.value('eva').value}"
        tags = [line.name for line in conditions.lines_of(combatant) if line.name != state]
        summary, points = combatant.stats.sheet.summary, sp if sp.max else None
        return CombatantSummary(summary, life, None, points, eva, state, tags, layers=(ep, lp))

    def status_line(self, combatant: Duelist) -> str:
        """The line has Eva too, since the opponent's next roll is made against it."""
        parts = [f"{pool.label} {pool.text}" for pool in self.pools(combatant).values() if pool.max]
        parts.append("Dead" if combatant.is_dead else f"Eva {combatant.value('eva').text}")
        parts += (line._replace(giver="").title for line in conditions.lines_of(combatant))
        parts += (f"{name} {count}" for name, count in combatant.counters.items())
        return f"{combatant.name}: {' · '.join(parts)}"

    def attributes(self, combatant: Duelist) -> dict[str, tuple[str, int]]:
        steady = combatant.stats.sheet.steady
        present = {id: v if id in rules.POOLS else combatant.value(id) for id, v in steady.items()}
        return {id: (value.label, value.value) for id, value in present.items()}

    # Turns

    def takes_turns(self, combatant: Duelist) -> bool:
        """The stunned lose their turns, but the Wounded among them still bleed."""
        return combatant.can_act or (not combatant.is_dead and WOUNDED in combatant.statuses)

    def start_turn(self, fight: ArenaFight, table: Table, combatant: Duelist) -> None:
        """Pay the upkeep of its boosts, and then release the spell that it has charged."""
        for ability in combatant.kept_up:
            if combatant.left["sp"] < ability.upkeep:
                conditions.end(table, combatant, ability.boost_id)
            else:
                table.note(f"Upkeep of {ability.name}", combatant)
                combatant.change(table, "sp", -ability.upkeep)
        summons.check_hold(fight, table)
        reactions.fire(fight, table, combatant, "turn")
        spell, combatant.charging = combatant.abilities.get(combatant.charging), ""
        if spell and combatant.can_act:
            actions.release(fight, table, combatant, spell)
        combatant.charging_at = ()
        if fight.is_solo:  # its summons act within its turn
            fight.acted = tuple(each.id for each in fight.combatants)
            for summon in summons.summons_of(fight, combatant):
                summon.done = {}
                self.start_turn(fight, table, summon)

    def end_turn(self, fight: ArenaFight, table: Table, combatant: Duelist) -> None:
        super().end_turn(fight, table, combatant)
        if WOUNDED in combatant.statuses:
            table.note(f"{combatant.name} is Wounded, and loses {rules.BLEEDING} LP", combatant)
            table.count_damage(None, combatant, combatant.change(table, "lp", -rules.BLEEDING))
            if combatant.is_dead:
                harm.die(table, combatant)
                summons.check_hold(fight, table)
        conditions.count_down(table, combatant)
        for summon in summons.summons_of(fight, combatant) if fight.is_solo else ():
            self.end_turn(fight, table, summon)

    def end_fight(self, table: Table, combatant: Duelist) -> None:
        had_phases = combatant.phase
        super().end_fight(table, combatant)
        combatant.charging_at = ()
        if had_phases:
            combatant.take_stats(combatant.stats.character)
        if combatant.summon:
            combatant.bound, combatant.fled = False, not combatant.is_dead

    # Actions

    def instants(self, fight: ArenaFight, actor: Duelist) -> list[Action[Duelist]]:
        return list(actions.counters(fight, actor))

    def perform(self, table: Table, plan: Plan[Duelist], action: Action[Duelist]) -> None:
        """Head the action with its phase, as a forum post does."""
        is_phase = action.cost in (actions.BOOSTING, actions.OFFENSIVE)
        others = ", ".join(target.name for target in plan.targets if target is not plan.actor)
        aim = f" {'at' if action.aim in AT_ENEMIES else 'on'} {others}" if others else ""
        phase = f" ({action.cost} phase)" if is_phase else ""
        table.heading(f"{plan.actor.name}: {action.name}{aim}{phase}", plan.actor, *plan.targets)
        table.count_use(plan.actor, action.name)
        action.perform(table, plan)

    def repertoire(self, fight: ArenaFight, who: Duelist) -> list[str]:
        arms = (attack for id, attack in who.stats.sheet.attacks.items() if id not in who.abilities)
        abilities = (each for each in who.abilities.values() if each.use != "constant")
        items = (item for _, item in who.stats.character.owned(Item) if item.is_usable)
        return [*(a.name for a in arms), *(a.name for a in abilities), *(i.name for i in items)]

    def target_objection(
        self, fight: ArenaFight, actor: Duelist, action: str, aim: Aim, target: Duelist
    ) -> str:
        if target.is_dead:
            return f"{target.name} is slain, and cannot be targeted."
        is_ranged = action in actor.abilities and actor.abilities[action].ranged
        if aim in AT_ENEMIES and not is_ranged and summons.greater_summon_of(fight, target):
            return f"Only a ranged ability reaches {target.name} behind the summon."
        return ""

    def preview(self, fight: ArenaFight, plan: Plan[Duelist]) -> dict[str, str]:
        if not (attack := plan.actor.attack(plan.action)):
            return {}
        if plan.targets:
            return hitting.odds(attack, plan.targets[0]).summary
        figures = {}
        for eva in actions.evas_in(plan.circumstances)[:1]:
            figures["Chance to hit"] = f"{hitting.percent_to_hit(attack, eva)}%"
        if attack.deals_damage:
            least, most = (number(face + attack.bonus) for face in (1, attack.die))
            figures["Damage"] = f"{least} to {most} {attack.kind}"
        return figures

    def odds(
        self,
        attacker: Gladiator,
        target: Gladiator,
        choices: Mapping[str, str],
        options: ArenaOptions,
    ) -> Odds:
        chosen = choices_of(choices, "element")
        actor = self.make_combatant(attacker.model_copy(update={"options": options}))
        known = actor.stats.sheet.attacks
        ids = {key: id for id, attack in known.items() for key in (attack.name, id)}
        attack = actor.attack(look_up(chosen.get("attack", next(iter(known))), ids, "attack"))
        assert attack
        element = look_up(chosen.get("element", attack.element), rules.ELEMENT_NAMES, "element")
        return hitting.odds(attack._replace(element=element), self.make_combatant(target))

    # Changes by hand

    def hurt(
        self, fight: ArenaFight, table: Table, target: Duelist, amount: int, words: str
    ) -> None:
        if harm.deal_damage(fight, table, target, amount, *lines.kind_named(words)):
            reactions.fire(fight, table, target, "critical")

    def rest(self, table: Table, combatant: Duelist, minutes: int | None) -> None:
        """Refill every pool, and end Critical Condition as healing does."""
        super().rest(table, combatant, minutes)
        harm.heal(table, combatant, combatant.maximum("lp"))

    def set_pool(self, fight: ArenaFight, combatant: Duelist, pool: str, value: int) -> None:
        """Raising EP or LP by hand is healing too."""
        is_healing = pool in self.lasting and value > self.pools(combatant)[pool].current
        super().set_pool(fight, combatant, pool, value)
        if is_healing:
            harm.recover(combatant)

    def set_life(self, fight: ArenaFight, combatant: Duelist, life: str) -> None:
        combatant.left["lp"] = max(1, combatant.left["lp"]) if life == "up" else 0
        combatant.lose(STUNNED)

    def conditions(self, fight: ArenaFight, combatant: Duelist) -> list[ConditionLine]:
        return conditions.lines_of(combatant)

    def gain(self, fight: ArenaFight, table: Table, combatant: Duelist, gain: Gain) -> None:
        conditions.gain_typed(fight, table, combatant, gain)

    def toggles(self, fight: ArenaFight, combatant: Duelist) -> list[Toggle]:
        known = known_conditions(combatant.stats.character)
        offered = {id: c.line(id) for id, c in known.items() if id != FREE or combatant.summon}
        held = {id: each.line(id) for id, each in combatant.conditions.items()}
        held |= {each.id: each for each in conditions.lines_of(combatant) if each.id not in held}
        return [
            Toggle(id, each.name, each.text, id in held) for id, each in (offered | held).items()
        ]

    def toggle(self, fight: ArenaFight, combatant: Duelist, id: str, on: bool) -> None:
        """The GM may also type the name of one of the combatant's own abilities."""
        if id == CHARGING and not on:
            combatant.charging = ""
        ids = {fold(each.name): each.id for each in self.toggles(fight, combatant)}
        super().toggle(fight, combatant, ids.get(fold(id), id), on)
        held = combatant.particulars.items()
        combatant.particulars = {id: each for id, each in held if id in combatant.statuses}


RULES = ArenaCombat()
