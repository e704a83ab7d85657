"""Choosing an NPC template: the campaign's own, then the bestiary."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit

from arpdesk.core.character import Character
from arpdesk.core.roster.bestiary import Template, bestiary, template_of
from arpdesk.core.system import System
from arpdesk.gui.base.events import connect_search
from arpdesk.gui.widgets.catalogue import origin_tag
from arpdesk.gui.widgets.row_search import matching
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.campaign import Campaign

_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_WORDS.split(), 1)}
_COUNT = re.compile(rf"\s*(\d{{1,6}}|{'|'.join(_COUNTS)})\s*[x×]?\s")
_SPAN = re.compile(r"(?:\b(?:of|at) )?\b(?:levels?|lvl|xp|points?)\b\s*(\d{0,6})\D*(\d{0,6})")


class Request(NamedTuple):
    """Holds what a search such as "six goblins, levels 2 to 4" asks for."""

    words: str
    how_many: int | None
    span: tuple[int, int] | None


def request_in(text: str) -> Request:
    """Split a search into the words to look for, and any number and range of levels."""
    rest, how_many, span = text[:200].lower(), None, None
    if counted := _COUNT.match(rest):
        rest, how_many = rest[counted.end() :], _COUNTS.get(counted[1]) or int(counted[1])
    if spanned := _SPAN.search(rest):
        rest = rest[: spanned.start()]
        span = (int(spanned[1]), int(spanned[2] or spanned[1])) if spanned[1] else None
    return Request(rest.partition(",")[0], how_many, span)


class TemplatePicker:
    """Makes a dialog's search box and list into a chooser of NPC templates."""

    def __init__(self, search: QLineEdit, rows: RowList, on_choice: Callable[[], object]) -> None:
        self._search, self._rows, self._on_choice = search, rows, on_choice
        self._offered: dict[str, Template] = {}
        self.missing: list[Template] = []
        connect_search(search, rows, self._filter)
        rows.currentRowChanged.connect(lambda: on_choice())

    @property
    def chosen(self) -> Template | None:
        return self._offered.get(self._rows.current_id)

    def open(
        self, campaign: Campaign, game: System[Any], fighting: Sequence[Character] = ()
    ) -> None:
        """List any who are in a fight, the campaign's own templates, and then the bestiary's."""
        self._fighting = {each.id: template_of(game, each) for each in fighting}
        rows = (row for row in campaign.roster() if row.template and row.system == game.id)
        own = [template_of(game, c) for row in rows if (c := campaign.get(row.id))]
        bundled, self.missing = bestiary(game)
        others = {t.id: t for t in (*own, *bundled) if t.id not in self._fighting}
        self._offered = self._fighting | others
        self._filter()

    def _tag(self, template: Template) -> str:
        if template.id in self._fighting:
            return "in the fight"
        return "yours" if template.pattern else origin_tag(template.origin)

    def _filter(self) -> None:
        offered = self._offered.values()
        rows = (Row(t.id, t.name, detail=t.description, tag=self._tag(t)) for t in offered)
        with QSignalBlocker(self._rows):
            found = matching(rows, request_in(self._search.text()).words)
            self._rows.set_rows(found, "No template")
            self._rows.setCurrentRow(0)
        self._on_choice()
