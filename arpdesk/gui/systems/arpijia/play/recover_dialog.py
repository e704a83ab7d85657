"""Rest, healing and repair between fights."""

from PySide6.QtWidgets import QCheckBox, QLabel, QSpinBox, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count
from arpdesk.engine.commands import ApplyTyped, Command
from arpdesk.engine.solo import SELF, play_alone
from arpdesk.gui.base.binding import bind_draft
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.systems.arpijia.choices import HeroController
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.derive import derive
from arpdesk.systems.arpijia.play.recovery import RestAndRepair


class _Recovery(RestAndRepair):
    """Rest and repair, with some healing before them."""

    healing: Count = 0

    def commands(self, character: Hero, me: str = SELF) -> list[Command]:
        healing = [ApplyTyped([me], f"+{self.healing}")] if self.healing else []
        return [*healing, *super().commands(character, me)]


class RecoverDialog(Dialog):
    """Lets the user rest, heal and repair, and shows what that would do."""

    FORM = "arpijia/recover"
    minutes: QSpinBox
    healing: QSpinBox
    willpower: QCheckBox
    repair: QCheckBox
    outcome: QLabel

    def __init__(self, controller: HeroController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._recovery = controller, _Recovery()
        bind_draft(self, self._recovery, self._refresh)
        self.accepted.connect(self._apply)
        self._refresh()
        self.minutes.selectAll()

    def _apply(self) -> None:
        commands = self._recovery.commands(self._controller.character, self._controller.player.me)
        self._controller.play_and_say("rest and heal", *commands)

    def _refresh(self) -> None:
        spirit = self._controller.sheet.attributes["spirit"].value
        before, hero = self._controller.sheet, self._controller.character.checked_copy()
        try:
            play_alone(self._controller.game, hero, *self._recovery.commands(hero))
            changes = " · ".join(map(str, before.wear_to(derive(hero))))
            outcome, possible = changes or "No change", True
        except Refusal as refusal:
            outcome, possible = str(refusal), False
        self.outcome.setText(f"Rest restores {max(0, spirit)} Health a minute.\n{outcome}")
        self.ok.setEnabled(possible)
