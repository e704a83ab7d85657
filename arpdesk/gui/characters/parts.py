"""Small pieces that several games' tabs use: rows of cards and levels, and a bought score."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLabel, QSpinBox

from arpdesk.core.content import Entry
from arpdesk.core.text import signed
from arpdesk.gui.base.events import leave_undo_to_the_window
from arpdesk.gui.characters.controller import CharacterController, Panel
from arpdesk.gui.widgets.catalogue import provenance, tag_of
from arpdesk.gui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from arpdesk.toolkit.ledger import ModifierEntry


def card_row(card: "ModifierEntry", checked: bool | None = None) -> Row:
    note = card.text if card.text != card.words else ""
    aside, tag = card.words.removesuffix("."), tag_of(card.origin)
    return Row(card.id, card.name, note, aside, tag=tag, checked=checked, tip=provenance(card))


def secret_of(entry: Entry) -> str:
    """Return the start of an entry's secret, for a row. The Notes tab has all of it."""
    return (
        f"(Secret: {entry.secret[:200]}{'…' if entry.secret[200:] else ''})" if entry.secret else ""
    )


def offer(
    rows: RowList,
    controller: CharacterController[Any, Any],
    edit: Callable[[str], Callable[[Any], object]],
    label: Callable[[str], str] = str,
) -> None:
    """Pointing at a row previews its edit, and choosing the row makes it."""
    rows.offer(lambda id: controller.preview(edit(id) if id else None))
    rows.chosen.connect(lambda id: controller.edit(label(id), edit(id)))


def level_row(
    class_: "ModifierEntry", level: int, reached: int, cards: Sequence["ModifierEntry"]
) -> Row:
    gains = {m.stat: m.at_level(level) - m.at_level(level - 1) for m in class_.modifiers if m.every}
    numbers = ", ".join(f"{class_.labels[stat]} {signed(n)}" for stat, n in gains.items() if n)
    names, tag = ", ".join(card.name for card in cards), "now" * (level == reached)
    return Row(str(level), f"Level {level}", numbers, names, tag=tag, dim=level > reached)


class Score:
    """A spin box for something that is bought step by step, and the label for its price."""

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
        spin.valueChanged.connect(
            lambda n: panel.controller.edit(label, lambda who: buy(who, n), name)
        )

    def show(self, score: int, price: str) -> None:
        with QSignalBlocker(self.spin):
            self.spin.setValue(max(self.spin.minimum(), min(score, self.spin.maximum())))
        self._price.setText(price)
