"""The game Arcanis. docs/arcanis.md gives its author's credit and notice, and our rulings."""

import re
from functools import partial
from typing import get_args

from arpdesk.core.character import Adjustment
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.field_types import Field, flag, money, number_between, one_of, plain
from arpdesk.core.system import System
from arpdesk.core.text import look_up, split_list, whole_number
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.blocks import BLOCKS
from arpdesk.systems.arcanis.build.character import POINTS, Citizen, CrewMember, Office
from arpdesk.systems.arcanis.build.derive import derive
from arpdesk.systems.arcanis.content import Armor, Hull

HULL = one_of("hull", Hull)


def _hull(who: Citizen, text: str, library: Library) -> None:
    if text and who.block:
        _stays_a_character(who)
    HULL.set(who, text, library)


def _stays_a_character(who: Citizen) -> None:
    if not who.hull and (who.block or who.kind == "pc"):
        raise Refusal(f"{who.name} is a character. Make the airship as a new entry.")


def _points(who: Citizen, text: str, _library: Library) -> None:
    if who.block:
        raise Refusal("a stat block has final numbers, and no points.")
    whole = re.sub(r"\s*(½|[.,]50?)$", "", text)
    earned = whole_number(whole or "0") + 0.5 * (whole != text)
    who.award(POINTS, earned - who.earned(POINTS), "Earned so far")


def _office(who: Citizen, text: str, _library: Library) -> None:
    offices: dict[str, Office] = {office: office for office in get_args(Office)}
    who.appoint(look_up(text.lower().removeprefix("arcanum "), offices, "office"))


def _crew(who: Citizen, text: str, _library: Library) -> None:
    """Set the crew from a list of `name:seat:actions`, whose last parts may be left out."""
    links, who.crew = {hand.name: hand.character_id for hand in who.crew}, []
    for name, *rest in (each.rsplit(":", 2) for each in split_list(text)):
        given = [name, *(part.strip().lower() for part in rest)]
        fields = dict(zip(("name", "seat", "actions"), given, strict=False))
        hand = CrewMember.model_validate(fields)
        hand.character_id = links.pop(hand.name, None)  # one who stays aboard stays linked
        who.crew.append(hand)


def _hands(who: Citizen) -> list[str]:
    return [f"{hand.name}:{hand.seat}:{hand.actions}" for hand in who.crew]


def _bought(stat: str, who: Citizen) -> int:
    if who.block:
        return who.combat_stats()[stat].value
    return derive(who).attributes[stat].value if who.hull else who.score(stat)


def _score(stat: str, who: Citizen, text: str, _library: Library) -> None:
    """A ship buys nothing, so its number is an adjustment."""
    score = number_between(text, 0, 9999)
    if who.block:
        who.block = who.block.with_number(stat, score)
    elif not who.hull:
        who.set_score(stat, score)
    elif amount := score - derive(who).attributes[stat].value:
        who.adjustments.append(Adjustment(stat=stat, amount=amount))


SYSTEM = System(
    id="arcanis",
    name="Arcanis",
    character=Citizen,
    fields={
        # The hull comes first, as it decides what the others mean.
        "hull": HULL._replace(set=_hull, settled=_stays_a_character),
        "points": Field(lambda who: who.earned(POINTS), _points),
        "office": Field(lambda who: who.office, _office),
        "armor": one_of("armor", Armor),
        **{name: flag(name) for name in ("shield", "caster", "healer", "fights")},
        **{types: plain(types, split_list, clears=True) for types in ("resists", "vulnerable")},
        "money": money(),
        "crew": Field(_hands, _crew, True),
        **{name: BLOCKS.fields()[name] for name in ("attacks", "powers", "phases", "immune")},
        **{id: Field(partial(_bought, id), partial(_score, id)) for id in rules.STARTS},
    },
    sheet=derive,
    blocks=BLOCKS,
)
