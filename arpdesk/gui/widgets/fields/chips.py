"""The control for a list of entries."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from arpdesk.core.authoring.guide import Hint, IdChoices
from arpdesk.gui.base.forms import caption, discard
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.widgets.fields.builders import button
from arpdesk.gui.widgets.fields.controls import ControlHost
from arpdesk.gui.widgets.flow import Flow


class Chips(QWidget):
    """Edits a list of entries. Each is shown as a button, which removes it."""

    def __init__(self, refers: IdChoices, ids: list[str], hint: Hint, host: ControlHost) -> None:
        super().__init__()
        self._host, self._flow = host, Flow(self)
        self._chips: list[tuple[str, QPushButton]] = []
        self.add = button("Add…", "", lambda: host.pick_entry(refers, self.read(), self._take))
        self.new = button("New…", "", lambda: host.make_entry(refers.kind, self._take))
        set_name(self.add, f"{hint.label}: add")
        self.new.setAccessibleName(f"{hint.label}: new {refers.noun}")
        self._add(ids)

    def read(self) -> list[str]:
        return [id for id, _ in self._chips]

    def _add(self, ids: list[str]) -> None:
        for each in (self.add, self.new):
            self._flow.removeWidget(each)
        for id in ids:
            self._flow.addWidget(self._chip(id))
        for each in (self.add, self.new):
            self._flow.addWidget(each)

    def _chip(self, id: str) -> QPushButton:
        name = entry.name if (entry := self._host.library.get(id)) else id
        chip = button(caption(name, 30), "close", lambda: self._remove(id, chip))
        chip.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        chip.setAccessibleName(f"Remove {name}")
        self._chips.append((id, chip))
        return chip

    def _take(self, id: str) -> None:
        self._add([id])
        self._host.rearranged()

    def _remove(self, id: str, chip: QPushButton) -> None:
        self.add.setFocus()
        self._chips.remove((id, chip))
        self._flow.removeWidget(chip)
        discard(chip)
        self._host.rearranged()
