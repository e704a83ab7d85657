"""The row of filters above the roster's table."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QPushButton, QWidget

from arpdesk.gui.base.forms import load_form
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.storage.listing import Listing


class Filters(QWidget):
    FORM = "roster/filters"
    everyone: QPushButton
    pcs: QPushButton
    npcs: QPushButton
    templates: QPushButton
    tag: EntryBox
    status: QComboBox
    injured: QPushButton
    problems: QPushButton

    changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        load_form(self, self.FORM)
        self._chips: dict[QPushButton, tuple[str, Callable[[Listing], object]]] = {
            self.everyone: ("All", lambda _: True),
            self.pcs: ("PCs", lambda row: row.kind == "pc" and not row.template),
            self.npcs: ("NPCs", lambda row: row.kind == "npc" and not row.template),
            self.templates: ("Templates", lambda row: row.template),
            self.injured: ("Injured", lambda row: row.life_left < row.life_max),
            self.problems: ("Problems", lambda row: row.problems),
        }
        for signal in (
            *(c.clicked for c in self._chips),
            self.tag.activated,
            self.status.activated,
        ):
            signal.connect(self.changed)

    def count(self, listings: Sequence[Listing]) -> None:
        for chip, (title, passes) in self._chips.items():
            count = sum(1 for _ in filter(passes, listings))
            chip.setText(f"{title}  {count:,}")
            chip.setVisible(bool(count) or chip.isChecked() or chip is self.everyone)
        tags = Counter(tag for listing in listings for tag in listing.tags)
        choices = [Choice(tag, f"{tag}  {tags[tag]}") for tag in sorted(tags, key=str.casefold)]
        chosen = self.tag.currentData()
        self.tag.show_choices([Choice("", "Any tag"), *choices], chosen if chosen in tags else "")

    def passing(self, listings: Sequence[Listing]) -> Sequence[Listing]:
        for chip, (_, passes) in self._chips.items():
            if chip.isChecked():
                listings = list(filter(passes, listings))
        if tag := self.tag.currentData():
            listings = [row for row in listings if tag in row.tags]
        if self.status.currentIndex():
            status = self.status.currentText().lower()
            listings = [row for row in listings if row.status == status]
        return listings

    def clear(self) -> None:
        self.everyone.setChecked(True)
        self.injured.setChecked(False)
        self.problems.setChecked(False)
        self.tag.setCurrentIndex(0)
        self.status.setCurrentIndex(0)
