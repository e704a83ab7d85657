"""Balance for me: the number, level or strength of a foe that makes the fight as hard as wanted."""

from collections.abc import Mapping
from contextlib import suppress

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QSpinBox, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.core.roster import npcs
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.text import percent
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import Side
from arpdesk.engine.naming import stem
from arpdesk.forecast import balance
from arpdesk.forecast.balance import MAX_FOES, WANTED, Balancing, Curve
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.session import Session
from arpdesk.gui.forecast.charts import Column, Columns
from arpdesk.gui.forecast.runner import Runner
from arpdesk.gui.widgets.labels import ElidedLabel, tell
from arpdesk.gui.widgets.rows import RowList
from arpdesk.gui.widgets.template_picker import TemplatePicker

SEED = 1


class BalanceDialog(Dialog):
    """Searches for the number, level or strength of a foe that gives the wanted difficulty."""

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
    shortfall: QLabel
    advice: QLabel

    foes_found = Signal(list, str)

    def __init__(
        self, session: Session, parent: QWidget, encounter: Encounter, tactics: Mapping[Side, str]
    ) -> None:
        super().__init__(parent)
        self._encounter, self._tactics = encounter, tactics
        self._unit = upkeep_of(encounter.game).unit
        self._curve: Curve = {}
        self._runner = Runner(self)
        self._runner.refused.connect(self.advice.setText)
        for word in WANTED:
            self.wanted.addItem(word.capitalize(), word)
        self.wanted.setCurrentText("Fair")
        self._fighting = {each.id: each for each in balance.stat_blocks_in(encounter)}
        self._picker = TemplatePicker(self.search, self.templates, self._offer_what_can_be_found)
        self._picker.open(session.campaign, encounter.game, list(self._fighting.values()))
        self._choose_a_kind_in_the_fight()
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
            foes = self._balancing.foes(self.found.currentData())
            super().accept()
            self.foes_found.emit(foes, self._balancing.instead_of)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._runner.stop()

    def _choose_a_kind_in_the_fight(self) -> None:
        foes = {stem(who.name) for who in self._encounter.fight.combatants if who.side == "foes"}
        if kinds := [row.id for row in self.templates.rows if row.title in foes]:
            self.templates.select(kinds[0])

    def _offer_what_can_be_found(self) -> None:
        """Offer the number, and the level or the strength of a foe that has one."""
        self._legal, template, encounter = None, self._picker.chosen, self._encounter
        with suppress(Refusal):  # the search meets it too, and shows it
            self._legal = template and npcs.limits(encounter.game, template, encounter.options)
        offered = {"number": "Number"} | ({"level": self._unit.name} if self._legal else {})
        if template and template.pattern and template.pattern.block and encounter.game.blocks:
            life = encounter.game.blocks.vocabulary(template.pattern).life
            offered["strength"] = f"{life} and damage"
        is_there = template and template.id in self._fighting
        sought = "strength" if is_there else self.sought.currentData()
        with QSignalBlocker(self.sought):
            self.sought.clear()
            for id, label in offered.items():
                self.sought.addItem(label, id)
            self.sought.setCurrentIndex(max(0, self.sought.findData(sought)))
        self.sought.setEnabled(len(offered) > 1)
        self.headline.setText(template.name if template else "Choose a kind of foe")
        self._set_up_fixed_value()

    def _set_up_fixed_value(self) -> None:
        """Let the user set whichever of the level and the number is not being searched for."""
        sought, template = self.sought.currentData(), self._picker.chosen
        party = sum(each.side == "party" for each in self._encounter.fight.combatants)
        with QSignalBlocker(self.given):
            if sought == "number":
                self.given.setRange(*self._legal or (0, 0))
                self.given.setSingleStep(self._unit.step)
                self.given.setValue(template.usual[0] if template else 0)
            else:
                self.given.setRange(1, MAX_FOES)
                self.given.setSingleStep(1)
                self.given.setValue(party if sought == "level" else 1)
        scales_it_there = sought == "strength" and template and template.id in self._fighting
        for part in (self.given_label, self.given):
            part.setVisible(bool(self._legal) if sought == "number" else not scales_it_there)
        self.given_label.setText(f"&{self._unit.name}" if sought == "number" else "&How many")
        axes = {"number": "number", "level": self._unit.name, "strength": "% of its own"}
        self.axis.setText(f"by {axes[sought]}")
        self.ok.setText("Scale it for this fight" if scales_it_there else "Add to the encounter")
        self._search()

    def _search(self) -> None:
        self._runner.cancel()
        self._show({})
        if template := self._picker.chosen:
            aim, given = (self.wanted.currentData(), self.sought.currentData()), self.given.value()
            self._balancing = Balancing(
                self._encounter, self._tactics, template, *aim, given, given
            )
            self.advice.setText("Playing…")
            self._runner.start(self._balancing.search(self._runner.workers, SEED), self._show)

    def _show(self, curve: Curve) -> None:
        self._curve, wanted = dict(sorted(curve.items())), self.wanted.currentData()
        is_done = bool(curve) and not self.is_running
        with QSignalBlocker(self.found):
            self.found.clear()
            if is_done:
                for value, result in self._curve.items():
                    self.found.addItem(self._balancing.words(value, result), value)
                self.found.setCurrentIndex(self.found.findData(balance.best(curve, wanted)))
                announce(self, self.found.currentText())
        tell(self.shortfall, self._balancing.shortfall(curve) if is_done else "")
        self.found.setEnabled(is_done)
        self.ok.setEnabled(is_done)
        self._draw()

    def _draw(self) -> None:
        taken, aim = self.found.currentData(), WANTED[self.wanted.currentData()]
        columns = [Column(str(at), each.wins, at == taken) for at, each in self._curve.items()]
        self.curve.show_columns(columns, aim)
        if taken is not None:
            self.advice.setText(
                f"{self._curve[taken].cost} The line is the target, {percent(aim)}, unless the "
                f"cost makes the fight harder than that. A column is up to {balance.FIGHTS} "
                "fights, with any foes who are there already."
            )
