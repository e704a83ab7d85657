"""The game Arcanist. docs/arcanist.md says what is published and what we ruled."""

import re
from collections import Counter
from functools import partial

from arpdesk.core.block_fields import block_of
from arpdesk.core.content import Library
from arpdesk.core.field_types import Field, FieldValue, entries, money, number_between, one_of
from arpdesk.core.system import System
from arpdesk.core.text import split_list, whole_number
from arpdesk.systems.arcanist.build.block_rules import BLOCKS
from arpdesk.systems.arcanist.build.character import SKILL, XP, Arcanist
from arpdesk.systems.arcanist.build.derive import derive
from arpdesk.systems.arcanist.content import READY, STOWED, Armor, Gear, Item, Race, Talent, Weapon
from arpdesk.systems.arcanist.rules import SIX
from arpdesk.toolkit.ledger import gear_field, loot_field


def _xp(who: Arcanist, text: str, _library: Library) -> None:
    who.award(XP, whole_number(text) - who.xp_earned, "Earned so far")


def _talents(who: Arcanist, text: str, library: Library) -> None:
    had = {talent.id: talent for talent in who.talents}
    wanted = {talent.id: talent for talent in entries(text, Talent, library)}
    for id, talent in (had | wanted).items():
        if (id in had) != (id in wanted):
            who.toggle_talent(talent)


def _abilities(who: Arcanist, text: str, library: Library) -> None:
    block_of(who)
    _talents(who, text, library)


def _grades(who: Arcanist) -> list[str]:
    """Return the names of its skills, with each mastered one named twice."""
    return [name for name in who.skills for _ in range(who.bought(SKILL + name))]


def _skills(who: Arcanist, text: str, _library: Library) -> None:
    had, wanted = Counter(_grades(who)), Counter(split_list(text))
    for name in (had - wanted).elements():
        who.take_back(SKILL + name)
    for name in (wanted - had).elements():
        who.train(name)


def _score(attribute: str, who: Arcanist, text: str, _library: Library) -> None:
    who.set_score(attribute, number_between(text, 0, 99))


def _attacks(who: Arcanist) -> FieldValue:
    """Return a stat block's attack lines, or else what is added to every attack."""
    if who.block:
        return _BLOCK_FIELDS["attacks"].get(who)
    to_attacks = derive(who).attributes["attacks"]
    return to_attacks.value if to_attacks.sources else ""


def _set_attacks(who: Arcanist, text: str, library: Library) -> None:
    """A plain number is the attribute To attacks, which had this name before stat blocks did."""
    if who.block or not re.fullmatch(r"[-−+]?\d+(?:\.0)?", text):
        _BLOCK_FIELDS["attacks"].set(who, text, library)
    else:
        who.set_total("attacks", whole_number(text), derive(who).attributes["attacks"].value)


_BLOCK_FIELDS = BLOCKS.fields()
SYSTEM = System(
    id="arcanist",
    name="Arcanist",
    character=Arcanist,
    fields={
        "race": one_of("race", Race),
        "xp": Field(lambda who: who.xp_earned, _xp),
        "talents": Field(lambda who: [] if who.block else who.talents, _talents, True),
        "skills": Field(_grades, _skills, True),
        "weapons": gear_field(Weapon, READY),
        "armor": gear_field(Armor, READY),
        "items": gear_field(Gear, READY, but=(Weapon, Armor)),
        "money": money(),
        **{id: Field(partial(Arcanist.score, attribute=id), partial(_score, id)) for id in SIX},
        **_BLOCK_FIELDS,
        "attacks": Field(_attacks, _set_attacks),
        "abilities": Field(lambda who: who.talents if who.block else [], _abilities, True),
        "loot": loot_field(STOWED, Item),
    },
    blocks=BLOCKS,
    sheet=derive,
)
