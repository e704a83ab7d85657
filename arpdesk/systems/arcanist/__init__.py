"""Arcanist. docs/arcanist.md says what is published and what we ruled."""

from functools import partial

from arpdesk.core.content import Library, kinds_of
from arpdesk.core.fields import bounded, entry_setter, gear_setter
from arpdesk.core.system import System
from arpdesk.core.text import split_list, whole_number
from arpdesk.systems.arcanist.character import XP, Arcanist, ArcanistOptions
from arpdesk.systems.arcanist.content import AnyEntry, Armor, Gear, Race, Talent, Weapon
from arpdesk.systems.arcanist.derive import derive
from arpdesk.systems.arcanist.rules import SIX


def _xp(who: Arcanist, text: str, _library: Library) -> None:
    who.award(XP, whole_number(text) - who.xp_earned, "Earned so far")


def _talents(who: Arcanist, text: str, library: Library) -> None:
    for name in split_list(text):
        if (talent := library.find(name, Talent)) not in who.talents:
            who.toggle_talent(talent)


def _skills(who: Arcanist, text: str, _library: Library) -> None:
    for name in split_list(text):
        who.train(name)


def _score(attribute: str, who: Arcanist, text: str, _library: Library) -> None:
    who.set_score(attribute, bounded(text, 0, 99))


SYSTEM = System(
    id="arcanist",
    name="Arcanist",
    character=Arcanist,
    options=ArcanistOptions,
    entry_kinds=kinds_of(AnyEntry),
    fields={
        "race": entry_setter("race", Race),
        "xp": _xp,
        "talents": _talents,
        "skills": _skills,
        "weapons": gear_setter(Weapon),
        "armor": gear_setter(Armor),
        "items": gear_setter(Gear),
        **{attribute: partial(_score, attribute) for attribute in SIX},
    },
    sheet=derive,
    printed=lambda who: derive(who).printed(),
)
