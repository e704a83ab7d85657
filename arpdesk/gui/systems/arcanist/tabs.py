"""The tabs on which an Arcanist character is built, and keeps its XP."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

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


class XpTab(Panel[Arcanist, ArcanistSheet]):
    """Lists the XP that was earned and spent. The user awards more here, or strikes a line out."""

    FORM = "arcanist/xp"
    ledger: Ledger

    def wire(self) -> None:
        self.ledger.opening = lambda who: [f"{who.options.starting_xp} XP to start"]
        self.ledger.set_currencies({XP: "XP"})
