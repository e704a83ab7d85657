"""An encounter's waves: a card to prepare each, and the next one's place under the order."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QSpinBox, QWidget

from arpdesk.core.text import counted
from arpdesk.engine import line_up
from arpdesk.engine.commands import Command, Join, Remove
from arpdesk.engine.fight import Wave
from arpdesk.engine.line_up import LineUpRow
from arpdesk.engine.positions import Place, PlaceWave
from arpdesk.engine.waves import AddToWave, BringIn, RemoveFromWave, TimeWave
from arpdesk.gui.base.events import on_enter
from arpdesk.gui.base.forms import Form, set_tip
from arpdesk.gui.combat.add_dialog import AddDialog
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.position_row import PositionRow
from arpdesk.gui.widgets.labels import ElidedLabel, show_text
from arpdesk.gui.widgets.rows import Row, RowList


def _bring_in(controller: EncounterController, wave: Wave) -> None:
    controller.do(f"bring in wave {wave.number}", BringIn(wave.number))


class NextWave(Form):
    """Shows the wave that comes next in a running fight, with a button that brings it in."""

    FORM = "combat/next_wave"
    title: ElidedLabel
    due: ElidedLabel
    bring_in: QPushButton

    def attach(self, controller: EncounterController) -> None:
        self._controller = controller
        self.bring_in.clicked.connect(lambda: _bring_in(controller, self._waves[0]))

    @property
    def _waves(self) -> list[Wave]:
        return sorted(self._controller.fight.waves_to_come, key=lambda wave: wave.place_in_line)

    def refresh(self) -> None:
        fight, waves = self._controller.fight, self._waves
        self.setVisible(bool(waves) and fight.status == "running")
        if waves:
            who = line_up.in_words(line_up.rows(fight, waves[0].members))
            later = f" · {counted(len(waves) - 1, 'more wave')}" if waves[1:] else ""
            self.title.setText(title := f"Wave {waves[0].number}: {who}")
            self.due.setText(due := line_up.when(fight, waves[0]) + later)
            set_tip(self, f"{title}. {due}.")


class WaveCard(Form):
    """Lists the rows of one wave, or of those who start the fight. A click on a row changes it."""

    FORM = "combat/wave_card"
    title: QLabel
    round: QSpinBox
    bring_in: QPushButton
    add: QPushButton
    members: RowList
    where: ElidedLabel
    position: PositionRow

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        self._wave: Wave | None = None
        self._rows: list[LineUpRow] = []
        self.position.columns = 4
        self.round.valueChanged.connect(self._set_round)
        on_enter(self.round, self.round.interpretText)
        self.add.clicked.connect(self._add)
        self.bring_in.clicked.connect(lambda: self._wave and _bring_in(controller, self._wave))
        self.members.chosen.connect(self._open_menu)

    def show_wave(self, wave: Wave | None) -> None:
        """Show a wave or, with None, the combatants."""
        fight, game = self._controller.fight, self._controller.encounter.game
        rows = line_up.rows(fight, wave.members if wave else fight.combatants)
        players = [row for row in rows if row.side == "party" and row.sheets[0].kind == "pc"]
        self._wave, self._rows = wave, [row for row in rows if row not in players]
        self.title.setText(f"Wave {wave.number}" if wave else "At the start")
        self.round.setVisible(bool(wave))
        self.bring_in.setVisible(fight.status == "running")
        with QSignalBlocker(self.round):
            self.round.setValue(wave.round if wave else 0)
        shown = (
            Row(str(place), row.title, row.description(game), tag=row.remark)
            for place, row in enumerate(self._rows)
        )
        party = [Row("", "The party", line_up.in_words(players), dim=True)] if players else []
        self.members.set_rows([*shown, *party], "Nobody yet")
        self._show_position(wave)

    def _show_position(self, wave: Wave | None) -> None:
        """Show where a wave arrives or, with None, where the foes start."""
        controller = self._controller
        foes = [each for each in controller.fight.combatants if each.side == "foes"]
        number, ids, encounter = wave and wave.number, [c.id for c in foes], controller.encounter

        def place(part: str, value: str) -> bool:
            parts = {part: value.strip()}
            command = PlaceWave(number, parts) if number else Place(ids, parts)
            label = f"place {f'wave {number}' if number else 'the foes'}"
            return controller.encounter is encounter and controller.do(label, command)

        positions = [wave.position] if wave else [foe.position for foe in foes]
        parts = controller.rules.position_parts
        where = (
            "Where they arrive"
            if wave
            else "Where the foes start. To place one, select it in the list on the left."
        )
        show_text(self.where, where if parts and positions else "")
        self.position.show_positions((encounter.id, number), parts, positions, place)

    def _add(self) -> None:
        AddDialog(self._controller, self, self._wave.number if self._wave else 0).open()

    def _set_round(self, round: int) -> None:
        if wave := self._wave:
            self._controller.do(f"the round of wave {wave.number}", TimeWave(wave.number, round))

    def _open_menu(self, id: str) -> None:
        row, menu = self._rows[int(id)], QMenu(self)
        offers = [("One &more", f"add {row.name}", self._one_more(row))]
        if row.places[1:]:
            offers.append(("One &fewer", f"remove {row.name}", self._removal(row.places[-1:])))
        offers.append(("&Remove", f"remove {row.title}", self._removal(row.places)))
        for text, label, command in offers:
            menu.addAction(text, partial(self._controller.do, label, command))
        menu.aboutToHide.connect(menu.deleteLater)
        corner = self.members.visualItemRect(self.members.item(int(id))).bottomLeft()
        menu.popup(self.members.viewport().mapToGlobal(corner))

    def _one_more(self, row: LineUpRow) -> Command:
        if wave := self._wave:
            member = wave.members[row.places[-1]]
            how = row.side, row.hidden, member.group
            return AddToWave([member.source_key], wave.round, wave.number, *how)
        last = self._controller.fight.combatants[row.places[-1]]
        return Join([last.source_key], 1, row.side, row.hidden, group=last.group)

    def _removal(self, places: Sequence[int]) -> Command:
        if self._wave:
            return RemoveFromWave(self._wave.number, places)
        return Remove([self._controller.fight.combatants[place].id for place in places])
