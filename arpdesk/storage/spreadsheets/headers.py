"""Which field a header of the GM's own may mean."""

from collections.abc import Collection

from arpdesk.core.text import fold, nearest

# Several columns can fill one of these, with this between their cells.
JOINED = {"tags": ", ", "secret_tags": ", ", "notes": "\n", "gm_notes": "\n"}
MIN_SIMILARITY = 0.8  # how alike two spellings must be: “Armour” is armor, and “Age” is not damage

# The words of a line mean the same. A game has a field for one of them at most.
_LINES = (
    "name, character, character name, npc, npc name, full name, who, monster, monster name, "
    "creature, creature name, enemy, foe",
    "player, player name, played by",
    "tags, faction, factions, group, location, place",
    "notes, description, appearance, background, comments",
    "gm notes, dm notes, secret, secrets",
    "level, primary level, lvl, lv",
    "lineage, race, species, ancestry",
    "class, primary",
    "health, hp, ep, hit points, hitpoints, max hp, hp max, max health",
    "money, silver, gold, coins, gp",
    "items, gear, equipment, inventory",
    "armor, armour",
    "movement, speed, move",
    "xp, exp, experience",
)
SYNONYMS = {word: line.split(", ") for line in _LINES for word in line.split(", ")}


def synonym_of(header: str, fields: Collection[str]) -> str | None:
    """Return the field for which this is a usual header, as HP is for health."""
    synonyms = SYNONYMS.get(fold(header.rstrip(".:")), ())
    return next((field for field in fields if fold(field) in synonyms), None)


def guess_field(header: str, fields: Collection[str]) -> str | None:
    """Return the field for which this is a usual header, or a near spelling."""
    return synonym_of(header, fields) or nearest(header, fields, MIN_SIMILARITY)
