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

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import npcs
from arpdesk.core.roster.bestiary import Template
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import System
from arpdesk.core.text import counted, join_list, split_list
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.entry_box import list_games
from arpdesk.gui.widgets.labels import ElidedLabel, show_text, tell_if_new
from arpdesk.gui.widgets.progress import with_progress
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.gui.widgets.template_picker import TemplatePicker, request_in
from arpdesk.storage import secret_tags

MAX_PREVIEWED = 20


class NpcDialog(Dialog):
    """Makes NPCs from a template, previews them, and passes the ids of those added to `then`."""

    FORM = "roster/npcs"
    games: QComboBox
    search: QLineEdit
    templates: RowList
    missing: QLabel
    headline: ElidedLabel
    count: QSpinBox
    unit: QLabel
    minimum: QSpinBox
    maximum: QSpinBox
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
        game: System[Any],
        then: Callable[[list[str]], object],
    ) -> None:
        super().__init__(parent)
        self._session, self._then = session, then
        self._template: Template | None = None
        list_games(self.games, game.id)
        self.count.setMaximum(npcs.MAX_AT_ONCE)
        self._reroll()

        self._picker = TemplatePicker(self.search, self.templates, self._choose)
        self.games.currentIndexChanged.connect(self._open_bestiary)
        self.reroll.clicked.connect(self._reroll)
        self.numbered.toggled.connect(self._refresh)
        for spin in (self.count, self.minimum, self.maximum, self.seed):
            spin.valueChanged.connect(self._refresh)
        self._open_bestiary()
        self.search.setFocus()

    def accept(self) -> None:
        """Add the NPCs. If that is cancelled or refused, the dialog stays open."""
        if not (template := self._template):
            return
        with self._session.reporting():
            making = with_progress(self, "Making NPCs", self._make(template), self.count.value())
            made = list(making)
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
        self._picker.open(campaign, game)
        missing = self._picker.missing
        why = f"{counted(len(missing), 'template')} left out: the packs in use lack their entries."
        show_text(self.missing, why if missing else "")
        self.unit.setText("&" + upkeep_of(game).unit.name)

    def _choose(self) -> None:
        before, self._template = self._template, self._picker.chosen
        if (template := self._template) and template is not before:
            if not self.tags.isModified():
                self.tags.setText(join_list([template.name.lower()]))
            if template.pattern and template.pattern.block:  # a monster seldom has a person's name
                self.numbered.setChecked(True)
            with suppress(Refusal):  # the preview meets it too, and shows it
                self._set_level_range(template)
        self._apply_search_numbers()
        self._refresh()

    def _apply_search_numbers(self) -> None:
        """Copy any number and levels that the search names into their boxes."""
        _, how_many, span = request_in(self.search.text())
        asked = how_many, *(span or (None, None))
        for spin, value in zip((self.count, self.minimum, self.maximum), asked, strict=True):
            if value is not None:
                with QSignalBlocker(spin):
                    spin.setValue(value)

    def _set_level_range(self, template: Template) -> None:
        """Limit the boxes for levels to what the template allows, and set its usual range."""
        legal = npcs.limits(self._game, template, self._session.campaign.options(self._game))
        for spin, usual in zip((self.minimum, self.maximum), template.usual, strict=True):
            with QSignalBlocker(spin):
                spin.setRange(*legal or (0, 0))
                spin.setSingleStep(upkeep_of(self._game).unit.step)
                spin.setValue(usual)
            spin.setEnabled(bool(legal))

    def _make(self, template: Template) -> Iterator[Character]:
        campaign = self._session.campaign
        asked = (spin.value() for spin in (self.count, self.minimum, self.maximum, self.seed))
        how_many, minimum, maximum, seed = asked
        options, names = campaign.options(self._game), self._numbered(template.name)
        secret = secret_tags.of(campaign)
        for npc in npcs.generate(self._game, template, how_many, minimum, maximum, seed, options):
            npc.add_tags(split_list(self.tags.text()))
            npc.hide_tags(secret)
            npc.name = next(names) if self.numbered.isChecked() else npc.name
            yield npc

    def _numbered(self, name: str) -> Iterator[str]:
        """Yield "Goblin 1", "Goblin 2" and so on, skipping the names that are taken."""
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
            advice, role = "Some break a rule, and can be fixed once they are added.", "warning"
        elif rows and wanted > len(rows):
            advice = f"These are the first {len(rows)} of {wanted:,}."
        self.preview.set_rows(rows)
        tell_if_new(self.advice, advice, role)
        self.headline.setText(template.name if template else "Choose a template")
        self.ok.setText(f"Add {counted(wanted, 'NPC')}")
        self.ok.setEnabled(bool(rows))

    def _row(self, nth: int, npc: Character) -> Row:
        sheet = self._game.sheet(npc)
        details = upkeep_of(self._game).describe_npc(npc, sheet.summary)
        lines = [details, *(problem.text for problem in sheet.problems)]
        life, tag = f"{sheet.life.label} {sheet.life.max}", "problem" if sheet.problems else ""
        return Row(str(nth), npc.name, sheet.summary, life, "\n".join(filter(None, lines)), tag)
