"""What a stat block's lines and resistances are on the sheet: traits like any others."""

import re
from collections.abc import Iterable, Iterator

from arpdesk.core.blocks.lines import healing_in
from arpdesk.core.blocks.model import DEGREES, BlockAttack, Power, StatBlock
from arpdesk.core.text import fold
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.content.effects import Aid, Damage, Modifier, Takes, is_attack_damage
from arpdesk.systems.arpijia.content.entries import Ability, Class, Equipment, Trait

SOURCE = "Stat block"
IN_ATTACKS = ("hit", "attack_damage")  # bonuses that a typed attack already includes
_TITLES = {"resists": "Resistance", "vulnerable": "Vulnerability", "immune": "Immunity"}


class TypedAttack(Ability):
    """An attack that is made from a line of a stat block, and is stored in no file."""


def resistances_of(hero: Hero) -> Iterator[Trait]:
    for degree, types in hero.resistances.items():
        takes = tuple(Takes(type=id, percent=DEGREES[degree]) for id in types)
        name = _TITLES[degree]
        yield Trait(kind="resistance", id=degree, name=name, origin="homebrew", takes=takes)


def as_final(hero: Hero, block: StatBlock, trait: Trait) -> Trait:
    """Return a trait without whatever the stat block's own numbers and resistances settle."""
    modifiers = list(trait.modifiers)
    if isinstance(trait, Class):
        modifiers += [
            m for at, row in trait.levels.items() if at <= hero.level for m in row.modifiers
        ]

    def counts(modifier: Modifier) -> bool:
        is_settled = modifier.stat in (*block.numbers, *IN_ATTACKS, rules.NATURAL)
        return bool(modifier.when) or not is_settled

    listed = {id for types in hero.resistances.values() for id in types}
    takes = (t for t in trait.takes if t.type not in listed or isinstance(trait, Equipment))
    return trait.model_copy(
        update={"modifiers": tuple(filter(counts, modifiers)), "takes": tuple(takes)}
    )


def block_traits(
    hero: Hero, block: StatBlock, sourced: Iterable[tuple[Trait, str]]
) -> list[tuple[Trait, str]]:
    """Return a stat block's attacks, then its entries from packs, and then its powers."""
    entries = [(as_final(hero, block, trait), source) for trait, source in sourced]
    known = {fold(t.name): t for t, _ in entries if isinstance(t, Ability) and t.use == "attack"}
    attacks: dict[str, Ability] = {}
    for line in block.attacks:
        namesake = known.get(fold(line.name)) or known.get(fold(line.name.partition(" (")[0]))
        attack = _attack(line, namesake)
        if attack.id in attacks:  # it is the same ability with another weapon, and counts once
            once = {"modifiers": (), "takes": (), "triggers": (), "id": _id("attack", line.name)}
            attack = attack.model_copy(update=once)
        attacks[attack.id] = attack
    return [
        *((attack, SOURCE) for attack in attacks.values()),
        *((trait, source) for trait, source in entries if trait.id not in attacks),
        *((_power(power), SOURCE) for power in block.powers),
    ]


def _attack(line: BlockAttack, namesake: Ability | None) -> Ability:
    """Return a typed attack. An attack of the same name from a pack adds all else that it does."""
    base = namesake or Ability(
        kind="ability", id=_id("attack", line.name), name=line.name, origin="homebrew", use="attack"
    )
    damage = [Damage(do="damage", flat=part.amount, type=part.type) for part in line.damage]
    others = [effect for effect in base.effects if not is_attack_damage(effect) or effect.when]
    typed = {
        "name": line.name,
        "hit": line.hit,
        "ap": line.cost,
        "limit": line.limit,
        "target": "enemies" if line.area else "enemy",
        "weapon": False,
        "effects": (*damage, *others),
        "gm": " ".join(filter(None, [line.note, base.gm])),
    }
    return TypedAttack.model_construct(**dict(base)).model_copy(update=typed)


def _power(power: Power) -> Ability:
    """Return a power. An action that starts with words like "Heal 60" does that by itself."""
    first, *rest = re.split(r"[.;,](?: and)?(?: |$)| and ", power.text, maxsplit=1)
    healing = healing_in(first) if power.is_action else 0
    return Ability(
        kind="ability",
        id=_id("power", power.name),
        name=power.name,
        origin="homebrew",
        use="ability" if power.is_action else "feature",
        ap=power.cost or 0,
        limit=power.limit,
        target="self",
        effects=(Aid(do="heal", flat=healing),) if healing else (),
        gm="".join(rest) if healing else power.text,
    )


def _id(kind: str, name: str) -> str:
    return f"{kind}-{fold(name).replace(' ', '-')}"[:100]
