"""Which field a header of the GM's own may mean."""

import re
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
    "health, hp, ep, hit points, hitpoints, max hp, hp max, max health, "
    "pv, points de vie, puntos de golpe, pontos de vida, lebenspunkte, trefferpunkte, хиты",
    "money, silver, gold, coins, gp",
    "items, gear, equipment, inventory",
    "armor, armour",
    "movement, speed, move",
    "xp, exp, experience",
)
SYNONYMS = {word: line.split(", ") for line in _LINES for word in line.split(", ")}


_SQUEEZED = {word.replace(" ", ""): line for word, line in SYNONYMS.items()}  # as in MaxHP
_ASIDE = re.compile(r"^#+ |[(\[][^()\[\]]*[)\]]$")  # as in “Speed (ft)”
_IN_FULL = re.compile(r"max(?:imum)?|total|base|starting|average|avg\.?")  # as in “Total HP”
_SECRET = re.compile(r"\b(?:gm|dm|keeper|referee|secrets?|hidden|private|spoilers?|truth|twist)\b")
# Two of these columns make one name.
NAME_PARTS = ("first name", "given name", "forename", "last name", "family name", "surname")
_NAME_WORDS = {"name", "names", "nom", "nombre", "nome", "naam", "namn", "nazwa", "имя", "名前"}


def synonym_of(header: str, fields: Collection[str]) -> str | None:
    """Return the field for which this is a usual header, as HP is for health."""
    word = fold(_ASIDE.sub("", header[:200].rstrip(".:")))
    synonyms = _SQUEEZED.get(squeezed := word.replace(" ", ""), [word])
    if "health" in (life := _SQUEEZED.get(_IN_FULL.sub("", squeezed), [])):
        synonyms = [word] if word in map(fold, fields) else life
    elif word in NAME_PARTS:
        synonyms = ["name"]
    elif "notes" in synonyms and is_secret(header):
        synonyms = ["gm notes"]
    elif "tags" in synonyms and is_secret(header):
        synonyms = ["secret tags"]
    return next((field for field in fields if fold(field) in synonyms), None)


def guess_field(header: str, fields: Collection[str]) -> str | None:
    """Return the field for which this is a usual header, or a near spelling."""
    alike = (field for field in fields if abs(len(field) - len(header)) < 2)  # “heal” is no slip
    return synonym_of(header, fields) or nearest(header, alike, MIN_SIMILARITY)


def is_secret(header: str) -> bool:
    """Tell whether a column seems to be for the GM's eyes alone, as “DM only” does."""
    return bool(_SECRET.search(fold(re.sub(r"(?<=[a-zM])(?=[A-Z][a-z])", " ", header[:200]))))


def may_be_names(header: str) -> bool:
    """Tell whether a header has a word for a name in it, as “Display name” has."""
    return bool(_NAME_WORDS.intersection(fold(header[:200]).split()))
