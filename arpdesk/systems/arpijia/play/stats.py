"""What a combatant can do, taken once from its sheet."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from arpdesk.core.sheet import Source
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.attacks import PLAIN_ATTACK, damage_parts, usual_type
from arpdesk.systems.arpijia.build.block_rules import BLOCKS
from arpdesk.systems.arpijia.build.character import ArpijiaOptions, Hero
from arpdesk.systems.arpijia.build.derive import derive
from arpdesk.systems.arpijia.build.gear import gear_states, has_its_gear, owned
from arpdesk.systems.arpijia.build.totals import modifiers_of
from arpdesk.systems.arpijia.content.describe import Describer
from arpdesk.systems.arpijia.content.effects import (
    Damage,
    Effect,
    Event,
    Modifier,
    Takes,
    Trigger,
    is_attack_damage,
)
from arpdesk.systems.arpijia.content.entries import Ability, DamageType, Item, Trait, Weapon
from arpdesk.systems.arpijia.play.body import Harm

if TYPE_CHECKING:
    from arpdesk.systems.arpijia.play.current import CurrentStats

# The stats that the rules name. An attribute that a pack declares is read by `Creature.attribute`.
StatId = Literal[
    "damage", "evasion", "movement", "spirit", "willpower", "ap_max", "ap_dice", "ap_ceiling",
    "hit", "attack_damage", "critical", "exposed", "evade", "block", "dying",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Technique:
    """An ability, with the weapon that it is used with."""

    id: str
    ability: Ability
    weapon: Weapon | None
    ap: int
    damage: list[Damage]
    other_effects: list[Effect]  # these follow a hit
    damage_type: str
    is_attack: bool
    phase: int = 0  # an attack that is under way keeps its numbers when a new phase begins

    @classmethod
    def of(cls, ability: Ability, weapon: Weapon | None = None, phase: int = 0) -> "Technique":
        return cls(
            f"{ability.id} {weapon.id}" if weapon else ability.id,
            ability,
            weapon,
            ability.ap + (weapon.ap if weapon else 0),
            damage_parts(ability),
            [effect for effect in ability.effects if not is_attack_damage(effect)],
            usual_type(ability, weapon),
            ability.use == "attack",
            phase,
        )


class CombatStats:
    """A creature's numbers, attacks and triggers, arranged for play. Conditions are not in them."""

    def __init__(self, hero: Hero) -> None:
        self.hero = hero
        # The fight's options may differ from the sheet's, so the bonus to blocks is always kept.
        rolling_blocks = hero.model_copy(update={"options": ArpijiaOptions(block_roll=True)})
        self.sheet = sheet = derive(rolling_blocks, passing=False)
        values = sheet.attributes | sheet.bonuses
        self.words = Describer(hero.content, sheet.attributes)
        self.card_texts: dict[str, str] = {}  # by action; they are wanted again at every step
        self.sources: dict[str, list[Source]] = {id: value.sources for id, value in values.items()}
        self.totals = {id: value.value for id, value in values.items()}
        # These modifiers count only while their `when` holds.
        self.situational: list[tuple[Trait, Modifier]] = [
            (trait, modifier)
            for trait, modifiers in modifiers_of(hero, sheet.traits)
            for modifier in modifiers
            if modifier.when
        ]
        self.triggers: dict[Event, list[tuple[Trait, Trigger]]] = {}
        self.gear_states = gear_states(sheet.traits)
        working = [trait for trait in sheet.traits if has_its_gear(trait, self.gear_states)]
        for trait in working:
            for trigger in trait.triggers:
                self.triggers.setdefault(trigger.on, []).append((trait, trigger))
        self.takes: list[tuple[Trait, Takes]] = [(t, takes) for t in working for takes in t.takes]
        self.ap_limit = rules.ap_limit(self.totals["ap_max"], self.totals["ap_ceiling"])
        self.full_armor = sheet.armor_total.max
        self.natural_armor = max(0, sheet.natural_armor.value)
        self.phases = list(BLOCKS.phased(hero))
        self._in_phase = {hero.phase: self}  # a forecast meets each phase in every fight
        self.alert = any(trait.alert for trait in working)
        self.magical = {"magical", *(kind.id for kind in hero.entries(DamageType) if kind.magical)}

        # A stat block's spare weapons are only loot.
        self.weapons = {g.id: w for g, w in owned(hero, Weapon) if g.in_use or not hero.block}
        self.in_hand = tuple(gear.id for gear, _ in owned(hero, Weapon) if gear.in_use)
        self.items = {
            gear.id: (item, gear.count) for gear, item in owned(hero, Item) if item.effects
        }
        self.techniques = {technique.id: technique for technique in self._techniques()}
        # These three are estimates, by which a tactic judges friend and foe.
        self.damage_per_ap, self.usual_bonus = max(
            (each.damage.value / max(1, each.ap.value), each.hit.value) for each in sheet.attacks
        )
        self.damage_per_turn = self.damage_per_ap * 0.6 * (1 + max(0, self.totals["ap_dice"]))
        # A stat block has no plain attack, so its first attack stands in.
        self.plain_attack = next(
            t for t in self.techniques.values() if hero.block or t.ability is PLAIN_ATTACK
        )
        self.damage_varies = self._damage_varies()
        self.under_conditions: dict[object, CurrentStats] = {}  # the cache of `current_stats`
        self.instants = [t for t in self.techniques.values() if t.ability.use == "instant"]

    @cached_property
    def blank(self) -> "CombatStats":
        """The stats of a creature that has nothing but this one's damage types and attributes."""
        declared = {id: entry for id, entry in self.hero.content.items() if entry.is_declaration}
        return CombatStats(Hero(system=self.hero.system, name="Stand-in", content=declared))

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"under_conditions": {}}

    def harm(self, amount: int, type: str) -> Harm:
        return Harm(amount, type, type in self.magical)

    def in_phase(self, phase: int) -> "CombatStats":
        """Return the stats once so many of a stat block's phases have begun."""
        if phase not in self._in_phase:
            stats = self._in_phase[phase] = CombatStats(
                self.hero.model_copy(update={"phase": phase})
            )
            stats._in_phase = self._in_phase
        return self._in_phase[phase]

    def holding(self, in_hand: tuple[str, ...]) -> "CombatStats":
        """Return the stats with other weapons in hand."""
        if set(in_hand) == set(self.in_hand):
            return self
        hero = self.hero.checked_copy()
        for gear, _ in owned(hero, Weapon):
            gear.in_use = gear.id in in_hand
        return CombatStats(hero)

    def _damage_varies(self) -> bool:
        """Return whether the damage of its attacks and triggers depends on anyone's Health."""
        effects: list[Effect] = [part for t in self.techniques.values() for part in t.damage]
        effects += [e for t in self.sheet.traits for each in t.triggers for e in each.effects]
        return any(effect.when for effect in effects)

    def _techniques(self) -> list[Technique]:
        known = [trait for trait in self.sheet.traits if isinstance(trait, Ability)]
        held = [self.weapons[id] for id in self.in_hand]
        plain = () if self.hero.block else (PLAIN_ATTACK,)
        attacks = [
            Technique.of(attack, weapon, self.hero.phase)
            for attack in (*(a for a in known if a.use == "attack"), *plain)
            for weapon in (held if held and attack.weapon else [None])
        ]
        return attacks + [
            Technique.of(ability)
            for use in ("ability", "instant")
            for ability in known
            if ability.use == use
        ]
