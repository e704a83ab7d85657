"""Why a forecast came out as it did: the damage, what was used, and two fights to read."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel, QTabWidget, QWidget

from arpdesk.engine.fight import SIDES
from arpdesk.forecast import why
from arpdesk.forecast.result import ForecastResult
from arpdesk.forecast.simulation import Simulation
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.forecast.charts import Parts
from arpdesk.gui.widgets.labels import show_text
from arpdesk.gui.widgets.log_view import LogView


class WhyDialog(Dialog):
    """Explains a forecast as it stood when the dialog was opened."""

    FORM = "forecast/why"
    headline: QLabel
    tabs: QTabWidget
    party: Parts
    foes: Parts
    lingering: QLabel
    typical_text: QLabel
    typical: LogView
    bad_text: QLabel
    bad: LogView

    def __init__(
        self, parent: QWidget, simulation: Simulation, result: ForecastResult, seed: int
    ) -> None:
        super().__init__(parent)
        self.headline.setText(f"{result.verdict}. {result.cost}")
        parts = why.parts(simulation, result)
        most = max(max(part.dealt, part.taken) for part in parts)
        for side, chart in zip(SIDES, (self.party, self.foes), strict=True):
            chart.show_parts([part for part in parts if part.side == side], most)
        show_text(self.lingering, why.lingering(result))
        self._simulation, self._seed = simulation, seed
        self._logs: Sequence[LogView] = self.typical, self.bad
        self._numbers = [result.fight_at(sample.share) for sample in why.SAMPLES.values()]
        labels = self.typical_text, self.bad_text
        for label, sample in zip(labels, why.SAMPLES.values(), strict=True):
            label.setText(sample.text)
        self.tabs.currentChanged.connect(self._play_again)

    def _play_again(self, tab: int) -> None:
        """Play a tab's fight when it is first opened, since a large one takes a while."""
        if tab and (log := self._logs[tab - 1]).document().isEmpty():
            log.show_lines(self._simulation.log_of(self._seed, self._numbers[tab - 1]))
            log.moveCursor(log.textCursor().MoveOperation.Start)
