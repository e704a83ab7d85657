"""The row of filters above the roster's table."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QPushButton, QWidget

from arpdesk.core.character import Status
from arpdesk.gui.base.forms import Form
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.storage.listing import Listing


class Filters(Form):
    """Narrows the roster by kind, tag, status, injury and problems."""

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
        self._chips: dict[QPushButton, tuple[str, Callable[[Listing], object]]] = {
            self.everyone: ("All", lambda _: True),
            self.pcs: ("PCs", lambda row: row.kind == "pc" and not row.template),
            self.npcs: ("NPCs", lambda row: row.kind == "npc" and not row.template),
            self.templates: ("Templates", lambda row: row.template),
            self.injured: ("Injured", lambda row: row.is_injured),
            self.problems: ("Problems", lambda row: row.problems),
        }
        for chip in self._chips:
            chip.toggled.connect(partial(self._follow_toggle, chip))
        for box in (self.tag, self.status):
            box.activated.connect(self.changed)

    def count(self, listings: Sequence[Listing]) -> None:
        """Show how many characters pass each filter, and hide those that nobody passes."""
        for chip, (title, passes) in self._chips.items():
            count = sum(1 for _ in filter(passes, listings))
            chip.setText(f"{title}  {count:,}")
            chip.setVisible(bool(count) or chip.isChecked() or chip is self.everyone)
        tags = Counter(tag for listing in listings for tag in listing.tags)
        choices = [Choice(tag, f"{tag}  {tags[tag]}") for tag in sorted(tags, key=str.casefold)]
        chosen = self.tag.currentData()
        self.tag.show_choices([Choice("", "Any tag"), *choices], chosen if chosen in tags else "")

    def passing(self, listings: Sequence[Listing]) -> Sequence[Listing]:
        """Return the characters that pass every filter that is on."""
        for chip, (_, passes) in self._chips.items():
            if chip.isChecked():
                listings = list(filter(passes, listings))
        if tag := self.tag.currentData():
            listings = [row for row in listings if tag in row.tags]
        if self.status.currentIndex():
            status = get_args(Status)[self.status.currentIndex() - 1]  # the form has this order
            listings = [row for row in listings if row.status == status]
        return listings

    def clear(self) -> None:
        with QSignalBlocker(self):
            self.everyone.setChecked(True)
            self.injured.setChecked(False)
            self.problems.setChecked(False)
        self.tag.setCurrentIndex(0)
        self.status.setCurrentIndex(0)

    def _follow_toggle(self, chip: QPushButton, is_on: bool) -> None:
        if is_on or chip in (self.injured, self.problems):  # any other gives way to one that is on
            self.changed.emit()
