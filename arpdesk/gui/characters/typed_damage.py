"""The box on a sheet in which damage and healing are typed."""

from PySide6.QtWidgets import QLabel, QLineEdit

from arpdesk.core.errors import Refusal
from arpdesk.core.text import sentence
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.widgets.labels import tell


def take_typed_damage(controller: AnyController, box: QLineEdit, outcome: QLabel) -> None:
    """Make Enter in the box apply its text, and show the result or the refusal in the label."""

    def apply() -> None:
        from arpdesk.engine.commands import ApplyTyped  # the engine is not needed at the start

        typed = box.text().strip()
        try:
            text, role = controller.play(typed, ApplyTyped([controller.player.me], typed)), "small"
            box.clear()
        except Refusal as refusal:
            text, role = sentence(str(refusal)), "danger"
        tell(outcome, text, role)

    on_enter(box, apply)
    leave_undo_to_the_window(box)
