"""Giving tags to a selection, and taking them away."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from arpdesk.core.text import split_list
from arpdesk.gui.kit.forms import Dialog
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.listing import Listing


class TagDialog(Dialog):
    FORM = "roster/tag"
    typed: QLineEdit
    tags: RowList

    def __init__(
        self,
        parent: QWidget,
        selected: Sequence[Listing],
        everyone: Sequence[Listing],
        retag: Callable[[list[str], set[str]], object],
    ) -> None:
        super().__init__(parent)
        self._size, self._held = len(selected), Counter(t for row in selected for t in {*row.tags})
        self._known = sorted({tag for row in everyone for tag in row.tags}, key=str.casefold)
        self._changed: dict[str, bool] = {}
        self.tags.chosen.connect(self._toggle)
        self.accepted.connect(lambda: retag(self._added(), self._removed()))
        self._refresh()

    def _added(self) -> list[str]:
        """A typed tag takes the spelling of one that exists."""
        spelt = {tag.casefold(): tag for tag in self._known}
        typed = (spelt.get(tag.casefold(), tag) for tag in split_list(self.typed.text()))
        return [*(tag for tag, on in self._changed.items() if on), *typed]

    def _removed(self) -> set[str]:
        return {tag for tag, on in self._changed.items() if not on}

    def _is_on(self, tag: str) -> bool:
        return self._changed.get(tag, self._held[tag] == self._size)

    def _toggle(self, tag: str) -> None:
        self._changed[tag] = not self._is_on(tag)
        self._refresh()

    def _refresh(self) -> None:
        def row(tag: str) -> Row:
            some = 0 < self._held[tag] < self._size and tag not in self._changed
            aside = f"{self._held[tag]} of {self._size} have it" * some
            return Row(tag, tag, aside=aside, checked=self._is_on(tag))

        self.tags.set_rows([*map(row, self._known)] or [Row("", "No tags yet", dim=True)])
