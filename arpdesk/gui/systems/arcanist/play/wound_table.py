"""The wound table, with the wounds that the character has."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from arpdesk.engine.sheet_commands import Gain, Lose
from arpdesk.gui.base.events import on_enter
from arpdesk.gui.play.play_controller import PlayController
from arpdesk.gui.systems.arcanist.play.part import RollingPart
from arpdesk.gui.systems.arcanist.play.tiles import WoundTiles, tile
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.state import LASTING_WOUNDS, WOUND_IDS
from arpdesk.systems.arcanist.play.checks import RollAWound, TreatWound


def fill_wound_menu(play: PlayController, face: int, menu: QMenu) -> None:
    """Offer what can be done about a wound that the character has."""
    name, id = rules.WOUNDS[face].name.lower(), WOUND_IDS[face]
    if id in LASTING_WOUNDS and face not in rules.FOR_GOOD:
        menu.addAction("&Treat it", partial(play.do, f"treat {name}", TreatWound(play.me, face)))
    if id in LASTING_WOUNDS and face != rules.UNCONSCIOUS:
        menu.addAction("&Add another", partial(play.do, f"add {name}", Gain(play.me, id)))
    menu.addAction("&Remove it", partial(play.do, f"remove {name}", Lose(play.me, id)))


class WoundTable(RollingPart):
    """Rolls a wound, adds one at a click, and offers to treat those that the character has."""

    FORM = "arcanist/wounds"
    roll: QPushButton
    tiles: WoundTiles

    def wire(self) -> None:
        super().wire()
        self.roll.clicked.connect(lambda: self.do("roll a wound", RollAWound(self.play.me)))
        on_enter(self.die, self.roll.click)
        self.tiles.chosen.connect(lambda face: self._choose(int(face)))

    def refresh(self) -> None:
        who = self.fighter
        counts = {
            str(face): who.wounds.count(face) or int(id in who.statuses)
            for face, id in WOUND_IDS.items()
        }
        self.tiles.counts, shown = counts, []
        for face, wound in rules.WOUNDS.items():
            tip = "You have it. Click to treat it." if counts[str(face)] else "Click to add it."
            shown.append(
                tile(
                    str(face),
                    wound.name,
                    str(face),
                    wound.brief or wound.text,
                    f"{wound.text} {tip}",
                )
            )
        self.tiles.show_actions(shown, "")
        self.tiles.update()

    def _choose(self, face: int) -> None:
        if not self.tiles.counts[str(face)]:
            name = rules.WOUNDS[face].name.lower()
            self.play.do(f"add {name}", Gain(self.play.me, WOUND_IDS[face]))
            return
        fill_wound_menu(self.play, face, menu := QMenu(self))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.tiles.mapToGlobal(self.tiles.card(face - 1).bottomLeft()))
