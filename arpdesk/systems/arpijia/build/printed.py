"""The data that the templates in resources/print/arpijia lay out."""

from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.derive import derive
from arpdesk.systems.arpijia.build.levels import gained_at
from arpdesk.systems.arpijia.content.entries import DamageType

MAX_SPARE_WEAPONS = 1  # on page one


def printed(hero: Hero) -> dict[str, object]:
    """Return the sheet as plain data, with the further tables that the paper shows."""
    # A printed sheet is used at any Health, so it leaves out modifiers that depend on Health.
    sheet = derive(hero, passing=False)
    types = hero.entries(DamageType)
    data = sheet.printed()
    stowed = [place for place, attack in enumerate(sheet.attacks) if attack.stowed]
    left_out = stowed[MAX_SPARE_WEAPONS:]
    return data | {
        "stacking": [row for place, row in enumerate(data["stacking"]) if place not in left_out],
        "at_half": sheet.at_half_health,
        "multipliers": {
            id: rules.multiplied(1, sheet.attributes[id].value) for id in ("damage", "spirit")
        },
        "state_text": sheet.state_text,
        "advanced": hero.options.armor_rules == "advanced",
        "margin_doubles": hero.options.margin_doubles,
        "locations": {slot: rules.faces_of(slot) for slot in rules.HIT_LOCATIONS},
        "attack_sources": [[attack.title, attack.line, attack.sources] for attack in sheet.attacks],
        "history": [
            [level, [ability.name for ability in gained]]
            for level in range(1, hero.level + 1)
            if (gained := gained_at(hero, level))
        ],
        "magical": [kind.name for kind in types if kind.magical],
    }
