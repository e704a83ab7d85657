"""The forecast beside a page. It starts over whenever the line-up changes."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QWidget

from arpdesk.core.sheet import Pool
from arpdesk.core.text import percent
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import SIDES, AnyCombatant, Side
from arpdesk.engine.line_up import in_words, rows
from arpdesk.forecast.result import ForecastResult
from arpdesk.forecast.simulation import MAX_ROUNDS, Simulation, caveat, tactics_of
from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import Form, set_tip
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.session import Session
from arpdesk.gui.forecast.balance_dialog import BalanceDialog
from arpdesk.gui.forecast.charts import Column, Columns, DropChances
from arpdesk.gui.forecast.runner import Runner
from arpdesk.gui.forecast.why_dialog import WhyDialog
from arpdesk.gui.widgets.labels import ElidedLabel, show_text
from arpdesk.gui.widgets.meters import Bar

MARGIN = 0.02  # a run stops once its interval is this narrow
FIGHTS = 2500  # are enough for that, even at evens
MAX_COLUMNS = 7


class ForecastPanel(Form):
    """Runs a forecast of the present line-up while it is in view, and shows the result."""

    FORM = "forecast/panel"
    sides: QWidget
    party: ElidedLabel
    foes: ElidedLabel
    advice: QLabel
    results: QWidget
    wins: QLabel
    interval: QLabel
    difficulty: QLabel
    bar: Bar
    won: QLabel
    lost: QLabel
    draws: QLabel
    cost: QLabel
    why: QPushButton
    median: QLabel
    rounds: Columns
    fates: DropChances
    tactics: QWidget
    party_tactic: QComboBox
    foes_tactic: QComboBox
    small_print: QLabel
    balance: QPushButton
    again: QPushButton

    foes_found = Signal(list, str)  # with the id of a stat block whose place they take, if any

    def __init__(self, session: Session, line_up: Callable[[], Encounter], parent: QWidget) -> None:
        super().__init__(parent)
        self.setFixedWidth(theme.panel(290))
        self._session, self._line_up = session, line_up
        self._boxes = dict(zip(SIDES, (self.party_tactic, self.foes_tactic), strict=True))
        self._game_id, self._seed = "", 1
        self._runner = Runner(self)
        self._runner.refused.connect(self._advise)
        for box in self._boxes.values():
            box.currentIndexChanged.connect(self.start_over)
        self.again.clicked.connect(self._with_new_dice)
        self.balance.clicked.connect(session.reported(self._balance))
        self.why.clicked.connect(session.reported(self._say_why))
        self.hide()

    @property
    def is_running(self) -> bool:
        return self._runner.is_running

    def start_over(self) -> None:
        """Forecast the present line-up from the beginning, if the panel is in view."""
        if self.isVisible():
            self.results.setEnabled(False)  # what it shows is of the last line-up
            self._runner.start(self._forecast(), self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._advise("")
        self.start_over()

    def hideEvent(self, event: QHideEvent) -> None:
        self._runner.stop()

    def _with_new_dice(self) -> None:
        self._seed += 1
        self.start_over()

    def _chosen_tactics(self) -> dict[Side, str]:
        return {side: box.currentData() for side, box in self._boxes.items()}

    def _forecast(self) -> Generator[ForecastResult, None, None]:
        self.balance.setEnabled(False)
        encounter = self._line_up()
        self._list_tactics(encounter)
        self.balance.setEnabled(any(each.side == "party" for each in encounter.fight.combatants))
        self._simulation = simulation = Simulation.of(encounter, self._chosen_tactics())
        fight = simulation.fight
        for side, label in zip(SIDES, (self.party, self.foes), strict=True):
            later = (
                in_words(row for row in rows(fight, wave.members) if row.side == side)
                for wave in fight.waves_to_come
            )
            names = ", then ".join(filter(None, [_names(simulation.side(side)), *later]))
            label.setText(names)
            set_tip(label, names)
        self.small_print.setText(f"{simulation.remarks} {caveat(encounter.game)}".strip())
        yield from self._runner.workers.play(simulation, FIGHTS, self._seed, MARGIN)

    def _list_tactics(self, encounter: Encounter) -> None:
        if self._game_id != encounter.game.id:
            self._game_id = encounter.game.id
            for box in self._boxes.values():
                with QSignalBlocker(box):
                    box.clear()
                    for place, (id, kind) in enumerate(tactics_of(encounter.game).kinds.items()):
                        box.addItem(kind.title, id)
                        box.setItemData(place, kind.text, Qt.ItemDataRole.ToolTipRole)

    def _advise(self, text: str) -> None:
        self.advice.setText(text)
        announce(self, text)
        self._lay_out(has_results=False)

    def _lay_out(self, has_results: bool) -> None:
        for part in (self.sides, self.results, self.small_print):
            part.setVisible(has_results)
        self.tactics.setVisible(has_results and self.party_tactic.count() > 1)
        self.advice.setVisible(not has_results)
        self.again.setEnabled(has_results)
        self.results.setEnabled(True)

    def _show(self, result: ForecastResult) -> None:
        simulation, results, (low, high) = self._simulation, result.endings, result.interval
        self._result = result
        self.cost.setText(result.cost)
        self.wins.setText(percent(result.wins))
        self.interval.setText(f"{low * 100:.0f}–{high * 100:.0f}%")
        self.difficulty.setText(result.difficulty.capitalize() if result.has_enough_fights else "")
        self.bar.show_pool(Pool("Fights won", results["wins"], result.fights))
        so_far = "…" if self.is_running else ""
        self.won.setText(f"{results['wins']:,} won of {result.fights:,}{so_far}")
        self.lost.setText(f"{results['losses']:,} lost")
        why = f"both sides fell, or neither had won after {MAX_ROUNDS} rounds."
        show_text(self.draws, f"{percent(result.draws)} are draws: {why}" if result.draws else "")
        self.median.setText(f"median {result.rounds_at(0.5)}")
        spans = result.histogram(MAX_COLUMNS)
        tallest = max(spans.values())
        self.rounds.show_columns([Column(*span, span[1] == tallest) for span in spans.items()])
        fates = [(f.name, simulation.life_of(f), result.fate(f.id)) for f in simulation.party]
        self.fates.show_fates(fates)
        self._lay_out(has_results=True)
        if not self.is_running:
            announce(self, f"The party wins {self.wins.text()}. {self.difficulty.text()}")

    def _say_why(self) -> None:
        WhyDialog(self, self._simulation, self._result, self._seed).open()

    def _balance(self) -> None:
        dialog = BalanceDialog(self._session, self, self._line_up(), self._chosen_tactics())
        dialog.foes_found.connect(self.foes_found)
        if self.is_running:  # it would take half of the dialog's time
            self._runner.cancel()
            dialog.rejected.connect(self.start_over)
        dialog.open()


def _names(combatants: Iterable[AnyCombatant]) -> str:
    """List the names, with Goblin 1 and Goblin 2 as Goblin ×2."""
    names = [combatant.name for combatant in combatants]
    stems = [name.rstrip("0123456789 ") or name for name in names]
    counts = Counter(stems)
    short = (f"{s} ×{counts[s]}" if counts[s] > 1 else n for n, s in zip(names, stems, strict=True))
    return ", ".join(dict.fromkeys(short))
