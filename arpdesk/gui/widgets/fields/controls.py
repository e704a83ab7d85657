"""The controls for single values of an entry. `groups.py` makes whole forms of them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QPlainTextEdit, QWidget

from arpdesk.core.authoring import shapes
from arpdesk.core.authoring.guide import Hint, IdChoices
from arpdesk.core.content import Library
from arpdesk.gui.base.events import ignore_wheel, intercept
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.fields.builders import beside, tool
from arpdesk.gui.widgets.flow import Flow

TakeId = Callable[[str], object]


class ControlHost(Protocol):
    """Lists the methods of a dialog that its controls call."""

    @property
    def library(self) -> Library: ...
    def edited(self) -> None: ...
    def rearranged(self) -> None: ...
    def make_entry(self, kind: str, then: TakeId) -> None: ...
    def pick_entry(self, refers: IdChoices, but: list[str], then: TakeId) -> None: ...


class Control(NamedTuple):
    """Pairs a widget that edits one value with the function that reads that value."""

    widget: QWidget
    read: Callable[[], Any]  # None is "left out"


def text(shape: shapes.Text, value: str | None, hint: Hint, host: ControlHost) -> Control:
    if shape.max_length > shapes.LONGEST_LINE:
        box = QPlainTextEdit(value or "", tabChangesFocus=True)
        set_name(box, hint.label)
        box.setPlaceholderText(hint.tip)
        box.setFixedHeight(px(52))
        box.textChanged.connect(host.edited)
        return Control(box, box.toPlainText)
    line = QLineEdit(value or "", maxLength=shape.max_length)
    line.setAccessibleName(hint.label)
    line.setPlaceholderText(hint.tip)
    line.setCursorPosition(0)
    line.textChanged.connect(host.edited)
    return Control(line, lambda: line.text().strip())


class _Spin(QDoubleSpinBox):
    """A number box that shows no trailing zeros."""

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 9).replace(self.locale().groupSeparator(), "")


def number(shape: shapes.Number, value: float | None, hint: Hint, host: ControlHost) -> Control:
    spin = _Spin(decimals=0 if shape.whole else 4)
    spin.setAccessibleName(hint.label)
    spin.setRange(shape.minimum, shape.maximum)
    spin.setSingleStep(1 if shape.whole else 0.5)
    spin.setSpecialValueText(hint.words.get(shape.minimum, ""))
    spin.setValue(value or 0)
    spin.setFixedWidth(px(76))
    ignore_wheel(spin)
    spin.valueChanged.connect(host.edited)
    return Control(spin, lambda: int(spin.value()) if shape.whole else spin.value())


def optional_number(
    shape: shapes.Number, value: float | None, hint: Hint, host: ControlHost
) -> Control:
    """Return a number box beside a tick box, which says whether there is a number at all."""
    inner = number(shape, value, hint, host)
    tick = QCheckBox()
    tick.setAccessibleName(f"Has {hint.label.lower()}")
    tick.setChecked(value is not None)
    inner.widget.setEnabled(tick.isChecked())
    tick.toggled.connect(inner.widget.setEnabled)
    tick.toggled.connect(host.edited)
    return Control(beside(tick, inner.widget), lambda: inner.read() if tick.isChecked() else None)


def flag(value: bool | None, hint: Hint, host: ControlHost) -> Control:
    tick = QCheckBox(hint.label)
    tick.setChecked(bool(value))
    tick.toggled.connect(host.edited)
    return Control(tick, tick.isChecked)


def drop_down(hint: Hint) -> EntryBox:
    """Return an empty drop-down that is as wide as its chosen text."""
    box = EntryBox()
    set_name(box, hint.label)
    ignore_wheel(box)

    def fit(text: str) -> None:
        """Shrink to the text, so that a short choice leaves room on its line."""
        wanted = box.fontMetrics().horizontalAdvance(text) + px(44)
        box.setFixedWidth(min(px(300), max(px(130), wanted)))

    box.currentTextChanged.connect(fit)
    return box


def one_of(words: Mapping[Any, str], value: object, hint: Hint, host: ControlHost) -> Control:
    """Return a drop-down for one of the values that `words` labels."""
    box, values = drop_down(hint), list(words)
    choices = [Choice(str(place), word) for place, word in enumerate(words.values())]
    box.show_choices(choices, str(values.index(value) if value in values else 0))
    box.currentIndexChanged.connect(host.edited)
    return Control(box, lambda: values[box.currentIndex()])


def some_of(shape: shapes.OneOf, values: list[Any], hint: Hint, host: ControlHost) -> Control:
    """Return a tick box for each possible value."""
    flow = Flow(row := QWidget())
    ticks = {v: flag(v in values, Hint(word), host) for v, word in shape.words.items()}
    for tick in ticks.values():
        tick.widget.setMinimumHeight(px(28))
        flow.addWidget(tick.widget)
    order = dict.fromkeys([*values, *ticks])
    return Control(row, lambda: [value for value in order if ticks[value].read()])


def picker(refers: IdChoices, value: str | None, hint: Hint, host: ControlHost) -> Control:
    """Return a drop-down that chooses an entry by name, with a button to make a new one."""
    box = drop_down(hint)

    def offer(current: str | None) -> None:
        names = {"": hint.words.get(None, "Choose…"), **refers.choices(host.library)}
        names.setdefault(current or "", current or "")
        box.show_choices([Choice(*each) for each in names.items()], current or "")

    def take(id: str) -> None:
        offer(id)
        box.setFocus(Qt.FocusReason.OtherFocusReason)
        host.edited()

    offer(value)
    # Entries may have been made since the form was.
    intercept(box, [QEvent.Type.FocusIn], lambda _: offer(box.currentData()))
    box.chosen.connect(host.edited)
    widget: QWidget = box
    if refers.kind:
        name = f"New {refers.kind.replace('_', ' ')}…"
        widget = beside(box, tool("plus", name, lambda: host.make_entry(refers.kind, take)))
    return Control(widget, lambda: box.currentData() or None)
