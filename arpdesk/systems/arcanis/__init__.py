"""Arcanis. docs/arcanis.md gives its author's credit and notice, and says what we ruled."""

from functools import partial

from arpdesk.core.character import Adjustment
from arpdesk.core.content import Library, kinds_of
from arpdesk.core.fields import bounded, entry_setter, setter, yes_or_no
from arpdesk.core.system import System
from arpdesk.core.text import look_up, split_list, whole_number
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.character import POINTS, ArcanisOptions, Citizen, Hand, Office
from arpdesk.systems.arcanis.content import AnyEntry, Armor, Hull
from arpdesk.systems.arcanis.derive import derive


def _points(who: Citizen, text: str, _library: Library) -> None:
    whole = text.strip().removesuffix("½").removesuffix(".5")
    earned = whole_number(whole or "0") + 0.5 * (whole != text.strip())
    who.award(POINTS, earned - who.earned(POINTS), "Earned so far")


def _office(who: Citizen, text: str, _library: Library) -> None:
    offices: dict[str, Office] = {
        "none": "none",
        "elite": "elite",
        "aristocracy": "aristocracy",
        "royalty": "royalty",
    }
    who.appoint(look_up(text.lower().removeprefix("arcanum "), offices, "office"))


def _crew(who: Citizen, text: str, _library: Library) -> None:
    """Each is `name:seat:actions`, or the start of that."""
    for name, *rest in (hand.split(":") for hand in split_list(text)):
        given = zip(
            Hand.model_fields, [name, *(part.strip().lower() for part in rest)], strict=False
        )
        who.crew.append(Hand.model_validate(dict(given)))


def _score(stat: str, who: Citizen, text: str, _library: Library) -> None:
    """A ship buys nothing, so its number is an adjustment."""
    score = bounded(text, 0, 9999)
    if not who.hull:
        who.set_score(stat, score)
    elif amount := score - derive(who).attributes[stat].value:
        who.adjustments.append(Adjustment(stat=stat, amount=amount))


SYSTEM = System(
    id="arcanis",
    name="Arcanis",
    character=Citizen,
    options=ArcanisOptions,
    entry_kinds=kinds_of(AnyEntry),
    fields={
        "points": _points,
        "office": _office,
        "armor": entry_setter("armor", Armor),
        **{flag: setter(flag, yes_or_no) for flag in ("shield", "caster", "healer", "fights")},
        **{types: setter(types, split_list) for types in ("resists", "vulnerable")},
        "hull": entry_setter("hull", Hull),
        "crew": _crew,
        **{stat: partial(_score, stat) for stat in rules.STARTS},
    },
    sheet=derive,
    printed=lambda who: derive(who).printed(),
)
