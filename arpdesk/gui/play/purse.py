"""The purse on a Play tab."""

from PySide6.QtWidgets import QLabel, QLineEdit

from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import Form
from arpdesk.gui.play.play_controller import PlayController


class Purse(Form):
    """Shows the character's money, and takes a change with its reason."""

    FORM = "play/purse"
    money: QLabel
    change: QLineEdit

    def attach(self, play: PlayController) -> None:
        def pay() -> None:
            if self.change.text().strip() and play.run_line(f"money {self.change.text()}"):
                self.change.clear()

        on_enter(self.change, pay)
        leave_undo_to_the_window(self.change)
