"""What the parts of Illevar's Play tab have in common."""

from typing import cast

from PySide6.QtWidgets import QLineEdit

from arpdesk.gui.base.events import leave_undo_to_the_window
from arpdesk.gui.base.theme import px
from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.gui.systems.illevar.card_painting import Card
from arpdesk.systems.illevar.build.derive import to_hit
from arpdesk.systems.illevar.build.faces import face_of
from arpdesk.systems.illevar.content import Playable, Worn
from arpdesk.systems.illevar.play import actions, playing
from arpdesk.systems.illevar.play.combatant import Creature


class TablePart(PlayPart):
    """A piece of the Play tab that shows an Illevar creature."""

    @property
    def creature(self) -> Creature:
        return cast(Creature, self.who)

    def as_it_lies(self, card: Playable) -> Card:
        """Return a card with the bonuses that it has in this creature's hand just now."""
        who = self.creature
        if isinstance(card, Worn):
            return Card(face_of(card))
        hit = to_hit(card, who.stats.sheet.attributes).value
        damage = playing.damage_dealt(0, card, who).value
        return Card(face_of(card, hit, damage), actions.objection(who, card).in_brief)

    def sums_of(self, card: Playable) -> str:
        """Return the sums behind an attack's present bonuses, or "" for any other card."""
        if card.damage is None:
            return ""
        hit = to_hit(card, self.creature.stats.sheet.attributes).sources
        damage = playing.damage_dealt(0, card, self.creature).sources[1:]
        sums = (
            "".join(f" {'−' if n < 0 else '+'} {abs(n)} {name}" for name, n in terms)
            for terms in (hit, damage)
        )
        pattern = f"To hit is d10{{}}. Damage is d{card.die}{{}}."
        return pattern.format(*sums).replace(f" {card.name}", "")


def prepare_die_box(box: QLineEdit, width: int = 46) -> None:
    box.setFixedWidth(px(width))
    leave_undo_to_the_window(box)
