"""The button that hands an NPC's or a group's turn to a tactic, and takes it back."""

from PySide6.QtWidgets import QPushButton

from arpdesk.engine import groups
from arpdesk.forecast.whole_turn import PlayWholeTurn, TakeOver, yet_to_play
from arpdesk.gui.combat.controller import EncounterController

PLAYS = "The program chooses the actions, and stops for the players' decisions and real dice."
STOPS = "Finish the action that is waiting, and leave the rest of the turn to you."


class WholeTurnButton(QPushButton):
    """Plays the whole turn. While that waits for an answer, it lets the GM take over."""

    def attach(self, controller: EncounterController) -> None:
        self._controller = controller
        self.clicked.connect(lambda: self.press())

    def refresh(self) -> None:
        state = self._controller.encounter.state
        count = len(yet_to_play(self._controller.rules, state.fight))
        if (
            count == 1
            and state.fight.active
            and not self._controller.rules.is_up(state.fight.active)
        ):
            count = 0
        text = f"Play all {count} turns" if count > 1 else "Play its whole turn"
        is_playing = state.fight.tactic_plays
        self.setText(f"{'Take over' if is_playing else text} (P)")
        self.setToolTip(STOPS if is_playing else PLAYS)
        self.setVisible(is_playing or bool(count))
        self.setEnabled(is_playing or not state.open)

    def press(self, alone: bool = False) -> None:
        """Do what the button says. With `alone`, the rest of the group is left to the GM."""
        controller, fight = self._controller, self._controller.fight
        if fight.tactic_plays:
            controller.do("taking over", TakeOver())
        elif members := yet_to_play(controller.rules, fight)[: 1 if alone else None]:
            label = f"the whole turn of {groups.title(members)}"
            controller.do(label, PlayWholeTurn([member.id for member in members]))
