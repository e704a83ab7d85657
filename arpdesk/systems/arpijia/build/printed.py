"""The data that the templates in resources/print/arpijia lay out."""

from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.derive import derive
from arpdesk.systems.arpijia.content.describe import Describer
from arpdesk.systems.arpijia.content.entries import DamageType


def printed(hero: Hero) -> dict[str, object]:
    """Return the sheet as plain data, with the further tables that the paper shows."""
    # A printed sheet is used at any Health, so it leaves out modifiers that depend on Health,
    # and a stat block's phases have not begun.
    sheet = derive(hero.model_copy(update={"phase": 0}), passing=False)
    types = hero.entries(DamageType)
    words = Describer(hero.content, sheet.attributes | sheet.bonuses)
    shielding = f"Shielding {sheet.shielding}" if sheet.shielding else ""
    return sheet.printed() | {
        "at_half": sheet.at_half_health,
        "multipliers": {
            id: rules.multiplied(1, sheet.attributes[id].value) for id in ("damage", "spirit")
        },
        "state_text": ", ".join(filter(None, [sheet.state_text, shielding])),
        "advanced": hero.options.armor_rules == "advanced",
        "margin_doubles": hero.options.margin_doubles,
        "locations": {slot: rules.faces_of(slot) for slot in rules.HIT_LOCATIONS},
        "attack_sources": [[attack.title, attack.line, attack.sources] for attack in sheet.attacks],
        "armor_sources": {slot: piece.points.explanation for slot, piece in sheet.armor.items()},
        "history": [
            [level, gains]
            for level in range(1, hero.level + 1)
            if (gains := _gains(hero, level, words))
        ],
        "magical": [kind.name for kind in types if kind.magical],
    }


def _gains(hero: Hero, level: int, words: Describer) -> str:
    """Return what the Class's table gives at a level: abilities, bonuses and any open choice."""
    row = levels.class_level(hero, level)
    gains = [ability.name for ability in levels.gained_at(hero, level)]
    gains += words.modifiers(row.modifiers)
    if left := levels.left_to_pick(hero, level):
        gains.append(f"choose {' or '.join(map(words.name, left))}")
    text = ", ".join(gains)
    return text[:1].upper() + text[1:]
