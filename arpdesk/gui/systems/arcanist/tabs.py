"""The tabs on which an Arcanist character is built, and keeps its wounds and XP."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPushButton, QWidget

from arpdesk.gui.base.events import on_enter
from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.characters.ledger import Ledger
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.parts import Score, card_row, connect_choices
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import XP, Arcanist
from arpdesk.systems.arcanist.build.derive import ArcanistSheet, healthy_stats, unmet
from arpdesk.systems.arcanist.content import Race, Talent


class BuildTab(Panel[Arcanist, ArcanistSheet]):
    """Chooses the race, and buys attributes, talents and skills."""

    FORM = "arcanist/build"
    race: OneOf
    xp_left: QLabel
    talents: RowList
    skill: QLineEdit
    train: QPushButton
    skills: RowList
    adjustments: Adjustments

    def wire(self) -> None:
        self.race.set_field("R&ace", "race", Race)
        self.scores = {
            id: Score(self, id, range(100), partial(self._set_score, id)) for id in rules.SIX
        }
        connect_choices(
            self.talents,
            self.controller,
            self._toggle,
            lambda id: f"the talent {self.controller.library[id].name}",
        )
        self.train.clicked.connect(self._train)
        on_enter(self.skill, self._train)
        self.skills.chosen.connect(self.skill.setText)

    def refresh(self) -> None:
        who = self.character
        self.xp_left.setText(f"{self.sheet.xp_left} XP left")
        for id, score in self.scores.items():
            score.show(who.score(id), f"+1 for {who.raise_price(id)}")
        self._healthy = healthy_stats(who)
        self.talents.set_rows([self._row(talent) for talent in self.controller.library.of(Talent)])
        self.skills.set_rows([Row(name, name, grade) for name, grade in who.skills.items()])
        self.skills.setVisible(bool(who.skills))

    def _row(self, talent: Talent) -> Row:
        lacking = unmet(talent, self.character, self._healthy)
        note = f"{talent.xp} XP" + (f", needs {' and '.join(lacking)}" if lacking else "")
        return card_row(talent, talent in self.character.talents)._replace(
            note=note, dim=bool(lacking)
        )

    def _set_score(self, id: str, who: Arcanist, score: int) -> None:
        who.set_score(id, score)

    def _toggle(self, id: str) -> Callable[[Arcanist], None]:
        return lambda who: who.toggle_talent(self.controller.library.find(id, Talent))

    def _train(self) -> None:
        if skill := self.skill.text().strip():
            self.controller.edit(f"train {skill}", lambda who: who.train(skill))
            self.skill.clear()


class WoundsTab(Panel[Arcanist, ArcanistSheet]):
    """Edits the wounds, the protagonist points and the XP ledger."""

    FORM = "arcanist/state"
    wound: QComboBox
    suffer: QPushButton
    treat: QPushButton
    wounds: RowList
    points_row: QWidget
    convert: QPushButton
    ledger: Ledger

    def wire(self) -> None:
        edit = self.controller.edit
        for face, wound in rules.WOUNDS.items():
            if face not in rules.PASSING:
                self.wound.addItem(wound.name, face)
        self.suffer.clicked.connect(
            lambda: edit("add a wound", lambda who: who.wounds.append(self.wound.currentData()))
        )
        self.treat.clicked.connect(
            lambda: edit("treat a wound", lambda who: who.wounds.pop(self.wounds.currentRow()))
        )
        self.convert.clicked.connect(
            lambda: edit("convert a point", lambda who: who.convert_points(1))
        )
        self.wounds.currentRowChanged.connect(
            lambda: self.treat.setEnabled(bool(self.wounds.current_id))
        )
        self.ledger.opening = lambda who: [f"{who.options.starting_xp} XP to start"]
        self.ledger.set_currencies({XP: "XP"})

    def refresh(self) -> None:
        who = self.character
        rows = [
            Row(str(n), rules.WOUNDS[w].name, detail=rules.WOUNDS[w].text)
            for n, w in enumerate(who.wounds)
        ]
        self.wounds.set_rows(rows or [Row("", "None", dim=True)])
        self.treat.setEnabled(bool(self.wounds.current_id))
        self.points_row.setVisible(who.options.protagonist_points)
        self.convert.setEnabled(who.protagonist_points > 0)
