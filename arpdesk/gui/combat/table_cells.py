"""The cells of the table of an action on several: dice to type over, decisions, and remarks."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from arpdesk.core.errors import Refusal
from arpdesk.engine.prompts import typed_faces
from arpdesk.engine.rows import Decision, Dice, Given, Part, Remark
from arpdesk.gui.base.events import ignore_wheel, intercept, leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import discard, set_tip, shortened, without_margins
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.widgets.labels import plain_label

Give = Callable[[str, Given | None], object]  # sets what has this key, or takes it back
LONGEST_LINE = 17  # letters; longer ones wrap


class DiceBox(QLineEdit):
    """Shows the program's roll, and takes real dice as they are typed over it."""

    part: Dice
    problem = ""  # why what is typed is no roll

    def __init__(self, parent: QWidget, give: Give, go_on: Callable[[], object]) -> None:
        super().__init__(parent, maxLength=60, alignment=Qt.AlignmentFlag.AlignCenter)
        self._give = give
        self.textEdited.connect(self._take)
        on_enter(self, go_on)
        leave_undo_to_the_window(self)
        intercept(self, [QEvent.Type.ShortcutOverride], lambda key: key.text().isalpha())
        intercept(self, [QEvent.Type.MouseButtonPress], self._select)
        intercept(self, [QEvent.Type.FocusOut], lambda _: self._show_faces())

    def show_part(self, part: Dice, row: str) -> None:
        self.part, question = part, part.question
        self.setFixedWidth(px(30 if part.number == 1 and part.sides < 100 else 44))
        self.setAccessibleName(f"{row}: {question.title}")
        set_tip(self, f"{question.title}. {question.detail}")
        self.setPlaceholderText(str(sum(part.faces)))
        set_role(self, "bad_die" if self.problem else "real_die" if part.is_typed else "die")
        if not (self.hasFocus() and self.isModified()):
            self._show_faces()

    def _show_faces(self) -> None:
        if not self.problem:
            self.setText(self.placeholderText())
            self.selectAll() if self.hasFocus() else self.deselect()

    def _select(self, _event: QEvent) -> bool:
        """Make a click select the roll, so that typing replaces it."""
        self.setFocus()
        self.selectAll()
        return True

    def _take(self, text: str) -> None:
        faces, self.problem, part = None, "", self.part
        try:
            faces = typed_faces(part.number, part.sides, text.strip()) if text.strip() else None
        except Refusal as refusal:
            self.problem = f"{self.accessibleName()}. {refusal}"
        self._give(part.key, faces)


class DecisionBox(QComboBox):
    """Lists the answers to one of a row's questions."""

    part: Decision

    def __init__(self, parent: QWidget, give: Give, go_on: Callable[[], object]) -> None:
        super().__init__(parent)
        self._give = give
        on_enter(self, go_on)
        self.setProperty("role", "decision")
        self.setFixedWidth(px(98))
        ignore_wheel(self)
        self.activated.connect(lambda place: give(self.part.key, self.itemData(place)))

    def show_part(self, part: Decision, row: str) -> None:
        self.part, question, name = part, part.question, part.name.capitalize()
        set_name(self, f"{row}: {question.title}")
        set_tip(self, f"{question.title} {question.detail}")
        self.clear()
        if question.declines:
            self.addItem(question.declines.label, question.declines.value)
        for value, label in question.choices:  # "1 AP" alone would not say what it buys
            self.addItem(f"{name} {label}" if label[:1].isdecimal() else label, value)
        self.setCurrentIndex(self.findData(part.value))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + px(16))

    def pick(self, number: int) -> bool:
        """Give the choice with this number or, with 0, decline. Return whether there is one."""
        question = self.part.question
        answers = [question.declines, *question.choices]
        if choice := answers[number] if number < len(answers) else None:
            self._give(self.part.key, choice.value)
        return bool(choice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave digits and arrows to the page. Space opens the list."""
        if event.key() == Qt.Key.Key_Space or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def paintEvent(self, _event: QPaintEvent) -> None:
        """Show the answer without its chance or price, for which only the list has room."""
        self.initStyleOption(option := QStyleOptionComboBox())
        text, room = re.split(r" · | \S+%", self.currentText())[0], self.width() - px(28)
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class Cell(QWidget):
    """Shows one cell's parts. A box lasts as long as its part does, so it keeps the keyboard."""

    def __init__(self, parent: QWidget, give: Give, go_on: Callable[[], object]) -> None:
        super().__init__(parent)
        self._give, self._go_on = give, go_on
        self._grid = without_margins(QGridLayout(self), px(4))
        self._grid.setVerticalSpacing(1)
        self._grid.setColumnStretch(3, 1)
        self._shown: object = None
        self.boxes: dict[str, DiceBox | DecisionBox] = {}
        self.labels: list[QLabel] = []

    def show_parts(self, parts: Sequence[Part], row: str, role: str) -> None:
        """Show the parts, with their remarks' main words in the style of `role`."""
        if (parts, row, role) == self._shown:
            for box in self.boxes.values():  # a typed problem may have come or gone
                if isinstance(box, DiceBox):
                    box.show_part(box.part, row)
            return
        self._shown, old, self.boxes = (parts, row, role), self.boxes, {}
        while self._grid.takeAt(0):
            pass
        for label in self.labels:
            discard(label)
        self.labels = []
        for line, (items, detail) in zip(count(0, 2), _lines(parts)):
            for place, item in enumerate(items):
                if isinstance(item, str):
                    self._grid.addWidget(self._label(item, role), line, place, 1, 4 - place)
                else:
                    self._grid.addWidget(box := self._box(item, old, row), line, place)
                    box.show()
            if detail:
                self._grid.addWidget(self._label(detail, "small"), line + 1, 0, 1, 4)
        for key in old.keys() - self.boxes.keys():
            discard(old[key])

    def _label(self, text: str, role: str) -> QLabel:
        self.labels.append(label := plain_label(role, text=shortened(text, 160)))
        label.setWordWrap(max(map(len, text.splitlines())) > LONGEST_LINE)
        return label

    def _box(
        self, part: Dice | Decision, old: dict[str, DiceBox | DecisionBox], row: str
    ) -> DiceBox | DecisionBox:
        box = old.get(part.key)
        if isinstance(part, Dice):
            box = box if isinstance(box, DiceBox) else DiceBox(self, self._give, self._go_on)
            box.show_part(part, row)
        else:
            box = (
                box if isinstance(box, DecisionBox) else DecisionBox(self, self._give, self._go_on)
            )
            box.show_part(part, row)
        self.boxes[part.key] = box
        return box


def _lines(parts: Sequence[Part]) -> Iterator[tuple[list[Dice | Decision | str], str]]:
    """Break a cell into lines of up to two boxes and some words, each with the detail under it."""
    items: list[Dice | Decision | str] = []
    details: list[str] = []
    for part in parts:
        item = part.text if isinstance(part, Remark) else part
        is_closed = details or (items and isinstance(items[-1], str))
        is_full = isinstance(item, Decision) or (isinstance(item, Dice) and len(items) > 1)
        if item and (is_closed or (items and is_full)):
            yield items, "\n".join(details)
            items, details = [], []
        items += [item] if item else []
        details += [part.detail] if isinstance(part, Remark) and part.detail else []
    yield items, "\n".join(details)
