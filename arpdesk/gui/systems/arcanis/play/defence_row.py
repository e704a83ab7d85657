"""The defender's roll, which is the only one in the game."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.core.text import percent
from arpdesk.gui.base import theme
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import set_tip
from arpdesk.gui.base.theme import px
from arpdesk.gui.systems.arcanis.play.part import FighterPart
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.picture import Picture
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.play import hitting, lines

FACES = range(1, 21)


class DieFaces(Picture):
    """Paints the faces of a d20, with those filled on which an attack hits. A click gives one."""

    chosen = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._ac = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(px(28))

    def show_ac(self, ac: int) -> None:
        self.setAccessibleDescription(f"Hit on {max(0, 20 - ac)} or less")
        if ac != self._ac:  # it is slow to paint, and most steps leave it as it is
            self._ac = ac
            self.update()

    def box_of(self, face: int) -> QRect:
        pitch = (self.width() + px(3)) / len(FACES)
        return QRect(round((face - 1) * pitch), 0, round(pitch) - px(3), self.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(px(20) * len(FACES), self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for face in FACES:
            is_here = self.box_of(face).contains(event.position().toPoint())
            if is_here and event.button() == Qt.MouseButton.LeftButton:
                self.chosen.emit(face)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors = theme.colors
        with QPainter(self) as painter:
            for face in FACES:
                box, hits = self.box_of(face), rules.is_hit(face, self._ac)
                fill, edge = (colors.selection, colors.danger) if hits else ("", colors.border)
                ink, weight = (colors.danger, 600) if hits else (colors.muted, 400)
                paint.draw_box(painter, box, fill, edge, 5)
                paint.draw_text(painter, box, str(face), ink, 12, weight, paint.CENTER)


class DefenceRow(FighterPart):
    """Takes the damage of attacks on the character, and rolls its defence against each."""

    FORM = "arcanis/defence"
    ac: QLabel
    odds: ElidedLabel
    faces: DieFaces
    damage: QLineEdit
    outcome: ElidedLabel
    die: QLineEdit
    roll: QPushButton

    def wire(self) -> None:
        self.damage.setFixedWidth(px(170))
        self.die.setFixedWidth(px(64))
        for box in (self.damage, self.die):
            leave_undo_to_the_window(box)
            on_enter(box, self.roll.click)
        self.damage.textChanged.connect(self._show_outcome)
        self.roll.clicked.connect(lambda: self._defend(self.die.text()))
        self.faces.chosen.connect(lambda face: self._defend(str(face)))

    def refresh(self) -> None:
        ac = hitting.armor_class(self.fighter)
        chance = percent(rules.chance_to_be_hit(ac.value))
        hit = f"Hit on {20 - ac.value} or less ({chance})"
        self.ac.setText(f"AC {ac.value}")
        self.odds.setText(hit if ac.value < rules.UNHITTABLE else "Cannot be hit")
        sources = self.controller.sheet.attributes["ac"].explanation, *ac.terms()[1:]
        set_tip(self.ac, " ".join(sources))
        self.faces.show_ac(ac.value)
        self._show_outcome()

    @property
    def _typed(self) -> str:
        return self.damage.text().strip() or str(rules.DAMAGE)

    @property
    def _is_asked(self) -> bool:
        """Whether an attack in a running fight waits for this character's roll."""
        open = self.play.sheet.waiting
        return bool(open and (open.prompt.who.id, open.prompt.id) == (self.who.id, "defence"))

    def _show_outcome(self) -> None:
        self.damage.setDisabled(is_asked := self._is_asked)
        if is_asked:
            self.outcome.setText("An attack waits for your roll.")
            return
        try:
            first, *others = lines.read_incoming(self.fighter, self._typed)
        except Refusal:  # it may be half typed, and rolling says what is wrong
            self.outcome.setText("")
            return
        damage, _ = hitting.after_defences(self.fighter, *first)
        why = f" ({damage.explanation})" if damage.sources[1:] else ""
        self.outcome.setText(f"{'The first' if others else 'A'} hit takes {damage.text} HP{why}")

    def _defend(self, dice: str) -> None:
        if self.play.run_line(dice if self._is_asked else f"defend {self._typed}", dice):
            self.die.clear()
            self.damage.selectAll()
