"""Making NPCs from a template, with a look at them before they are added."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, islice
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import npcs
from arpdesk.core.roster.bestiary import Template
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import System
from arpdesk.core.text import counted, join_list, split_list
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.progress import watched
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.gui.widgets.template_picker import TemplatePicker, request_in
from arpdesk.storage import secret_tags

MAX_PREVIEWED = 20


class NpcDialog(Dialog):
    FORM = "roster/npcs"
    games: QComboBox
    search: QLineEdit
    templates: RowList
    missing: QLabel
    headline: ElidedLabel
    count: QSpinBox
    measure: QLabel
    least: QSpinBox
    most: QSpinBox
    tags: QLineEdit
    seed: QSpinBox
    reroll: QPushButton
    preview: RowList
    advice: QLabel
    numbered: QCheckBox

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        game: System[Any] | str,
        then: Callable[[list[str]], object],
    ) -> None:
        super().__init__(parent)
        self._session, self._then = session, then
        self._template: Template | None = None
        for id, about in systems.installed().items():
            self.games.addItem(about.name, id)
        self.games.setCurrentIndex(self.games.findData(game if isinstance(game, str) else game.id))
        self.count.setMaximum(npcs.MAX_AT_ONCE)
        self._reroll()

        self._bestiary = TemplatePicker(self.search, self.templates, self._choose)
        self.games.currentIndexChanged.connect(self._open_bestiary)
        self.reroll.clicked.connect(self._reroll)
        self.numbered.toggled.connect(self._refresh)
        for spin in (self.count, self.least, self.most, self.seed):
            spin.valueChanged.connect(self._refresh)
        self._open_bestiary()
        self.search.setFocus()

    def accept(self) -> None:
        """If it is cancelled or refused, the dialog stays as it was."""
        if not (template := self._template):
            return
        with self._session.reporting():
            made = list(watched(self, "Making NPCs", self._make(template), self.count.value()))
            what = f"{counted(len(made), 'NPC')} from {template.name}"
            self._session.campaign.add(f"add {what}", made)
            self._session.said.emit(f"Added {what}, with seed {self.seed.value()}")
            super().accept()
            self._then([npc.id for npc in made])

    def _reroll(self) -> None:
        self.seed.setValue(random.randint(1, self.seed.maximum()))

    def _open_bestiary(self) -> None:
        campaign = self._session.campaign
        self._game = game = campaign.game(self.games.currentData())
        self._bestiary.open(campaign, game)
        missing = self._bestiary.missing
        self.missing.setText(
            f"{counted(len(missing), 'template')} left out: the packs in use lack their entries."
        )
        self.missing.setVisible(bool(missing))
        self.measure.setText("&" + upkeep_of(game).unit.name)

    def _choose(self) -> None:
        before, self._template = self._template, self._bestiary.chosen
        if (template := self._template) and template is not before:
            if not self.tags.isModified():
                self.tags.setText(join_list([template.name.lower()]))
            with suppress(Refusal):  # the preview meets it too, and shows it
                self._offer_span(template)
        self._take_request()
        self._refresh()

    def _take_request(self) -> None:
        _, how_many, span = request_in(self.search.text())
        asked = how_many, *(span or (None, None))
        for spin, value in zip((self.count, self.least, self.most), asked, strict=True):
            if value is not None:
                with QSignalBlocker(spin):
                    spin.setValue(value)

    def _offer_span(self, template: Template) -> None:
        legal = npcs.limits(self._game, template, self._session.campaign.options(self._game))
        for spin, usual in zip((self.least, self.most), template.usual, strict=True):
            with QSignalBlocker(spin):
                spin.setRange(*legal or (0, 0))
                spin.setSingleStep(upkeep_of(self._game).unit.step)
                spin.setValue(usual)
            spin.setEnabled(bool(legal))

    def _make(self, template: Template) -> Iterator[Character]:
        campaign = self._session.campaign
        asked = (spin.value() for spin in (self.count, self.least, self.most, self.seed))
        how_many, least, most, seed = asked
        options, names = campaign.options(self._game), self._numbered(template.name)
        secret = secret_tags.of(campaign)
        for npc in npcs.generate(self._game, template, how_many, least, most, seed, options):
            npc.add_tags(split_list(self.tags.text()))
            npc.hide_tags(secret)
            npc.name = next(names) if self.numbered.isChecked() else npc.name
            yield npc

    def _numbered(self, name: str) -> Iterator[str]:
        taken = {row.name for row in self._session.campaign.roster()}
        yield from (each for n in count(1) if (each := f"{name[:490]} {n}") not in taken)

    def _refresh(self) -> None:
        template, wanted = self._template, self.count.value()
        rows, advice, role = [], "", "muted"
        try:
            made = islice(self._make(template), MAX_PREVIEWED) if template else ()
            rows = [self._row(nth, npc) for nth, npc in enumerate(made)]
        except Refusal as refusal:
            advice, role = str(refusal), "danger"
        if any(row.tag for row in rows):
            advice, role = "Some break a rule, and can be mended once they are added.", "warning"
        elif rows and wanted > len(rows):
            advice = f"These are the first {len(rows)} of {wanted:,}."
        self.preview.set_rows(rows)
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))
        set_role(self.advice, role)
        self.headline.setText(template.name if template else "Choose a template")
        self.ok.setText(f"Add {counted(wanted, 'NPC')}")
        self.ok.setEnabled(bool(rows))

    def _row(self, nth: int, npc: Character) -> Row:
        sheet = self._game.sheet(npc)
        details = upkeep_of(self._game).describe_npc(npc, sheet.summary)
        lines = [details, *(problem.text for problem in sheet.problems)]
        return Row(
            str(nth),
            npc.name,
            sheet.summary,
            f"{sheet.life.label} {sheet.life.max}",
            "\n".join(filter(None, lines)),
            tag="problem" * bool(sheet.problems),
        )
