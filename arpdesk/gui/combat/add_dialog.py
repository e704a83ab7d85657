"""Adding characters, copies of NPCs, rows from the bestiary, or a foe made up on the spot."""

import random

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import with_fields
from arpdesk.core.model import LARGEST, new_id
from arpdesk.core.roster.bestiary import Template, bestiary, template_of
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.text import fold, singular
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import Side
from arpdesk.engine.joining import check_room
from arpdesk.gui.base.events import connect_search
from arpdesk.gui.base.forms import Dialog, keep_tab_order
from arpdesk.gui.base.sum_box import SumBox
from arpdesk.gui.base.theme import px
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.widgets import row_search
from arpdesk.gui.widgets.labels import tell_if_new
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.gui.widgets.template_picker import Request, request_in
from arpdesk.storage.listing import Listing, matching

MAX_LISTED = 200  # a search finds the rest
SIDES: tuple[Side | None, ...] = (None, "party", "foes")
NEW_WAVE = -1
TOGETHER = "copies_act_together"  # a preference


class AddDialog(Dialog):
    """Lets the GM tick whom to add, or type a new foe's name and numbers, and say when they come.

    A search such as "4 goblins, levels 2 to 4" sets the number and the levels too.
    """

    FORM = "combat/add"
    search: QLineEdit
    party: QPushButton
    roster: RowList
    copies: QSpinBox
    side: QComboBox
    hidden: QCheckBox
    together: QCheckBox
    wave: QComboBox
    round: QSpinBox
    levels: QWidget
    unit: QLabel
    minimum: QSpinBox
    maximum: QSpinBox
    name: QLineEdit
    numbers: QHBoxLayout
    problem: QLabel

    def __init__(self, controller: EncounterController, parent: QWidget, wave: int = 0) -> None:
        super().__init__(parent)
        self._controller, game = controller, controller.encounter.game
        present = {combatant.character_id for combatant in controller.fight.combatants}
        self._listings = [
            row
            for row in controller.session.campaign.roster()
            if row.system == game.id and not (row.kind == "pc" and row.id in present)
        ]
        self._bestiary = {f"bestiary {each.id}": each for each in bestiary(game).templates}
        self._ticked: set[str] = set()
        self._has_own_span = False  # or else each template has its usual levels
        fields = controller.rules.quick_foe_fields
        self.spins = {stat: self._add_number(stat, usual) for stat, usual in fields.items()}
        keep_tab_order(self.name, *self.spins.values())
        connect_search(self.search, self.roster, self._search)
        self.roster.chosen.connect(lambda id: self._tick(self._ticked ^ {id}))
        self.roster.currentRowChanged.connect(self._show_levels)
        party = {row.id for row in self._listings if row.kind == "pc"}
        self.party.setEnabled(bool(party))
        self.party.clicked.connect(lambda: self._tick(self._ticked | party))
        self.unit.setText("&" + upkeep_of(game).unit.name)
        for spin in (self.minimum, self.maximum):
            spin.setSingleStep(upkeep_of(game).unit.step)
            spin.valueChanged.connect(lambda: setattr(self, "_has_own_span", True))
        self.together.setChecked(bool(controller.session.preference(TOGETHER)))
        self._list_waves(wave)
        self.problem.hide()
        self._refresh()

    def accept(self) -> None:
        """Add them as they are set. If that is refused, the dialog says why and stays open."""
        controller = self._controller
        try:
            controller.session.campaign.fights.step(controller.encounter, self._add)
        except Refusal as refusal:
            tell_if_new(self.problem, str(refusal))
        else:
            controller.session.preferences.setValue(TOGETHER, "yes" * self.together.isChecked())
            super().accept()
            controller.keep(controller.encounter)

    def _add_number(self, stat: str, usual: int) -> QSpinBox:
        spin = SumBox(self, minimum=-LARGEST, maximum=LARGEST, value=usual)
        spin.setPrefix(f"{stat.replace('_', ' ').title()} ")
        spin.setAccessibleName(stat.title())
        spin.setFixedWidth(px(116))
        self.numbers.addWidget(spin)
        return spin

    def _list_waves(self, chosen: int) -> None:
        fight = self._controller.fight
        self._rounds = {wave.number: wave.round for wave in fight.waves_to_come}
        self.wave.addItem("At the start" if fight.status == "prepared" else "Now", 0)
        for number in self._rounds:
            self.wave.addItem(f"With wave {number}", number)
        self.wave.addItem("As a new wave", NEW_WAVE)
        self._rounds[NEW_WAVE] = max(1, fight.round, *self._rounds.values()) + 1
        self.wave.setCurrentIndex(self.wave.findData(chosen))
        self.wave.currentIndexChanged.connect(self._show_round)
        self._show_round()

    def _show_round(self) -> None:
        self.round.setVisible(bool(self.wave.currentData()))
        self.round.setValue(self._rounds.get(self.wave.currentData(), 0))

    @property
    def _request(self) -> Request:
        """What the search asks for. The start of a name, such as "Two Face", is only that."""
        text = self.search.text()
        is_a_name = any(fold(row.name).startswith(fold(text)) for row in self._listings)
        return Request(text, None, None) if is_a_name else request_in(text)

    def _search(self) -> None:
        _, how_many, span = self._request
        if how_many:
            self.copies.setValue(how_many)
        if span:
            self.minimum.setValue(span[0])
            self.maximum.setValue(span[1])
            self._has_own_span = True
        self._refresh()
        if self.search.text():
            self.roster.setCurrentRow(0)
            self._show_levels()

    def _tick(self, ids: set[str]) -> None:
        self._ticked = ids
        self._refresh()

    def _refresh(self) -> None:
        words, _, span = self._request
        own = (
            Row(r.id, r.name, r.summary, r.life, tag="template" if r.template else r.kind.upper())
            for r in self._found(words)[:MAX_LISTED]
            if r.template or not span  # nobody else comes in a range of levels
        )
        bundled = (
            Row(id, t.name, t.description, tag="bestiary") for id, t in self._bestiary.items()
        )
        rows = (*own, *row_search.matching(bundled, words))
        self.roster.set_rows(row._replace(checked=row.id in self._ticked) for row in rows)
        self._show_levels()

    def _found(self, words: str) -> list[Listing]:
        """Return the roster's matches, with those that have the words in their names first."""
        stems = [*map(singular, fold(words).split())]
        found = matching(self._listings, words) or matching(self._listings, " ".join(stems))
        return sorted(found, key=lambda row: not all(stem in fold(row.name) for stem in stems))

    @property
    def _chosen(self) -> set[str]:
        return self._ticked or (set() if self.name.text().strip() else {self.roster.current_id})

    def _show_levels(self) -> None:
        templates = [each for id, each in self._bestiary.items() if id in self._chosen]
        has_own = any(row.template and row.id in self._chosen for row in self._listings)
        self.levels.setVisible(bool(templates) or (has_own and self._has_own_span))
        if templates and not self._has_own_span:
            spans = [end for each in templates for end in each.usual]
            with QSignalBlocker(self.minimum), QSignalBlocker(self.maximum):
                self.minimum.setValue(min(spans))
                self.maximum.setValue(max(spans))

    def _improvised(self) -> Character:
        encounter = self._controller.encounter
        fields = {stat: str(spin.value()) for stat, spin in self.spins.items()}
        blank = encounter.game.new(self.name.text(), encounter.options)
        made: Character = with_fields(encounter.game, blank, fields | {"kind": "npc"})
        return made

    def _varied(self, template: Template, count: int) -> list[Character]:
        span = (
            (self.minimum.value(), self.maximum.value()) if self._has_own_span else template.usual
        )
        game, seed = self._controller.encounter.game, random.randrange(10**6)
        return self._controller.setup.from_bestiary(game, template, count, span, seed)

    def _newcomers(self, encounter: Encounter) -> tuple[list[Character], list[Character]]:
        """Return those who join as themselves, and a character for each copy."""
        campaign, count = self._controller.session.campaign, max(1, self.copies.value())
        themselves, copies, chosen = [], [], self._chosen
        check_room(encounter.fight, count * len(chosen & self._bestiary.keys()))  # before the work
        for each in (campaign.character(row.id) for row in self._listings if row.id in chosen):
            if each.template and self._has_own_span:
                copies += self._varied(template_of(encounter.game, each), count)
            elif each.kind == "pc" or not self.copies.value():
                themselves.append(each)
            else:
                copies += [each] * count
        for template in (each for id, each in self._bestiary.items() if id in chosen):
            copies += self._varied(template, count)
        return themselves, copies + (
            [self._improvised()] * count if self.name.text().strip() else []
        )

    def _add(self, encounter: Encounter) -> None:
        setup, (themselves, copies) = self._controller.setup, self._newcomers(encounter)
        side, hidden = SIDES[self.side.currentIndex()], self.hidden.isChecked()
        group = new_id() if self.together.isChecked() and copies[1:] else ""
        if (wave := self.wave.currentData()) and themselves:
            raise Refusal(f"A wave holds only copies of NPCs. Add {themselves[0].name} on arrival.")
        if themselves:
            setup.join(encounter, themselves, 0, side, hidden)
        if copies and wave:
            when = self.round.value(), max(0, wave)
            setup.add_to_wave(encounter, copies, *when, side or "foes", hidden, group)
        elif copies:
            setup.join(encounter, copies, 1, side, hidden, group)
