"""Small pieces that several games' tabs use: rows of cards and levels, and a bought score."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLabel, QSpinBox

from arpdesk.core.content import Entry, Library
from arpdesk.gui.base.events import leave_undo_to_the_window
from arpdesk.gui.base.forms import shortened
from arpdesk.gui.characters.controller import AnyController, Panel
from arpdesk.gui.widgets.catalogue import origin_tag, source_of
from arpdesk.gui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from arpdesk.toolkit.ledger import LevelledEntry, ModifierEntry

EditOf = Callable[[str], Callable[[Any], object]]  # gives the edit for a row's id


def card_row(card: "ModifierEntry", checked: bool | None = None) -> Row:
    """Return the row for an entry, with its effect at the right."""
    note = card.text if card.text != card.words else ""
    aside, tag = card.words.removesuffix("."), origin_tag(card.origin)
    return Row(card.id, card.name, note, aside, tag=tag, checked=checked, tip=source_of(card))


def secret_of(entry: Entry) -> str:
    """Return the start of an entry's secret, for a row. The Notes tab has all of it."""
    return f"(Secret: {shortened(entry.secret, 200)})" if entry.secret else ""


def connect_choices(
    rows: RowList, controller: AnyController, edit: EditOf, label: Callable[[str], str] = str
) -> None:
    """Make pointing at a row preview its edit, and choosing the row apply it."""
    rows.show_hints(lambda id: controller.preview(edit(id) if id else None))
    rows.chosen.connect(lambda id: controller.edit(label(id), edit(id)))


def level_row(
    class_: "LevelledEntry", level: int, reached: int, cards: Sequence["ModifierEntry"]
) -> Row:
    """Return the row for one level of a class, with the numbers and entries that it brings."""
    gains = class_.amounts_at(level)
    gains.subtract(class_.amounts_at(level - 1))
    numbers = class_.numbers_in_words(gains)
    detail = "\n".join(f"{card.name}: {card.words}" for card in cards)
    tag = "now" if level == reached else ""
    return Row(str(level), f"Level {level}", "", numbers, detail, tag, dim=level > reached)


def class_rows(
    class_: "ModifierEntry", levels: Mapping[int, Iterable[str]], library: Library
) -> Iterator[Row]:
    """Yield a row for what a class gives from the start, and one for each of its abilities."""
    from arpdesk.toolkit.ledger import ModifierEntry

    yield Row("", class_.name, detail=class_.words)
    for level, ids in sorted(levels.items()):
        for card in map(library.get, ids):
            if isinstance(card, ModifierEntry):
                yield Row(
                    "", card.name, detail=card.words, tag=f"Level {level}", tip=source_of(card)
                )


class Score:
    """Connects the spin box of a score that is bought step by step, and the label of its price."""

    def __init__(
        self, panel: Panel[Any, Any], name: str, allowed: range, buy: Callable[[Any, int], object]
    ) -> None:
        stem = name.removesuffix("_level")
        spin, price = panel.findChild(QSpinBox, name), panel.findChild(QLabel, f"{stem}_price")
        assert spin and price
        self.spin, self._price = spin, price
        spin.setRange(allowed[0], allowed[-1])
        spin.setKeyboardTracking(False)  # or typing 14 would first sell down to 1
        leave_undo_to_the_window(spin)
        label = f"change {name.replace('_', ' ').strip()}"
        edit = partial(panel.controller.edit, label, run=name)
        spin.valueChanged.connect(lambda score: edit(lambda character: buy(character, score)))

    def show(self, score: int, price: str) -> None:
        with QSignalBlocker(self.spin):
            self.spin.setValue(max(self.spin.minimum(), min(score, self.spin.maximum())))
        self._price.setText(price)
