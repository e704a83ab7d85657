"""The character that a group of widgets shows and edits: the open one, or a dialog's draft."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from arpdesk.core.character import Character
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Change, Sheet
from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.forms import Form, LiveForm
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.rows import scroll_into_view

if TYPE_CHECKING:
    from arpdesk.engine.commands import Command
    from arpdesk.gui.play.play_controller import PlayController

C = TypeVar("C", bound=Character)
S = TypeVar("S", bound=Sheet)


class CharacterController(QObject, Generic[C, S]):
    """Holds the character that some widgets show, and is their only way to change it.

    An edit becomes an undo step of the campaign. With `is_draft`, it changes only the controller's
    own copy, which a dialog can keep or drop.
    """

    changed = Signal()
    asked = Signal()  # a question waits on the Play tab
    previewed = Signal(object)  # what a choice would change, by stat

    def __init__(self, session: Session, character: C, *, is_draft: bool = False) -> None:
        super().__init__()
        self.session, self._is_draft = session, is_draft
        self.game = session.campaign.game(character.system)
        self.show(character)

    @property
    def library(self) -> Library:
        """The entries that this character can choose from."""
        return self.character.available_entries(self.game.library)

    def show(self, character: C) -> None:
        self.character: C = character
        self.sheet: S = self.session.campaign.sheet(character)  # type: ignore[assignment]
        self.previewed.emit({})
        self.changed.emit()

    def draft(self) -> "CharacterController[C, S]":
        """Return a controller whose edits do not reach the campaign."""
        return CharacterController(self.session, self.character, is_draft=True)

    def edit(self, label: str, change: Callable[[C], object], run: object = None) -> None:
        """Apply `change` to a copy of the character, or show in the banner why it is refused.

        `label` is what Undo calls it. Edits in a row with the same `run` make one undo step.
        """
        with self.session.reporting():
            self.try_edit(label, change, run)

    def try_edit(self, label: str, change: Callable[[C], object], run: object = None) -> None:
        """Do as `edit` does, but leave a refusal to the caller."""
        if self._is_draft:
            self.show(self.game.edited(self.character, change))
        else:
            id, campaign = self.character.id, self.session.campaign
            # If another program has deleted the character in view, an edit brings it back.
            latest: C = campaign.get(id) or self.character  # type: ignore[assignment]
            edited = self.game.edited(latest.model_copy(update={"in_trash": False}), change)
            campaign.change(label, {id: edited}, (id, run) if run else None)

    @cached_property
    def player(self) -> "PlayController":
        """What plays this character. It loads the engine, so it is made only when it is wanted."""
        from arpdesk.gui.play.play_controller import PlayController

        player = PlayController(self.session, self.character.id, self)
        # A fight can change while the character does not, so this follows the session too.
        for signal in (self.changed, self.session.stepped, self.session.changed):
            signal.connect(lambda: player.follow(self.character.id))
        return player

    def play(self, label: str, *commands: "Command") -> str:
        """Run commands, and return what happened in a line. Only a surprise roll is asked for."""
        from arpdesk.engine import answering, solo

        if self.player.sheet.id != self.character.id:
            solo.solo_encounter(self.game, self.character)  # which says why it cannot be played
        answers = replace(answering.Answers.unattended(), asks_for_surprises=True)
        lines = self.player.sheet.do(label, *commands, answers=answers)
        self.session.announce_step()
        if answers.asks_for_dice:
            self.player.has_real_dice = True
            self.asked.emit()
        return solo.in_brief(lines, self.character)

    def play_and_say(self, label: str, *commands: "Command") -> None:
        """Run commands that ask nothing, and show the result in the status bar."""
        with self.session.reporting():
            self.session.said.emit(self.play(label, *commands))

    def set_pool(self, label: str, pool: str, value: int, run: object = None) -> None:
        """Set a pool from a form, which may be a draft's."""
        from arpdesk.engine import commands, solo

        edit = commands.Edit(solo.SELF, {pool: value})
        self.edit(label, lambda character: solo.play_alone(self.game, character, edit), run)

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
        """Set one field. Typing on in the same field makes one undo step."""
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


class Part(Form):
    """A piece of a panel's form, with a form of its own. Its panel wires and refreshes it."""

    def attach(self, controller: AnyController) -> None:
        """Take the panel's controller, and connect the widgets."""
        self.controller = controller
        self.wire()

    def wire(self) -> None:
        """Connect the widgets."""

    def refresh(self) -> None:
        """Show the character as it is now."""


class Panel(LiveForm, Generic[C, S]):
    """A form that shows a character, such as a tab. It keeps no state of its own.

    Widgets with a `field` property are bound to the character. A subclass connects the others in
    `wire`, and fills them in `refresh`.
    """

    UNBOUND: ClassVar[tuple[str, ...]] = ()  # fields that the form uses for something else

    def __init__(self, controller: CharacterController[C, S], parent: QWidget) -> None:
        super().__init__(parent)  # from the start, as a new parent means styling it all again
        self.controller = controller
        self._binding = Binding(self, controller.game.character, controller.set, but=self.UNBOUND)
        self._parts = self.findChildren(Part)
        for part in self._parts:
            part.attach(controller)
        self.wire()
        self.follow_changes()

    @property
    def character(self) -> C:
        return self.controller.character

    @property
    def sheet(self) -> S:
        return self.controller.sheet

    def wire(self) -> None:
        """Connect the widgets that the binding does not."""

    def follow_changes(self) -> None:
        self.controller.changed.connect(self.refresh_if_shown)

    def go_to(self, field: str) -> None:
        """Move the focus to the widget in which a problem with this field is fixed."""
        for widget in self.findChildren(QWidget):
            if widget.property("problem") == field:
                widget.setFocus()
                scroll_into_view(widget)

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self._binding.show(self.character)
            self.refresh()
            for part in self._parts:
                part.refresh()


AnyPanel: TypeAlias = Panel[Any, Any]
