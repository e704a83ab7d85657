"""Connects the engine to Tainted Arena's rules of play."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from arpdesk.core.sheet import Pool
from arpdesk.core.text import fold, look_up
from arpdesk.engine.actions import AT_ENEMIES, Action, Aim, Plan
from arpdesk.engine.odds import Odds, choices_of
from arpdesk.engine.rules import CombatantSummary
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.character import ArenaOptions, Gladiator
from arpdesk.systems.tainted_arena.build.derive import attacks_of, derive
from arpdesk.systems.tainted_arena.content import Ability, Trait
from arpdesk.systems.tainted_arena.play import actions, hitting
from arpdesk.systems.tainted_arena.play.combatant import FREE, STUNNED, WOUNDED, ArenaFight, Duelist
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
    statuses: ClassVar = {
        WOUNDED: ("Wounded", "Loses 2 LP as its turn ends."),
        STUNNED: ("Critical Stunned", "Loses its turns."),
        **{
            affinity.status: (affinity.status, "The game does not say what it does.")
            for affinity in rules.ELEMENTS.values()
        },
        FREE: ("Broken free", "Attacks anyone at random."),
    }

    list_actions = staticmethod(actions.list_actions)
    heal = staticmethod(hitting.heal)

    def make_combatant(self, character: Gladiator) -> Duelist:
        duelist = self.from_sheet(character, derive(character))
        duelist.statuses |= dict.fromkeys(character.critical, 0)
        return duelist

    def write_back(self, fight: ArenaFight, combatant: Duelist, character: Gladiator) -> None:
        super().write_back(fight, combatant, character)
        character.critical = [id for id in (WOUNDED, STUNNED) if id in combatant.statuses]
        for id in character.critical:
            del character.play.statuses[id]

    def restore_stats(self, combatant: Duelist, fresh: Duelist) -> None:
        super().restore_stats(combatant, fresh)
        if combatant.charging:
            fresh.stats.character.entry(combatant.charging, Ability)  # it must be one that it has
        if combatant.summon:
            combatant.stats = actions.summon_stats(fresh, combatant.summon)

    def old_ids(self, characters: Iterable[Gladiator]) -> dict[str, str]:
        abilities = (ability for who in characters for ability in who.entries(Ability))
        boosts = {each.name: each.boost_id for each in abilities if each.use == "boosting"}
        return boosts | {"hit roll": "hit_roll", "Broken free": FREE}

    def state(self, combatant: Duelist) -> str:
        return "" if combatant.can_act else "Dead" if combatant.is_dead else STUNNED

    def is_dead(self, combatant: Duelist) -> bool:
        return combatant.is_dead

    def takes_turns(self, combatant: Duelist) -> bool:
        """The stunned lose their turns, but the Wounded among them still bleed."""
        return combatant.can_act or (not combatant.is_dead and WOUNDED in combatant.statuses)

    def status_name(self, combatant: Duelist, id: str) -> str:
        boost = combatant.boosts.get(id)
        return boost.name if boost else super().status_name(combatant, id)

    def summarize(self, combatant: Duelist) -> CombatantSummary:
        ep, lp, sp = self.pools(combatant).values()
        life = Pool("EP and LP", ep.current + lp.current, ep.max + lp.max)
        secrets = [f"LP {lp.current}"] if 0 < lp.current < lp.max else []
        state, eva = self.state(combatant), f"Eva {combatant.value('eva').value}"
        tags = [tag for tag in self.tags(combatant) if tag != state]
        tags += ["Charging"] if combatant.charging else []
        summary, points = combatant.stats.sheet.summary, sp if sp.max else None
        return CombatantSummary(summary, life, None, points, eva, state, tags, secrets)

    def start_turn(self, fight: ArenaFight, table: Table, combatant: Duelist) -> None:
        """Pay the upkeep of its boosts, and then release the spell that it has charged."""
        for ability in combatant.kept_up:
            if combatant.left["sp"] < ability.upkeep:
                actions.end_boost(table, combatant, ability)
            else:
                combatant.change(table, "sp", -ability.upkeep)
        hitting.check_summons(fight, table)
        charged, combatant.charging = combatant.charging, ""
        if charged and combatant.can_act:
            spell = combatant.stats.character.entry(charged, Ability)
            actions.release(fight, table, combatant, spell)

    def end_turn(self, fight: ArenaFight, table: Table, combatant: Duelist) -> None:
        super().end_turn(fight, table, combatant)
        if WOUNDED in combatant.statuses:
            table.note(f"{combatant.name} is Wounded, and loses {rules.BLEEDING} LP", combatant)
            combatant.change(table, "lp", -rules.BLEEDING)
            if combatant.is_dead:
                hitting.die(table, combatant)
                hitting.check_summons(fight, table)

    def instants(self, fight: ArenaFight, actor: Duelist) -> list[Action[Duelist]]:
        return list(actions.counters(fight, actor))

    def target_objection(
        self, fight: ArenaFight, actor: Duelist, action: str, aim: Aim, target: Duelist
    ) -> str:
        if target.is_dead:
            return f"{target.name} is slain, and cannot be targeted."
        entry = actor.stats.character.content.get(action)
        is_ranged = isinstance(entry, Ability) and entry.ranged
        if aim in AT_ENEMIES and not is_ranged and actions.greater_summon_of(fight, target):
            return f"Only a ranged ability reaches {target.name} behind the summon."
        return ""

    def preview(self, fight: ArenaFight, plan: Plan[Duelist]) -> dict[str, str]:
        attack = actions.attacks_by_id(plan.actor).get(plan.action)
        return hitting.odds(attack, plan.targets[0]).summary if attack and plan.targets else {}

    def odds(
        self,
        attacker: Gladiator,
        target: Gladiator,
        choices: Mapping[str, str],
        options: ArenaOptions,
    ) -> Odds:
        chosen = choices_of(choices, "element")
        actor = self.make_combatant(attacker.model_copy(update={"options": options}))
        attacks = actions.attacks_by_id(actor)
        entries: list[Trait] = [*attacks_of(attacker), *attacker.abilities]
        attack = attacks[self.named_attack(chosen, [e for e in entries if e.id in attacks]).id]
        element = look_up(chosen.get("element", attack.element), rules.ELEMENT_NAMES, "element")
        return hitting.odds(attack._replace(element=element), self.make_combatant(target))

    def hurt(
        self, fight: ArenaFight, table: Table, target: Duelist, amount: int, words: str
    ) -> None:
        names = {name: name for name in ("sharp", "blunt", *rules.ELEMENT_NAMES)}
        named = [look_up(word, names, "edge or element") for word in fold(words).split()]
        elements = (rules.ELEMENT_NAMES[name] for name in named if name in rules.ELEMENT_NAMES)
        edge: rules.Edge = "sharp" if "sharp" in named else "blunt"
        hitting.deal_damage(fight, table, target, amount, next(elements, "none"), edge)

    def rest(self, table: Table, combatant: Duelist, minutes: int | None) -> None:
        """Refill every pool, and end Critical Condition as healing does."""
        super().rest(table, combatant, minutes)
        hitting.heal(table, combatant, combatant.maximum("lp"))

    def set_life(self, fight: ArenaFight, combatant: Duelist, life: str) -> None:
        combatant.left["lp"] = max(1, combatant.left["lp"]) if life == "up" else 0
        combatant.statuses.pop(STUNNED, None)

    def toggle(self, fight: ArenaFight, combatant: Duelist, id: str, on: bool) -> None:
        """The GM may also type the name of one of the combatant's Boosting abilities."""
        ids = {boost.name: id for id, boost in combatant.boosts.items()}
        super().toggle(fight, combatant, ids.get(id, id), on)


RULES = ArenaCombat()
