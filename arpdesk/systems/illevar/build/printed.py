"""The data that the templates in resources/print/illevar lay out."""

from functools import cache

from arpdesk.core.assets import RESOURCES
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import derive
from arpdesk.systems.illevar.build.faces import face_of
from arpdesk.systems.illevar.content import Ability, Playable

MAX_COPIES = 10  # of one pile, since nobody carries more items than that


def printed(who: Adventurer) -> dict[str, object]:
    """Return the sheet as plain data, with the face of each of its cards and their pictures."""
    # Paper is used all through a fight, so a stat block's phases have not begun.
    sheet = derive(who.model_copy(update={"play": who.play.model_copy(update={"phase": 0})}))
    cards: list[Playable] = [card for card, _ in sheet.cards.values() if isinstance(card, Ability)]
    for pile in who.gear:
        cards += [who.entry(pile.entry, Playable)] * min(pile.count, MAX_COPIES)
    faces = [face_of(card) for card in cards]
    return sheet.printed() | {
        "faces": [face._asdict() | {"effects": [*map(list, face.effects)]} for face in faces],
        "pictures": {face.picture: _svg(face.picture) for face in faces},
    }


@cache
def _svg(picture: str) -> str:
    return (RESOURCES / "icons" / "illevar" / f"{picture}.svg").read_text(encoding="utf-8")
