"""The form for any entry, made from its shape: records, lists, tables and variants."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from arpdesk.core.authoring import shapes
from arpdesk.core.authoring.guide import Hint, IdChoices
from arpdesk.core.authoring.shapes import ListOf, OptionalOf, Record, Shape, Table, Variant
from arpdesk.core.errors import Refusal
from arpdesk.core.text import titled
from arpdesk.gui.base.forms import discard, in_reading_order, set_tip, without_margins
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets.entry_box import EntryBox
from arpdesk.gui.widgets.fields import controls
from arpdesk.gui.widgets.fields.builders import beside, button, column, tool
from arpdesk.gui.widgets.fields.chips import Chips
from arpdesk.gui.widgets.fields.controls import Control, ControlHost
from arpdesk.gui.widgets.flow import Flow
from arpdesk.gui.widgets.labels import plain_label


def control_of(shape: Shape, value: Any, hint: Hint, host: ControlHost) -> Control:
    """Return the control that edits a value of this shape."""
    group: RecordEditor | VariantEditor | ListEditor | Chips
    match shape:
        case shapes.Text():
            return controls.text(shape, value, hint, host)
        case shapes.Number():
            return controls.number(shape, value, hint, host)
        case shapes.Flag():
            return controls.flag(value, hint, host)
        case shapes.OneOf(words):
            return controls.one_of(words, value, hint, host)
        case OptionalOf(shapes.OneOf(words)):
            return controls.one_of({None: hint.words[None], **words}, value, hint, host)
        case OptionalOf(shapes.Number() as inner):
            return controls.optional_number(inner, value, hint, host)
        case OptionalOf(inner_shape):
            return control_of(inner_shape, value, hint, host)
        case IdChoices():
            return controls.picker(shape, value, hint, host)
        case ListOf(shapes.OneOf() as choice):
            return controls.some_of(choice, list(value or ()), hint, host)
        case ListOf(IdChoices() as refers):
            group = Chips(refers, list(value or ()), hint, host)
        case ListOf() | Table():
            group = ListEditor(shape, value or {}, hint, host)
        case Variant():
            group = VariantEditor(shape, value or {}, host)
        case Record():
            group = RecordEditor(shape, value or {}, host)
    return Control(group, group.read)


class RecordEditor(QWidget):
    """Edits a record. If `roomy`, each field has a line. Otherwise single values share one."""

    def __init__(
        self,
        record: Record,
        values: Mapping[str, Any],
        host: ControlHost,
        given: Mapping[str, Control] = {},
        roomy: bool = False,
        elsewhere: Mapping[str, Control] = {},
    ) -> None:
        """`given` replaces some controls. Those that are `elsewhere` are read, but not laid out."""
        super().__init__()
        self._record, self._form = record, without_margins(QFormLayout(self))
        self._form.setVerticalSpacing(8 if roomy else 6)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)
        self._line: Flow | None = None
        self.controls = dict(elsewhere)
        for name, part in (each for each in record.parts.items() if each[0] not in elsewhere):
            value = values.get(name, part.default)
            self.controls[name] = given.get(name) or control_of(part.shape, value, part.hint, host)
            self._place(part, self.controls[name].widget, roomy)

    def read(self) -> dict[str, Any]:
        values = {name: control.read() for name, control in self.controls.items()}
        return {name: value for name, value in values.items() if value is not None}

    def hide_unused_fields(self) -> None:
        """Hide each empty field that means nothing with the present values of the others."""
        for name, part in self._record.parts.items():
            if part.hint.only_if:
                (other, wanted), control = part.hint.only_if, self.controls[name]
                value = control.read()
                holds = value != [] and value != part.default
                is_relevant = self.controls[other].read() in wanted
                self._form.setRowVisible(control.widget, holds or is_relevant)

    def _place(self, part: shapes.Part, widget: QWidget, roomy: bool) -> None:
        hint, is_list = part.hint, isinstance(part.shape, ListOf | Table)
        label = plain_label("" if roomy else "small")
        label.setText("" if isinstance(part.shape, shapes.Flag) else hint.label)
        for each in (label, widget):
            set_tip(each, hint.tip)
        if is_list:
            widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        if roomy or is_list:
            label.setMinimumHeight(px(28))
            self._form.addRow(label, widget)
        else:
            if self._line is None:
                self._line = Flow(row := QWidget())
                self._form.addRow(row)
            self._line.addWidget(column(label, widget))


class VariantEditor(QWidget):
    """Edits a variant, such as an effect. Choosing another case keeps the values that both have."""

    def __init__(self, variant: Variant, values: Mapping[str, Any], host: ControlHost) -> None:
        super().__init__()
        self._variant, self._host = variant, host
        self._layout = without_margins(QVBoxLayout(self))
        self.fields = self._build(values)

    def read(self) -> dict[str, Any]:
        return self.fields.read()

    def _build(self, values: Mapping[str, Any]) -> RecordEditor:
        tag, cases = self._variant.tag, self._variant.cases
        record = cases[case := values.get(tag, next(iter(cases)))]
        hint = record.parts[tag].hint
        words = {each: hint.words.get(each, titled(each)) for each in cases}
        chooser = controls.one_of(words, case, hint, self._host)
        assert isinstance(chooser.widget, EntryBox)
        chooser.widget.chosen.connect(self._switch)
        self._layout.addWidget(fields := RecordEditor(record, values, self._host, {tag: chooser}))
        return fields

    def _switch(self) -> None:
        old, self.fields = self.fields, self._build(self.fields.read())
        self._layout.removeWidget(old)
        self._host.rearranged()
        self.fields.controls[self._variant.tag].widget.setFocus()
        discard(old)


class Card(QFrame):
    """Shows one item of a list, or one row of a table with its key."""

    def __init__(self, key: Control | None, value: Control, tools: list[QWidget]) -> None:
        super().__init__()
        self.key, self.value = key, value
        self.setProperty("role", "card")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 6, 4, 6)
        layout.setSpacing(6)
        top = Qt.AlignmentFlag.AlignTop
        if key:
            layout.addWidget(key.widget, 0, top)
        layout.addWidget(value.widget, 1)
        layout.addWidget(beside(*tools), 0, top)


class ListEditor(QWidget):
    """Edits a list or a table, with a card for each item."""

    def __init__(self, shape: ListOf | Table, values: Any, hint: Hint, host: ControlHost) -> None:
        super().__init__()
        self._shape, self._hint, self._host = shape, hint, host
        self.cards: list[Card] = []
        self.add = button(f"Add {hint.item}", "plus", self._add_blank)
        self._layout = without_margins(QVBoxLayout(self), 6)
        self._layout.addWidget(beside(self.add))
        for key, value in values.items() if isinstance(shape, Table) else enumerate(values):
            self._add(key, value)

    def read(self) -> Any:
        if isinstance(self._shape, ListOf):
            return [card.value.read() for card in self.cards]
        table = {}
        for key, card in zip(self._keys(), self.cards, strict=True):
            if key in (None, ""):
                raise Refusal(f"{self._hint.label}: choose or name each {self._hint.item}.")
            if key in table:
                raise Refusal(f"{self._hint.label}: {key} is there twice.")
            table[key] = card.value.read()
        return table

    def _keys(self) -> list[Any]:
        return [card.key.read() for card in self.cards if card.key]

    def _add(self, key: Any, value: Any) -> Card:
        shape, host, item = self._shape, self._host, self._hint.item
        hint = self._hint._replace(label=titled(item), tip="")
        tools: list[QWidget] = [tool("close", f"Remove this {item}", lambda: self._remove(card))]
        if isinstance(shape, Table):
            keyed, inner = control_of(shape.key, key, hint, host), shape.value
        else:
            keyed, inner = None, shape.item
        if isinstance(inner, Variant):  # which take effect in order
            tools.insert(0, tool("arrow-up", f"Move this {item} up", lambda: self._raise(card)))
        control = control_of(inner, value, hint, host)
        if isinstance(inner, shapes.Number):
            control = control._replace(widget=beside(control.widget))
        card = Card(keyed, control, tools)
        self._layout.insertWidget(len(self.cards), card)
        self.cards.append(card)
        return card

    def _add_blank(self) -> None:
        card = self._add(None, None)
        self._host.rearranged()
        next(in_reading_order(card)).setFocus(Qt.FocusReason.TabFocusReason)

    def _remove(self, card: Card) -> None:
        self.add.setFocus()
        self.cards.remove(card)
        self._layout.removeWidget(card)
        discard(card)
        self._host.rearranged()

    def _raise(self, card: Card) -> None:
        place = max(0, self.cards.index(card) - 1)
        self.cards.remove(card)
        self.cards.insert(place, card)
        self._layout.removeWidget(card)
        self._layout.insertWidget(place, card)
        self._host.rearranged()
