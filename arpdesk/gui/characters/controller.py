"""The character that a group of widgets shows and edits: the open one, or a dialog's draft."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from arpdesk.core.character import Character
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Change, Sheet
from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.forms import load_form
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.rows import reveal

C = TypeVar("C", bound=Character)
S = TypeVar("S", bound=Sheet)


class CharacterController(QObject, Generic[C, S]):
    changed = Signal()
    previewed = Signal(object)  # what a choice would change, by stat

    def __init__(self, session: Session, character: C, *, is_draft: bool = False) -> None:
        super().__init__()
        self.session, self._is_draft = session, is_draft
        self.game = session.campaign.game(character.system)
        self.show(character)

    @property
    def library(self) -> Library:
        return self.character.available_entries(self.game.library)

    def show(self, character: C) -> None:
        self.character: C = character
        self.sheet: S = self.session.campaign.sheet(character)  # type: ignore[assignment]
        self.previewed.emit({})
        self.changed.emit()

    def draft(self) -> "CharacterController[C, S]":
        return CharacterController(self.session, self.character, is_draft=True)

    def edit(self, label: str, change: Callable[[C], object], run: object = None) -> None:
        with self.session.reporting():
            self.try_edit(label, change, run)

    def try_edit(self, label: str, change: Callable[[C], object], run: object = None) -> None:
        if self._is_draft:
            self.show(self.game.edited(self.character, change))
        else:
            id, campaign = self.character.id, self.session.campaign
            # If another program has deleted the character in view, an edit brings it back.
            latest: C = campaign.get(id) or self.character  # type: ignore[assignment]
            edited = self.game.edited(latest.model_copy(update={"in_trash": False}), change)
            campaign.change(label, {id: edited}, (id, run) if run else None)

    def apply_draft(self, label: str, before: C, after: C) -> None:
        """Make the edits of a dialog, which began with `before`, on the character as it is now."""

        def apply(character: C) -> None:
            for field in type(character).model_fields.keys() - {"content"}:
                old, new = getattr(before, field), getattr(after, field)
                if new != old:
                    if getattr(character, field) not in (old, new):
                        raise Refusal(
                            f"Another program changed {character.name}'s {field} while the dialog "
                            "was open, so your choices were not applied. Please make them again."
                        )
                    setattr(character, field, new)

        self.edit(label, apply)

    def set(self, field: str, value: object) -> None:
        label = f"change {field.replace('_', ' ').replace('gm', 'GM').strip()}"
        self.edit(label, lambda character: setattr(character, field, value), run=field)

    def sheet_after(self, change: Callable[[C], object]) -> S:
        return self.game.sheet(self.game.edited(self.character, change))  # type: ignore[return-value]

    def preview(self, change: Callable[[C], object] | None) -> str:
        """Show on the sheet what a choice would change, and return it in words."""
        changes: dict[str, Change] = {}
        with suppress(Refusal):
            changes = self.sheet.changes_to(self.sheet_after(change)) if change else {}
        self.previewed.emit(changes)
        return ", ".join(map(str, changes.values()))


AnyController: TypeAlias = CharacterController[Any, Any]  # for widgets that serve every game


class Part(QWidget):
    """A piece of a panel's form, with a form of its own. Its panel wires and refreshes it."""

    FORM: ClassVar[str]

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        load_form(self, self.FORM)

    def attach(self, controller: AnyController) -> None:
        self.controller = controller
        self.wire()

    def wire(self) -> None: ...

    def refresh(self) -> None: ...


class Panel(QWidget, Generic[C, S]):
    """A form that shows a subject. It holds no state, and is refreshed only while in view."""

    FORM: ClassVar[str]
    UNBOUND: ClassVar[tuple[str, ...]] = ()  # fields that the form uses for something else

    def __init__(self, controller: CharacterController[C, S], parent: QWidget) -> None:
        super().__init__(parent)  # from the start, as a new parent means styling it all again
        self.controller = controller
        load_form(self, self.FORM)
        self._binding = Binding(self, controller.game.character, controller.set, but=self.UNBOUND)
        self._parts = self.findChildren(Part)
        for part in self._parts:
            part.attach(controller)
        self.wire()
        controller.changed.connect(self._refresh_if_shown)

    @property
    def character(self) -> C:
        return self.controller.character

    @property
    def sheet(self) -> S:
        return self.controller.sheet

    def wire(self) -> None:
        """Connect the widgets that the binding does not."""

    def refresh(self) -> None:
        """Show what the binding does not."""

    def go_to(self, field: str) -> None:
        """Lead the user to where a problem is mended."""
        for widget in self.findChildren(QWidget):
            if widget.property("problem") == field:
                widget.setFocus()
                reveal(widget)

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh_if_shown()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self._binding.show(self.character)
            self.refresh()
            for part in self._parts:
                part.refresh()
