"""The live sheet and the lines of a game whose characters are `LedgerCharacter`s."""

from collections.abc import Sequence
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QLabel,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from arpdesk.core.sheet import Fact
from arpdesk.core.text import number
from arpdesk.gui.characters.controller import AnyController, Panel
from arpdesk.gui.characters.typed_damage import take_typed_damage
from arpdesk.gui.widgets.catalogue import origin_tag
from arpdesk.gui.widgets.labels import plain_label, show_text
from arpdesk.gui.widgets.meters import Bar
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.gui.widgets.values import ValueTable

LedgerPanel = Panel[Any, Any]


class LiveSheet(LedgerPanel):
    """Shows a character's pools, attacks and totals beside its tabs."""

    FORM = "characters/sheet"
    pools: QVBoxLayout
    state: QLabel
    quick: QLineEdit
    recover: QPushButton
    outcome: QLabel
    values: ValueTable
    attacks: RowList

    def wire(self) -> None:
        self.meters = {id: (plain_label("heading"), Bar()) for id in self.sheet.pools}
        for widget in (widget for meter in self.meters.values() for widget in meter):
            self.pools.addWidget(widget)
        take_typed_damage(self.controller, self.quick, self.outcome)
        self.recover.clicked.connect(self._rest)
        self.controller.previewed.connect(self.values.show_changes)

    def refresh(self) -> None:
        for id, (label, bar) in self.meters.items():
            pool = self.sheet.pools[id]
            label.setText(f"{pool.label}  {number(pool.current)} / {pool.max}")
            bar.show_pool(pool)
            label.setVisible(bool(pool.max))
            bar.setVisible(bool(pool.max))
        show_text(self.state, self.sheet.state)
        self.outcome.hide()
        lines = [line for line in self.sheet.lines if line.section == self.sheet.lines[0].section]
        self.attacks.set_rows([Row("", line.label, aside=line.text) for line in lines])
        self.values.show_values({id: v for id, v in self.sheet.attributes.items() if v.sources})

    def _rest(self) -> None:
        from arpdesk.engine.commands import Rest  # the engine is not needed at the start

        self.controller.play_and_say("rest", Rest(self.controller.player.me))


def roll_a_check(controller: AnyController, parent: QWidget) -> None:
    """Open the dialog for checks. It is imported late, as it needs the engine."""
    from arpdesk.gui.characters.check_dialog import CheckDialog

    CheckDialog(controller, parent).open()


class LinesTab(LedgerPanel):
    """Lists the sheet's lines under the headings that a subclass names in `SECTIONS`."""

    FORM = "characters/lines"
    SECTIONS: ClassVar[Sequence[str]]
    column: QVBoxLayout

    def wire(self) -> None:
        self.lists = {}
        for section in self.SECTIONS:
            self.column.addWidget(plain_label("heading", text=section))
            self.column.addWidget(rows := RowList(self))
            rows.setAccessibleName(section)
            rows.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.lists[section] = rows

    def refresh(self) -> None:
        def row(place: int, line: Fact) -> Row:
            text = line.text.removesuffix(".")
            return Row(str(place), line.label, "", text, line.sources, origin_tag(line.origin))

        for section, rows in self.lists.items():
            lines = (line for line in self.sheet.lines if line.section == section)
            rows.set_rows((row(*each) for each in enumerate(lines)), "None")
