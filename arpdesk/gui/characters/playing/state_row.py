"""A character's conditions and counters, in one row."""

from collections.abc import Iterable

from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.gui.play import state_chips
from arpdesk.gui.widgets.chip_row import Chip, ChipRow


class StateRow(PlayPart):
    """Shows a button for each condition and counter, and the buttons that add one."""

    FORM = "play/state_row"
    chips: ChipRow

    def refresh(self) -> None:
        held = self.rules.conditions(self.fight, self.who)
        conditions = state_chips.condition_chips(self.play, held)
        counters = state_chips.counter_chips(self.play)
        self.chips.show_chips([*self.first_chips(), *conditions, *counters])

    def first_chips(self) -> Iterable[Chip]:
        """Return the game's own buttons, with which the row starts."""
        return ()
