"""Giving tags to a selection, taking them away, and making them secret."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QWidget

from arpdesk.core.character import Character
from arpdesk.core.text import fold, split_list
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.listing import Listing


class Retagging(NamedTuple):
    """The dialog's answer. Tags are given to the selection, and are secret or open on everyone."""

    selected: set[str]  # the ids of characters
    added: list[str]
    removed: set[str]
    secret: set[str]  # every tag that is secret from now on, folded

    def affected(self, everyone: Iterable[Listing]) -> list[str]:
        """Return the ids of the selection, and of those who have a tag whose secrecy changes."""
        return [
            row.id
            for row in everyone
            if row.id in self.selected
            or any((fold(tag) in self.secret) != (tag in row.secret_tags) for tag in row.tags)
        ]

    def apply(self, character: Character) -> None:
        tags = [*character.tags, *character.secret_tags]
        if character.id in self.selected:
            tags = [*(tag for tag in tags if tag not in self.removed), *self.added]
        character.tags, character.secret_tags = list(dict.fromkeys(tags)), []
        character.hide_tags(self.secret)


class TagDialog(Dialog):
    """Asks which tags the selected characters get or lose, and which tags are secret."""

    FORM = "roster/tag"
    typed: QLineEdit
    typed_are_secret: QCheckBox
    tags: RowList
    secrecy: QPushButton

    def __init__(
        self,
        parent: QWidget,
        selected: Sequence[Listing],
        everyone: Sequence[Listing],
        retag: Callable[[Retagging], object],
    ) -> None:
        super().__init__(parent)
        self._size, self._held = len(selected), Counter(t for row in selected for t in {*row.tags})
        self._ids = {row.id for row in selected}
        in_use = {tag for row in everyone if not row.in_trash for tag in row.tags}
        secret = {tag for row in everyone for tag in row.secret_tags}
        self._known = sorted(in_use | secret, key=str.casefold)
        self._secret = set(map(fold, secret))
        self._changed: dict[str, bool] = {}
        self.tags.chosen.connect(self._toggle)
        self.tags.currentRowChanged.connect(self._show_secrecy_button)
        self.secrecy.clicked.connect(self._toggle_secrecy)
        self.accepted.connect(lambda: retag(self._answer()))
        self._refresh()

    def _answer(self) -> Retagging:
        """Return what the user chose. A typed tag takes the spelling of one that exists."""
        spelt = {tag.casefold(): tag for tag in self._known}
        typed = [spelt.get(tag.casefold(), tag) for tag in split_list(self.typed.text())]
        added = [*(tag for tag, on in self._changed.items() if on), *typed]
        removed = {tag for tag, on in self._changed.items() if not on}
        newly_secret = map(fold, typed) if self.typed_are_secret.isChecked() else ()
        return Retagging(self._ids, added, removed, self._secret.union(newly_secret))

    def _toggle_secrecy(self) -> None:
        self._secret ^= {fold(self.tags.current_id)}
        self._refresh()

    def _show_secrecy_button(self) -> None:
        tag = self.tags.current_id
        self.secrecy.setEnabled(bool(tag))
        self.secrecy.setText("&Make public" if fold(tag) in self._secret else "&Make secret")

    def _is_on(self, tag: str) -> bool:
        return self._changed.get(tag, self._held[tag] == self._size)

    def _toggle(self, tag: str) -> None:
        self._changed[tag] = not self._is_on(tag)
        self._refresh()

    def _refresh(self) -> None:
        def row(tag: str) -> Row:
            some = 0 < self._held[tag] < self._size and tag not in self._changed
            aside = f"{self._held[tag]} of {self._size} have it" if some else ""
            secrecy = "secret" if fold(tag) in self._secret else ""
            return Row(tag, tag, secrecy, aside, checked=self._is_on(tag))

        self.tags.set_rows(map(row, self._known), "No tags yet")
        self._show_secrecy_button()
