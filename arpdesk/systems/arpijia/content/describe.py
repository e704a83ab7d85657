"""Describes entries in words. The words come from the mechanics, so the two cannot disagree."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal

from arpdesk.core.content import Entry
from arpdesk.core.records import record
from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import counted, sentence, signed
from arpdesk.systems.arpijia.content.effects import (
    Aid,
    Apply,
    Cure,
    Damage,
    Duel,
    Effect,
    Grant,
    Modifier,
    Takes,
    is_attack_damage,
)
from arpdesk.systems.arpijia.content.entries import (
    Ability,
    Armor,
    Condition,
    Item,
    Lineage,
    Trait,
    Weapon,
)
from arpdesk.systems.arpijia.rules import ATTRIBUTES, BONUSES, GEAR_STATES, multiplied

WHEN = {
    "half_health": "at half Health or less",
    "unhurt": "at full Health",
    "target_injured": "against the injured",
    "target_half_health": "against those at half Health or less",
    "target_unhurt": "against the unhurt",
}
EVENTS = {
    "turn_start": "each turn",
    "hit": "on a hit",
    "critical": "on a critical hit",
    "dropped": "on dropping a foe",
    "was_hit": "when hit",
}
TARGETS = {"enemies": "several enemies", "ally": "one ally", "allies": "several allies"}


def cost_of(ability: Ability) -> str:
    """Return what using an ability costs, such as "2 AP, Instant, once a round"."""
    if ability.use == "feature":
        return ""
    parts = [
        f"{ability.ap} AP",
        f"{ability.willpower} Willpower" if ability.willpower else "",
        "Instant" if ability.use == "instant" else "",
        f"once a {ability.limit}" if ability.limit else "",
    ]
    return ", ".join(filter(None, parts))


def duration(condition: Condition) -> str:
    """Return how long a condition lasts, such as "for 2 rounds", or "" if it has no end."""
    turns = condition.turns
    match condition.ends:  # mypy reports a missing return if a value has no case
        case None:
            return ""
        case "next_attack":
            return "for the next " + ("attack" if turns == 1 else f"{turns} attacks")
        case "giver_turn":
            return "until your next turn" if turns == 1 else f"for {turns} rounds"
        case "bearer_turn":
            return "for " + counted(turns, "turn")


@record
class Describer:
    """Puts entries into words, with the amounts worked out from one character's attributes.

    The sheet, the builder and the content editor all describe entries through it.
    """

    entries: Mapping[str, Entry]
    attributes: Mapping[str, Value]
    nested: bool = False  # inside a condition, others are only named: they may apply each other

    def __call__(self, entry: Trait) -> str:
        """Return what an entry does, or its flavour text if it has no mechanics."""
        clauses = [*self._own(entry), *self._passive(entry)]
        return " ".join(sentence(clause) for clause in clauses if clause) or entry.text

    def with_power(self, damage: int, spirit: int) -> "Describer":
        """Return one that uses another's Damage and Spirit, as a condition uses its giver's."""
        power = {"damage": damage, "spirit": spirit}
        values = {id: Value(id, [Source("giver", amount)]) for id, amount in power.items()}
        return replace(self, attributes={**self.attributes, **values})

    def extras_of(self, attack: Ability) -> str:
        """Return what an attack does besides its bonus to hit and its damage."""
        riders = [effect for effect in attack.effects if not is_attack_damage(effect)]
        clauses = [
            f"only {self.while_using(attack.gear)}" if attack.gear else "",
            f"once a {attack.limit}" if attack.limit else "",
            f"costs {attack.willpower} Willpower" if attack.willpower else "",
            "several enemies, with a roll for each" if attack.target == "enemies" else "",
            f"on a hit, {self.effects(riders)}" if riders else "",
            attack.gm,
        ]
        return " ".join(sentence(clause) for clause in clauses if clause)

    def traits_of(self, entry: Trait) -> str:
        """Return only what an entry does for as long as a creature has it."""
        return " ".join(sentence(clause) for clause in self._passive(entry) if clause)

    def name(self, id: str) -> str:
        """Return the label of a stat, or the name of an entry."""
        if stat := ATTRIBUTES.get(id) or BONUSES.get(id):
            return stat.label
        return self.entries[id].name if id in self.entries else id.replace("_", " ").capitalize()

    def modifiers(self, modifiers: Iterable[Modifier]) -> Iterator[str]:
        """Yield a clause for each run of modifiers that apply in the same circumstance."""
        for (when, gear), group in groupby(modifiers, lambda each: (each.when, each.gear)):
            by_stat = groupby(group, lambda modifier: modifier.stat)
            changes = ", ".join(self._change(stat, list(same)) for stat, same in by_stat)
            needs = filter(None, [gear and self.while_using(gear), when and WHEN[when]])
            yield f"{' and '.join(needs)}: {changes}" if when or gear else changes

    def while_using(self, gear: str) -> str:
        """Return a requirement of gear in words, such as "while holding a shield"."""
        name = self.entries[gear].name if gear in self.entries else gear.replace("-", " ")
        return f"while {GEAR_STATES.get(gear) or f'using the {name}'}"

    def _change(self, stat: str, modifiers: Sequence[Modifier]) -> str:
        match stat, modifiers:
            case "critical", [Modifier(amount=faces, every=0)] if faces > 0:
                return f"a natural {20 - faces}{' or more' if faces > 1 else ''} counts as a 20"
        first, *more = (modifier.amount_text for modifier in modifiers)
        return f"{self.name(stat)} {first}" + (f" ({', '.join(more)})" if more else "")

    def _own(self, entry: Trait) -> Iterator[str]:
        """Yield the clauses that belong to the entry's kind, such as a weapon's reach."""
        if isinstance(entry, Ability) and entry.gear and entry.use != "attack":
            yield f"only {self.while_using(entry.gear)}"
        match entry:
            case Weapon():
                parts = {
                    f"{self.name(entry.type)}, {entry.reach} ft": True,
                    "two hands": entry.hands == 2,
                    f"{signed(entry.hit)} to hit": entry.hit,
                    f"{signed(entry.damage)} damage": entry.damage,
                    f"attacks cost {entry.ap} AP more": entry.ap,
                }
                yield ", ".join(part for part, applies in parts.items() if applies)
            case Armor():
                weight = f", {entry.weight}" if entry.weight else ""
                yield f"{entry.slot}{weight}, {entry.points} points"
            case Item(effects=effects) if effects:
                yield f"use one to {self.effects(effects, on_self=True)}"
            case Ability(use="attack"):
                damage = self.effects(filter(is_attack_damage, entry.effects))
                yield f"{signed(entry.hit)} to hit" + (f", {damage}" if damage else "")
                yield self.extras_of(entry.model_copy(update={"gm": "", "limit": None}))
            case Ability(use="ability" | "instant"):
                yield TARGETS.get(entry.target, "")
                yield self.effects(entry.effects, entry.target == "self", entry.name)
            case Condition():
                yield "no AP dice, actions or reactions" if entry.incapacitates else ""

    def _passive(self, entry: Trait) -> Iterator[str]:
        """Yield the clauses for what any trait can have: modifiers, resistances and triggers."""
        yield from self.modifiers(entry.modifiers)
        yield ", ".join(map(self._takes, entry.takes))
        for trigger in entry.triggers:
            effects = self.effects(trigger.effects, trigger.on == "turn_start")
            yield f"{EVENTS[trigger.on]}, {effects}"
        if isinstance(entry, Armor) and entry.stops_magic:
            yield "stops magical damage too"
        if isinstance(entry, Condition):
            yield f"its giver rolls {entry.giver_ap_dice}d4 more AP" if entry.giver_ap_dice else ""
            yield f"{entry.escape_ap} AP to {entry.escape.lower()}" if entry.escape else ""
        yield "may evade when surprised" if entry.alert else ""
        yield f"gives {', '.join(map(self.name, entry.grants))}" if entry.grants else ""
        yield entry.gm

    def _takes(self, takes: Takes) -> str:
        kind = {"all": "", "physical": "physical ", "magical": "magical "}.get(takes.type)
        damage = f"{self.name(takes.type) + ' ' if kind is None else kind}damage"
        share = {0: "no", 50: "half", 200: "double"}.get(takes.percent)
        share = share or f"{abs(takes.percent - 100)}% {'less' if takes.percent < 100 else 'more'}"
        return f"take {share} {damage}"

    def effects(self, effects: Iterable[Effect], on_self: bool = False, name: str = "") -> str:
        parts = []
        for effect in effects:
            text = self._effect(effect, on_self or effect.to == "self", name)
            parts.append(f"{text} {WHEN[effect.when]}" if effect.when else text)
        return " and ".join(parts)

    def _effect(self, effect: Effect, on_self: bool, name: str) -> str:
        match effect:
            case Damage():
                kind = self.name(effect.type) if effect.type else "weapon"
                amount = self._amount(effect.dm, "damage", effect.flat)
                return f"{'take' if on_self else 'deal'} {amount} {kind} damage"
            case Aid():
                amount = self._amount(effect.sm, "spirit", effect.flat)
                if effect.do == "heal":
                    return f"{'regain' if on_self else 'heal'} {amount} Health"
                return f"{'gain' if on_self else 'give'} {amount} shielding"
            case Grant():
                verbs = ("gain", "give") if effect.amount >= 0 else ("lose", "drain")
                pool = "AP" if effect.pool == "ap" else "Willpower"
                return f"{verbs[not on_self]} {abs(effect.amount)} {pool}"
            case Cure():
                return f"end {'your' if on_self else 'their'} harmful conditions"
            case Duel():
                duel = f"{self.name(effect.attribute)} vs {self.name(effect.against)}"
                return f"win a duel ({duel}) to {self.effects(effect.win)}"
            case Apply():
                return self._condition(effect.condition, on_self, name)

    def _condition(self, id: str, on_self: bool, ability: str) -> str:
        """Return the words for applying a condition, with what it does unless this is nested."""
        condition = self.entries[id]
        assert isinstance(condition, Condition)
        verb = "gain" if on_self else "inflict" if condition.harmful else "give"
        named = f"{verb} {condition.name} {duration(condition)}".strip()
        if self.nested:
            return named
        details = replace(self, nested=True)(condition).removesuffix(".")
        if condition.name == ability and on_self and condition.ends:
            return f"{duration(condition)}: {details}"
        return f"{named} ({details})" if details else named

    def _amount(self, times: float, attribute: Literal["damage", "spirit"], flat: int) -> str:
        """Return an amount with its formula, such as "25 (2×DM + 5)"."""
        total = multiplied(times, self.attributes[attribute].value) + flat
        formula = multiple(times, attribute) + (f" + {flat}" if flat else "")
        return f"{total} ({formula})" if times else str(total)


def multiple(times: float, attribute: str) -> str:
    """Return a multiple as the game writes it, such as "2×DM"."""
    return f"{times:g}×{'DM' if attribute == 'damage' else 'SM'}"


# The builder describes by turns with a character's own entries and with the whole library.
_memories: deque[tuple[object, dict[str, tuple[Trait, str]]]] = deque(maxlen=2)


def remembering(words: Describer) -> Callable[[Trait], str]:
    """Return `words` with a memory that lasts while the entries, Damage and Spirit stay the same.

    A description reads nothing else. Most edits change none of them, and each derives the sheet.
    """
    basis = dict(words.entries), [words.attributes[id].value for id in ("damage", "spirit")]
    known = next((texts for other, texts in tuple(_memories) if other == basis), {})
    if not known:
        _memories.append((basis, known))

    def text_of(entry: Trait) -> str:
        if entry.id not in known or known[entry.id][0] is not entry:
            known[entry.id] = entry, words(_as_on_a_sheet(entry))
        return known[entry.id][1]

    return text_of


def _as_on_a_sheet(entry: Trait) -> Trait:
    """Leave out how a creature grows, which would bury the rest. Its numbers name their sources."""
    if not (isinstance(entry, Lineage) and entry.creature):
        return entry
    passing = tuple(each for each in entry.modifiers if each.when or each.gear)
    return entry.model_copy(update={"modifiers": passing})


class NamesOnly(Describer):
    """Describes nothing, for a sheet of which only the names and numbers will be read."""

    def __call__(self, entry: Trait) -> str:
        return ""

    def extras_of(self, attack: Ability) -> str:
        return ""

    def traits_of(self, entry: Trait) -> str:
        return ""
