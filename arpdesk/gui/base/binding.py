"""The one mechanism that ties a form's widgets to a model's fields."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from PySide6.QtCore import QEvent, QObject, QSignalBlocker, SignalInstance
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from arpdesk.core.text import join_list, split_list
from arpdesk.gui.base.events import ignore_wheel, intercept, leave_undo_to_the_window
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.sum_box import SumBox


class _Link(NamedTuple):
    """Says how to read a widget's value, how to set it, and which signal announces an edit."""

    read: Callable[[], Any]
    show: Callable[[Any], object]
    edited: SignalInstance


def _limit(field: FieldInfo, name: str, default: Any = None) -> Any:
    """Return one of a field's constraints, such as "le" or "max_length"."""
    return next((getattr(rule, name) for rule in field.metadata if hasattr(rule, name)), default)


def _link(widget: QWidget, field: FieldInfo) -> _Link:
    """Give a widget its field's limits, and return how to read and set it."""
    match widget:
        case SumBox() | QDoubleSpinBox():
            widget.setRange(_limit(field, "ge"), _limit(field, "le"))
            return _Link(widget.value, widget.setValue, widget.valueChanged)
        case QCheckBox():
            return _Link(widget.isChecked, widget.setChecked, widget.toggled)
        case QPlainTextEdit():
            return _Link(widget.toPlainText, widget.setPlainText, widget.textChanged)
        case QComboBox():
            # The form gives the words for a Literal's values, in order.
            for index, value in enumerate(get_args(field.annotation)):
                widget.setItemData(index, value)
            return _Link(
                widget.currentData,
                lambda value: widget.setCurrentIndex(widget.findData(value)),
                widget.currentIndexChanged,
            )
        case QLineEdit():
            return _line_link(widget, field)
    raise TypeError(f"{widget} cannot be bound")


def _line_link(line: QLineEdit, field: FieldInfo) -> _Link:
    def show(text: str) -> None:
        line.setText(text)
        line.setCursorPosition(0)

    if get_origin(field.annotation) is list:
        return _Link(lambda: split_list(line.text()), lambda v: show(join_list(v)), line.textEdited)
    line.setMaxLength(_limit(field, "max_length"))
    return _Link(lambda: line.text().strip(), show, line.textEdited)


def control_for(name: str, field: FieldInfo) -> QWidget:
    """Make a widget to bind to a field that no form can know of, such as a game's option."""
    widget: QWidget
    if choices := get_args(field.annotation):
        widget = QComboBox()
        widget.addItems([choice.capitalize() for choice in choices])
    else:
        widget = QCheckBox("On") if field.annotation is bool else SumBox()
    widget.setObjectName(name)
    widget.setProperty("field", name)
    set_name(widget, field.title or name)
    ignore_wheel(widget)
    return widget


class Binding(QObject):
    """Binds each widget under `root` whose `field` property names a field of the model.

    `show` fills the widgets from an instance. When the user edits one, `write` gets the field's
    name and its new value. The fields named in `but` are left unbound.
    """

    def __init__(
        self,
        root: QWidget,
        model: type[BaseModel],
        write: Callable[[str, Any], object],
        but: Collection[str] = (),
    ) -> None:
        super().__init__(root)
        self._model, self._write = model, write
        self._shown: BaseModel | None = None
        self._links: dict[str, tuple[QWidget, _Link]] = {}
        for widget in root.findChildren(QWidget):
            if (name := widget.property("field")) in model.model_fields and name not in but:
                self._bind(widget, name)

    def show(self, instance: BaseModel) -> None:
        self._shown = instance
        for name, (widget, link) in self._links.items():
            if link.read() != (value := getattr(instance, name)):  # or the cursor would jump
                with QSignalBlocker(widget):
                    link.show(value)

    def _show_again(self, *_: object) -> None:
        if self._shown:
            self.show(self._shown)

    def _bind(self, widget: QWidget, name: str) -> None:
        field = self._model.model_fields[name]
        link = _link(widget, field)

        def write(*_: object) -> None:
            value = link.read()
            if value or not _limit(field, "min_length"):
                self._write(name, value)
                self._show_again()  # what was refused does not stay on screen as if it were kept

        link.edited.connect(write)
        # A name left empty comes back.
        intercept(widget, [QEvent.Type.FocusOut], self._show_again)
        leave_undo_to_the_window(widget)
        self._links[name] = widget, link


def bind_draft(root: QWidget, draft: BaseModel, changed: Callable[[], object]) -> Binding:
    """Bind a form to a model that it edits in place, and call `changed` after each edit."""

    def write(name: str, value: Any) -> None:
        setattr(draft, name, value)
        changed()

    binding = Binding(root, type(draft), write)
    binding.show(draft)
    return binding
