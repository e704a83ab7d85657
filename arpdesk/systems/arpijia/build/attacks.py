"""A character's attacks and stacking table, as the sheet shows them."""

from collections.abc import Iterator, Mapping, Sequence

from arpdesk.core.content import distinct
from arpdesk.core.sheet import Value
from arpdesk.core.text import signed
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.sheet import Attack, StackRow
from arpdesk.systems.arpijia.build.stat_block import TypedAttack
from arpdesk.systems.arpijia.content.describe import WHEN, Describer, multiple
from arpdesk.systems.arpijia.content.effects import Damage, is_attack_damage
from arpdesk.systems.arpijia.content.entries import Ability, Trait, Weapon

STACKS = range(6)

PLAIN_ATTACK = Ability.model_construct(
    kind="ability",
    id="plain-attack",
    name="Plain attack",
    origin="published",
    use="attack",
    ap=1,
    effects=(Damage.model_construct(do="damage", dm=1),),
)


def damage_parts(attack: Ability) -> list[Damage]:
    """Return the effects that make up an attack's damage."""
    return [part for part in attack.effects if is_attack_damage(part)]


def usual_type(attack: Ability, weapon: Weapon | None) -> str:
    """Return the type of any damage that names none. A typed attack's is that of its line."""
    if weapon:
        return weapon.type
    is_typed = isinstance(attack, TypedAttack)
    return next((p.type for p in damage_parts(attack) if is_typed and p.type), rules.BARE_HANDS)


def attacks_of(
    traits: Sequence[Trait], stats: Mapping[str, Value], words: Describer, has_plain: bool
) -> list[Attack]:
    """Return the sheet's lines for every attack, with each weapon in hand."""
    in_hand = distinct(trait for trait in traits if isinstance(trait, Weapon))
    known = [trait for trait in traits if isinstance(trait, Ability) and trait.use == "attack"]
    return [
        line
        for attack in ([PLAIN_ATTACK, *known] if has_plain else known)
        for weapon in (in_hand if in_hand and attack.weapon else [None])
        for line in lines_of(attack, weapon, stats, words)
    ]


def lines_of(
    attack: Ability,
    weapon: Weapon | None,
    stats: Mapping[str, Value],
    words: Describer,
    stowed: bool = False,
) -> Iterator[Attack]:
    """Yield an attack's line, and one more for each circumstance in which it deals more."""
    parts = damage_parts(attack)
    for when in dict.fromkeys([None, *(part.when for part in parts)]):
        ap, hit, damage = Value("AP"), Value("To hit"), Value("Damage")
        ap.add(attack.name, attack.ap)
        hit.add(attack.name, attack.hit)
        types = {}
        for part in (part for part in parts if part.when in (None, when)):
            type_ = words.name(part.type or usual_type(attack, weapon))
            types[type_] = True
            amount = rules.multiplied(part.dm, stats["damage"].value)
            damage.add(f"{type_} ({multiple(part.dm, 'damage')})", amount)
            damage.add(type_, part.flat)
        if weapon:
            ap.add(weapon.name, weapon.ap)
            hit.add(weapon.name, weapon.hit)
            damage.add(weapon.name, weapon.damage if types else 0)
        hit.sources += stats["hit"].sources
        damage.sources += stats["attack_damage"].sources if types else []
        damage.add("as damage stops at 0", max(0, -damage.value))
        held = weapon.name if weapon else "bare hands" if attack.weapon else ""
        note = ", ".join(filter(None, [held, WHEN[when] if when else ""]))
        text = words.extras_of(attack)
        dealt = " and ".join(types)
        yield Attack(attack.name, attack.origin, note, ap, hit, damage, dealt, text, stowed)


def stacking_table(attacks: Sequence[Attack], stats: Mapping[str, Value]) -> list[StackRow]:
    """Return the rows that show each attack, the Evasion Roll and a move with stacked AP."""

    def costs(first: int) -> list[int]:
        return [rules.doubled_cost(first, earlier) for earlier in range(3)]

    def rolls(bonus: int) -> list[str]:
        return [signed(bonus + rules.stack_bonus(extra)) for extra in STACKS]

    table = [
        StackRow(
            attack.name,
            attack.origin,
            ", ".join(filter(None, [attack.types, attack.weapon])),
            costs(attack.ap.value),
            rolls(attack.hit.value),
            [str(rules.stack_damage(attack.damage.value, extra)) for extra in STACKS],
        )
        for attack in attacks
    ]
    evade = rolls(stats["evasion"].value + stats["evade"].value)
    feet = [f"{rules.stack_feet(stats['movement'].value, extra)} ft" for extra in STACKS]
    nothing = [""] * len(STACKS)
    return [
        *table,
        StackRow("Evasion Roll", "published", "reaction", [1], evade, nothing),
        StackRow("Move", "published", "", costs(1), nothing, feet),
    ]
