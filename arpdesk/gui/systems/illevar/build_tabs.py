"""The tabs for a character's class and levels, and the two numbers that stand beside the tabs."""

from collections.abc import Iterator
from typing import TypeAlias

from PySide6.QtWidgets import QLabel, QPushButton, QSpinBox, QWidget

from arpdesk.gui.base.forms import set_tip
from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.controller import CharacterController, Panel
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.parts import class_rows, level_row
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import AdventurerSheet
from arpdesk.systems.illevar.content import Class

Controller: TypeAlias = CharacterController[Adventurer, AdventurerSheet]
AdventurerPanel: TypeAlias = Panel[Adventurer, AdventurerSheet]


class BuildTab(AdventurerPanel):
    """Sets the class and the level."""

    FORM = "illevar/build"
    class_: OneOf
    level: QSpinBox
    adjustments: Adjustments

    def wire(self) -> None:
        self.class_.set_field("Cl&ass", "class_", Class, explain=self._explain)

    def _explain(self, class_: Class) -> Iterator[Row]:
        return class_rows(class_, class_.levels, self.controller.library)


class LevelsTab(AdventurerPanel):
    """Lists what each level brings."""

    FORM = "illevar/levels"
    level_up: QPushButton
    history: RowList

    def wire(self) -> None:
        self.level_up.clicked.connect(lambda: level_up(self.controller, self))

    def refresh(self) -> None:
        who, class_ = self.character, self.character.its_class
        levels = range(1, max([who.level, *class_.levels, *class_.gains]) + 1) if class_ else ()
        rows = [level_row(class_, n, who.level, who.gained_at(n)) for n in levels if class_]
        self.history.set_rows(rows, "Choose a class on the Build tab.")


class Defences(AdventurerPanel):
    """Shows the two numbers that the Storyteller asks for in every attack."""

    FORM = "illevar/defences"
    hit_score: QLabel
    reduction: QLabel

    def refresh(self) -> None:
        for label in (self.hit_score, self.reduction):
            value = self.sheet.attributes[label.objectName()]
            label.setText(value.text)
            set_tip(label, value.explanation)


def level_up(controller: Controller, _parent: QWidget) -> None:
    """Raise the level by one, and say in the status bar what that brings."""
    before, level = controller.sheet, controller.character.level + 1
    controller.edit(f"level up to {level}", lambda who: setattr(who, "level", level))
    gains = [
        *map(str, before.changes_to(controller.sheet).values()),
        *(a.name for a in controller.character.gained_at(level)),
    ]
    controller.session.said.emit(", ".join(gains))
