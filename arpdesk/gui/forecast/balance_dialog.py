"""Balance for me: how many of a foe, or of what level, make the fight as hard as is wanted."""

from collections.abc import Generator, Mapping
from contextlib import suppress
from itertools import islice

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QSpinBox, QWidget

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import npcs
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.text import percent
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import Side
from arpdesk.forecast import balance
from arpdesk.forecast.balance import WANTED, Curve
from arpdesk.forecast.simulation import Simulation
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.forecast.charts import Column, Columns
from arpdesk.gui.forecast.runner import Runner
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import RowList
from arpdesk.gui.widgets.template_picker import TemplatePicker

MAX_FOES = 30
SEED = 1
NEAR = 0.15  # to the wanted chance


class BalanceDialog(Dialog):
    """Searches for the number or level of a foe that gives the wanted difficulty."""

    FORM = "forecast/balance"
    search: QLineEdit
    templates: RowList
    headline: ElidedLabel
    wanted: QComboBox
    sought: QComboBox
    given_label: QLabel
    given: QSpinBox
    axis: QLabel
    curve: Columns
    found: QComboBox
    advice: QLabel

    foes_found = Signal(list)

    def __init__(
        self, session: Session, parent: QWidget, encounter: Encounter, tactics: Mapping[Side, str]
    ) -> None:
        super().__init__(parent)
        self._encounter, self._tactics = encounter, tactics
        self._unit = upkeep_of(encounter.game).unit
        self._curve: Curve = {}
        self._runner = Runner(self)
        self._runner.refused.connect(self.advice.setText)
        for word, chance in WANTED.items():
            self.wanted.addItem(word.capitalize(), chance)
        self.wanted.setCurrentText("Fair")
        self.sought.addItems(["Number", self._unit.name])
        self._picker = TemplatePicker(self.search, self.templates, self._set_up_fixed_value)
        self._picker.open(session.campaign, encounter.game)
        self.sought.currentIndexChanged.connect(self._set_up_fixed_value)
        self.wanted.currentIndexChanged.connect(self._search)
        self.given.valueChanged.connect(self._search)
        self.found.currentIndexChanged.connect(self._draw)
        self.search.setFocus()

    @property
    def is_running(self) -> bool:
        return self._runner.is_running

    def accept(self) -> None:
        if self.ok.isEnabled():
            foes = self._foes(self.found.currentData())
            super().accept()
            self.foes_found.emit(foes)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._runner.stop()

    @property
    def _seeks_number(self) -> bool:
        return self.sought.currentIndex() == 0

    def _set_up_fixed_value(self) -> None:
        """Let the user set whichever of the level and the number is not being searched for."""
        self._legal, template, encounter = None, self._picker.chosen, self._encounter
        with suppress(Refusal):  # the search meets it too, and shows it
            self._legal = template and npcs.limits(encounter.game, template, encounter.options)
        with QSignalBlocker(self.sought), QSignalBlocker(self.given):
            self.sought.setEnabled(bool(self._legal))
            self.sought.setCurrentIndex(self.sought.currentIndex() if self._legal else 0)
            self.given.setEnabled(bool(self._legal))
            if self._seeks_number:
                self.given.setRange(*self._legal or (0, 0))
                self.given.setSingleStep(self._unit.step)
                self.given.setValue(template.usual[0] if template else 0)
            else:
                self.given.setRange(1, MAX_FOES)
                self.given.setSingleStep(1)
                self.given.setValue(sum(f.side == "party" for f in encounter.fight.combatants))
        self.given_label.setText(f"&{self._unit.name}" if self._seeks_number else "&How many")
        self.axis.setText("by number" if self._seeks_number else f"by {self._unit.name}")
        self.headline.setText(template.name if template else "Choose a kind of foe")
        self._search()

    def _search(self) -> None:
        self._runner.cancel()
        self._show({})
        if self._picker.chosen:
            self.advice.setText("Playing…")
            self._runner.start(self._curves(), self._show)

    def _curves(self) -> Generator[Curve, None, None]:
        def simulation_at(value: int) -> Simulation:
            return Simulation.of(self._encounter, self._tactics, self._foes(value))

        values = range(1, MAX_FOES + 1)
        if self._legal and not self._seeks_number:
            values = range(self._legal[0], self._legal[1] + 1, self._unit.step)
        workers, wanted = self._runner.workers, self.wanted.currentData()
        yield from balance.search(workers, simulation_at, values, wanted, SEED)

    def _count_and_level(self, value: int) -> tuple[int, int]:
        return (value, self.given.value()) if self._seeks_number else (self.given.value(), value)

    def _foes(self, value: int) -> list[Character]:
        """Make the foes. Five are the same four and one more, or chance would bend the curve."""
        template, encounter = self._picker.chosen, self._encounter
        assert template
        count, at = self._count_and_level(value)
        made = npcs.generate(encounter.game, template, MAX_FOES, at, at, SEED, encounter.options)
        return [foe.model_copy(update={"name": template.name}) for foe in islice(made, count)]

    def _show(self, curve: Curve) -> None:
        self._curve, wanted = dict(sorted(curve.items())), self.wanted.currentData()
        is_done = bool(curve) and not self.is_running
        with QSignalBlocker(self.found):
            self.found.clear()
            if is_done:
                for value in self._curve:
                    self.found.addItem(self._words(value), value)
                best = balance.best(curve, wanted)
                self.found.setCurrentIndex(self.found.findData(best))
                is_far = abs(curve[best].wins - wanted) > NEAR
                self.advice.setText(
                    ("Nothing comes near. Try another foe, number or level. " if is_far else "")
                    + f"The line is the target, {percent(wanted)}. A column is up to "
                    f"{balance.FIGHTS} fights, with any foes who are there already."
                )
        self.found.setEnabled(is_done)
        self.ok.setEnabled(is_done)
        self._draw()

    def _words(self, value: int) -> str:
        (count, at), result = self._count_and_level(value), self._curve[value]
        level = f", {self._unit.name} {at}" if self._legal else ""
        wins = f"the party wins {percent(result.wins)}, {result.difficulty}"
        return f"{count} × {self.headline.text()[:40]}{level}: {wins}"

    def _draw(self) -> None:
        taken = self.found.currentData()
        columns = [Column(str(at), each.wins, at == taken) for at, each in self._curve.items()]
        self.curve.show_columns(columns, self.wanted.currentData())
