"""What a creature can do, sorted and appraised once for the whole forecast."""

from collections.abc import Sequence
from functools import lru_cache

from arpdesk.engine.actions import AT_ENEMIES, AT_SEVERAL
from arpdesk.forecast.tactic import MAX_TARGETS
from arpdesk.systems.arpijia.content.effects import Effect
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play.stats import CombatStats, Technique
from arpdesk.systems.arpijia.tactics.worth import Parties, amount_of, appraisal_of


class Move:
    """A technique, with the appraisal of what it does besides an attack's own damage."""

    def __init__(self, technique: Technique, stats: CombatStats) -> None:
        self.technique = technique
        self.id, self.willpower = technique.ability.id, technique.ability.willpower
        self.aim = aim = technique.ability.target
        self.reach = MAX_TARGETS if aim in AT_SEVERAL else 1
        effects = technique.other_effects if technique.is_attack else technique.ability.effects
        self.has_effects = bool(effects)
        self.worth = appraisal_of(effects, Parties(stats, True, aim not in AT_ENEMIES))


class Guard(Move):
    """An Instant that is kept for the moment when a friend is hit."""

    def __init__(self, technique: Technique, stats: CombatStats) -> None:
        super().__init__(technique, stats)
        effects = technique.ability.effects
        given = (stats.hero.content.get(e.condition) for e in effects if e.do == "apply")
        conditions = [each for each in given if isinstance(each, Condition)]
        modifiers = (m for each in conditions for m in each.modifiers if m.stat == "evasion")
        self.evasion = sum(modifier.at_level(stats.hero.level) for modifier in modifiers)
        self.takes = [takes for condition in conditions for takes in condition.takes]
        self.shielding = max((amount_of(e, stats) for e in effects if e.do == "shield"), default=0)


class Repertoire:
    """A creature's attacks, its abilities and its items. What is left to the GM is in none."""

    def __init__(self, stats: CombatStats) -> None:
        usable = [
            technique
            for technique in stats.techniques.values()
            if technique.ability.effects and technique.ability.gear in stats.gear_states
        ]
        attacks = [each for each in usable if each.is_attack]
        self.attacks = [Move(each, stats) for each in _without_the_outdone(attacks)]
        repeatable = [each for each in attacks if not each.ability.limit] or attacks
        self.cheapest_attack = min((each.ap for each in repeatable if each.ap), default=0)  # in AP
        self.has_a_free_attack = any(not each.ap for each in attacks)
        self.guards = [Guard(each, stats) for each in usable if _is_a_guard(each)]
        self.abilities = [Move(t, stats) for t in usable if not (t.is_attack or _is_a_guard(t))]
        self.items = {
            id: appraisal_of(item.effects, Parties(stats, True, True))
            for id, (item, _) in stats.items.items()
        }
        aims = {move.aim for move in self.abilities}
        self.looks_after_allies = bool(self.items or aims & {"ally", "allies"})


repertoire_of = lru_cache(maxsize=512)(Repertoire)


def _is_a_guard(technique: Technique) -> bool:
    ability = technique.ability
    return (
        ability.use == "instant"
        and ability.target not in AT_ENEMIES
        and all(_protects(effect) for effect in ability.effects)
    )


def _protects(effect: Effect) -> bool:
    return effect.do in ("apply", "shield")


def _without_the_outdone(attacks: Sequence[Technique]) -> list[Technique]:
    """Leave out each attack that can never be the best, as the plain attack often cannot."""
    return [a for a in attacks if not any(_outdoes(b, a) and not _outdoes(a, b) for b in attacks)]


def _outdoes(better: Technique, worse: Technique) -> bool:
    a, b = better.ability, worse.ability
    return (
        not (a.limit or a.willpower or better.other_effects or worse.other_effects)
        and (better.weapon, better.damage_type, a.target)
        == (worse.weapon, worse.damage_type, b.target)
        and better.ap <= worse.ap
        and a.hit >= b.hit
        and len(better.damage) >= len(worse.damage)
        and all(
            (x.type, x.when) == (y.type, y.when) and x.dm >= y.dm and x.flat >= y.flat
            for x, y in zip(better.damage, worse.damage, strict=False)
        )
    )
