"""Tainted Arena's fights."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from arpdesk.core.combat.rules import Glance, Move, Odds, Plan, choices_of
from arpdesk.core.combat.skirmish import Deed, Skirmish
from arpdesk.core.combat.table import Table
from arpdesk.core.sheet import Pool
from arpdesk.core.text import fold, look_up
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.character import ArenaOptions, Gladiator
from arpdesk.systems.tainted_arena.combat import deeds, hitting
from arpdesk.systems.tainted_arena.combat.hitting import STUNNED, WOUNDED, Battle, Duelist
from arpdesk.systems.tainted_arena.content import Ability, Trait
from arpdesk.systems.tainted_arena.derive import attacks_of, derive


def _lp_tags(fighter: Duelist) -> list[str]:
    return [f"LP {fighter.left['lp']}"] if 0 < fighter.left["lp"] < fighter.most("lp") else []


class ArenaCombat(Skirmish[Duelist]):
    fighter = Duelist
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

    def enlist(self, character: Gladiator) -> Duelist:
        duelist = self.contender(character, derive(character))
        duelist.statuses = dict.fromkeys(character.critical, 0)
        return duelist

    def kit(self, fighter: Duelist, fresh: Duelist) -> Any:
        if fighter.charging:
            fresh.kit.character.entry(fighter.charging, Ability)  # it must be one that it has
        return deeds.summon_kit(fresh, fighter.summon) if fighter.summon else fresh.kit

    def state(self, fighter: Duelist) -> str:
        return "" if fighter.can_act else "Dead" if fighter.is_dead else STUNNED

    def is_dead(self, fighter: Duelist) -> bool:
        return fighter.is_dead

    def takes_turns(self, fighter: Duelist) -> bool:
        """The stunned lose their turns, but the Wounded among them still bleed."""
        return fighter.can_act or (not fighter.is_dead and WOUNDED in fighter.statuses)

    def tags(self, fighter: Duelist) -> list[str]:
        return (
            _lp_tags(fighter)
            + [tag for tag in super().tags(fighter) if tag != STUNNED]
            + ["Charging"] * bool(fighter.charging)
        )

    def glance(self, fighter: Duelist) -> Glance:
        ep, lp, sp = self.pools(fighter).values()
        life = Pool("EP and LP", ep.current + lp.current, ep.max + lp.max)
        eva = f"Eva {fighter.value('eva').value}"
        points = sp if sp.max else None
        return (
            super()
            .glance(fighter)
            ._replace(life=life, points=points, initiative=eva, secrets=_lp_tags(fighter))
        )

    def write_back(self, fighter: Duelist, character: Any) -> None:
        super().write_back(fighter, character)
        character.critical = [status for status in (WOUNDED, STUNNED) if status in fighter.statuses]

    def start_turn(self, fight: Battle, table: Table, fighter: Duelist) -> None:
        for ability in fighter.kept_up:
            if fighter.left["sp"] < ability.upkeep:
                deeds.stop(table, fighter, ability)
            else:
                fighter.change(table, "sp", -ability.upkeep)
        hitting.check_bonds(fight, table)
        charged, fighter.charging = fighter.charging, ""
        if charged and fighter.can_act:
            deeds.release(fight, table, fighter, fighter.kit.character.entry(charged, Ability))

    def end_turn(self, fight: Battle, table: Table, fighter: Duelist) -> None:
        super().end_turn(fight, table, fighter)
        if WOUNDED in fighter.statuses:
            table.note(lambda: f"{fighter.name} is Wounded, and loses {rules.BLEEDING} LP", fighter)
            fighter.change(table, "lp", -rules.BLEEDING)
            if fighter.is_dead:
                hitting.die(table, fighter)
                hitting.check_bonds(fight, table)

    def deeds(self, fight: Battle, actor: Duelist) -> Iterable[Deed]:
        return deeds.deeds(fight, actor)

    def instants(self, fight: Battle, fighter: Duelist) -> list[Move]:
        return deeds.counters(fight, fighter)

    def objection(self, fight: Battle, plan: Plan[Duelist], move: Move) -> str:
        is_ranged = getattr(plan.actor.kit.character.content.get(move.id), "ranged", False)
        for target in plan.targets:
            if target.is_dead:
                return f"{target.name} is slain, and cannot be targeted."
            if move.aim.startswith("enem") and not is_ranged and deeds.champion_of(fight, target):
                return f"Only a ranged ability reaches {target.name} behind the summon."
        return ""

    def prospects(self, fight: Battle, plan: Plan[Duelist]) -> dict[str, str]:
        blow = deeds.blows_of(plan.actor).get(plan.move)
        return hitting.odds(blow, plan.targets[0]).summary if blow and plan.targets else {}

    def odds(
        self,
        attacker: Gladiator,
        target: Gladiator,
        choices: Mapping[str, str],
        options: ArenaOptions,
    ) -> Odds:
        chosen = choices_of(choices, "element")
        blows = deeds.blows_of(self.enlist(attacker.model_copy(update={"options": options})))
        attacks: list[Trait] = [
            *attacks_of(attacker),
            *(a for a in attacker.abilities if a.id in blows),
        ]
        blow = blows[self.named(chosen, attacks).id]
        element = look_up(chosen.get("element", blow.element), rules.ELEMENT_NAMES, "element")
        return hitting.odds(blow._replace(element=element), self.enlist(target))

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

    def set_life(self, fight: Battle, fighter: Duelist, life: str) -> None:
        fighter.left["lp"] = max(1, fighter.left["lp"]) if life == "up" else 0
        fighter.statuses.pop(STUNNED, None)


COMBAT = ArenaCombat()
