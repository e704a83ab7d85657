"""Tainted Arena's fights."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from arpdesk.core.sheet import Pool
from arpdesk.core.text import fold, look_up
from arpdesk.engine.rules import CombatantSummary, Move, Odds, Plan, choices_of
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.character import ArenaOptions, Gladiator
from arpdesk.systems.tainted_arena.build.derive import attacks_of, derive
from arpdesk.systems.tainted_arena.content import Ability, Trait
from arpdesk.systems.tainted_arena.play import actions, hitting
from arpdesk.systems.tainted_arena.play.hitting import STUNNED, WOUNDED, Battle, Duelist
from arpdesk.toolkit.pool_combat import Deed, PoolCombatRules


def _lp_tags(combatant: Duelist) -> list[str]:
    return [f"LP {combatant.left['lp']}"] if 0 < combatant.left["lp"] < combatant.most("lp") else []


class ArenaCombat(PoolCombatRules[Duelist]):
    combatant = Duelist
    lasting = ("ep", "lp")  # SP refills between fights
    improvised: ClassVar = {"ep": 30, "atk": 10, "eva": 17}
    lives = ("up", "dead")
    typed_hint = "−9 sharp, −9 fire, +5"
    statuses: ClassVar = {
        WOUNDED: "Loses 2 LP as its turn ends.",
        STUNNED: "Loses its turns.",
        **{
            affinity.status: "The game does not say what it does."
            for affinity in rules.ELEMENTS.values()
        },
    }

    def make_combatant(self, character: Gladiator) -> Duelist:
        duelist = self.contender(character, derive(character))
        duelist.statuses = dict.fromkeys(character.critical, 0)
        return duelist

    def stats(self, combatant: Duelist, fresh: Duelist) -> Any:
        if combatant.charging:
            fresh.stats.character.entry(combatant.charging, Ability)  # it must be one that it has
        return actions.summon_stats(fresh, combatant.summon) if combatant.summon else fresh.stats

    def state(self, combatant: Duelist) -> str:
        return "" if combatant.can_act else "Dead" if combatant.is_dead else STUNNED

    def is_dead(self, combatant: Duelist) -> bool:
        return combatant.is_dead

    def takes_turns(self, combatant: Duelist) -> bool:
        """The stunned lose their turns, but the Wounded among them still bleed."""
        return combatant.can_act or (not combatant.is_dead and WOUNDED in combatant.statuses)

    def tags(self, combatant: Duelist) -> list[str]:
        return (
            _lp_tags(combatant)
            + [tag for tag in super().tags(combatant) if tag != STUNNED]
            + ["Charging"] * bool(combatant.charging)
        )

    def glance(self, combatant: Duelist) -> CombatantSummary:
        ep, lp, sp = self.pools(combatant).values()
        life = Pool("EP and LP", ep.current + lp.current, ep.max + lp.max)
        eva = f"Eva {combatant.value('eva').value}"
        points = sp if sp.max else None
        return (
            super()
            .glance(combatant)
            ._replace(life=life, points=points, initiative=eva, secrets=_lp_tags(combatant))
        )

    def write_back(self, combatant: Duelist, character: Any) -> None:
        super().write_back(combatant, character)
        character.critical = [
            status for status in (WOUNDED, STUNNED) if status in combatant.statuses
        ]

    def start_turn(self, fight: Battle, table: Table, combatant: Duelist) -> None:
        for ability in combatant.kept_up:
            if combatant.left["sp"] < ability.upkeep:
                actions.stop(table, combatant, ability)
            else:
                combatant.change(table, "sp", -ability.upkeep)
        hitting.check_bonds(fight, table)
        charged, combatant.charging = combatant.charging, ""
        if charged and combatant.can_act:
            actions.release(
                fight, table, combatant, combatant.stats.character.entry(charged, Ability)
            )

    def end_turn(self, fight: Battle, table: Table, combatant: Duelist) -> None:
        super().end_turn(fight, table, combatant)
        if WOUNDED in combatant.statuses:
            table.note(
                lambda: f"{combatant.name} is Wounded, and loses {rules.BLEEDING} LP", combatant
            )
            combatant.change(table, "lp", -rules.BLEEDING)
            if combatant.is_dead:
                hitting.die(table, combatant)
                hitting.check_bonds(fight, table)

    def deeds(self, fight: Battle, actor: Duelist) -> Iterable[Deed]:
        return actions.deeds(fight, actor)

    def instants(self, fight: Battle, combatant: Duelist) -> list[Move]:
        return actions.counters(fight, combatant)

    def objection(self, fight: Battle, plan: Plan[Duelist], move: Move) -> str:
        is_ranged = getattr(plan.actor.stats.character.content.get(move.id), "ranged", False)
        for target in plan.targets:
            if target.is_dead:
                return f"{target.name} is slain, and cannot be targeted."
            if move.aim.startswith("enem") and not is_ranged and actions.champion_of(fight, target):
                return f"Only a ranged ability reaches {target.name} behind the summon."
        return ""

    def prospects(self, fight: Battle, plan: Plan[Duelist]) -> dict[str, str]:
        blow = actions.blows_of(plan.actor).get(plan.move)
        return hitting.odds(blow, plan.targets[0]).summary if blow and plan.targets else {}

    def odds(
        self,
        attacker: Gladiator,
        target: Gladiator,
        choices: Mapping[str, str],
        options: ArenaOptions,
    ) -> Odds:
        chosen = choices_of(choices, "element")
        blows = actions.blows_of(
            self.make_combatant(attacker.model_copy(update={"options": options}))
        )
        attacks: list[Trait] = [
            *attacks_of(attacker),
            *(a for a in attacker.abilities if a.id in blows),
        ]
        blow = blows[self.named(chosen, attacks).id]
        element = look_up(chosen.get("element", blow.element), rules.ELEMENT_NAMES, "element")
        return hitting.odds(blow._replace(element=element), self.make_combatant(target))

    def hurt(self, fight: Battle, table: Table, target: Duelist, amount: int, words: str) -> None:
        names = {name: name for name in ("sharp", "blunt", *rules.ELEMENT_NAMES)}
        named = [look_up(word, names, "edge or element") for word in fold(words).split()]
        element = next(
            (rules.ELEMENT_NAMES[name] for name in named if name in rules.ELEMENT_NAMES), "none"
        )
        hitting.land(
            fight, table, target, amount, element, "sharp" if "sharp" in named else "blunt"
        )

    def heal(self, table: Table, target: Duelist, amount: int) -> None:
        hitting.heal(table, target, amount)

    def set_life(self, fight: Battle, combatant: Duelist, life: str) -> None:
        combatant.left["lp"] = max(1, combatant.left["lp"]) if life == "up" else 0
        combatant.statuses.pop(STUNNED, None)


RULES = ArenaCombat()
