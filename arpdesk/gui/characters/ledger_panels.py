"""The live sheet, gear and lines of a game whose characters are `LedgerCharacter`s."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPushButton, QSpinBox, QVBoxLayout

from arpdesk.core.errors import Refusal
from arpdesk.core.text import number, sentence
from arpdesk.engine.rules import rules_of
from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.characters.parts import card_row, secret_of
from arpdesk.gui.widgets.catalogue import Catalogue, tag_of
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.labels import plain_label
from arpdesk.gui.widgets.meters import Bar
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.gui.widgets.values import ValueTable
from arpdesk.toolkit.ledger import LedgerCharacter, Owned, Possession

LedgerPanel = Panel[Any, Any]


class LiveSheet(LedgerPanel):
    FORM = "characters/sheet"
    pools: QVBoxLayout
    state: QLabel
    quick: QLineEdit
    recover: QPushButton
    outcome: QLabel
    values: ValueTable
    attacks: RowList

    def wire(self) -> None:
        self.meters = {id: (plain_label("heading"), Bar()) for id in self.sheet.pools}
        for widget in (widget for meter in self.meters.values() for widget in meter):
            self.pools.addWidget(widget)
        self.attacks.fit_contents()
        on_enter(self.quick, self._apply_typed)
        leave_undo_to_the_window(self.quick)
        self.recover.clicked.connect(
            lambda: self.controller.edit("refill the pools", lambda m: m.refill())
        )
        self.controller.previewed.connect(self.values.show_changes)

    def refresh(self) -> None:
        for id, (label, bar) in self.meters.items():
            pool = self.sheet.pools[id]
            label.setText(f"{pool.label}  {number(pool.current)} / {pool.max}")
            bar.show_pool(pool)
            label.setVisible(bool(pool.max))
            bar.setVisible(bool(pool.max))
        self.state.setText(self.sheet.state)
        self.state.setVisible(bool(self.sheet.state))
        self.outcome.hide()
        lines = [line for line in self.sheet.lines if line.section == self.sheet.lines[0].section]
        self.attacks.set_rows([Row("", line.label, aside=line.text) for line in lines])
        self.values.show_values({id: v for id, v in self.sheet.attributes.items() if v.sources})

    def _apply_typed(self) -> None:
        from arpdesk.engine.aside import type_on_sheet

        text, outcomes = self.quick.text().strip(), []
        try:
            rules = rules_of(self.controller.game)
            self.controller.try_edit(text, lambda m: outcomes.append(type_on_sheet(rules, m, text)))
            self.quick.clear()
        except Refusal as refusal:
            self.outcome.setText(sentence(str(refusal)))
        else:
            self.outcome.setText(outcomes[0])
        set_role(self.outcome, "small" if outcomes else "danger")
        self.outcome.show()


class LinesTab(LedgerPanel):
    """The sheet's lines under some of its headings."""

    FORM = "characters/lines"
    SECTIONS: ClassVar[Sequence[str]]
    column: QVBoxLayout

    def wire(self) -> None:
        self.lists = {}
        for section in self.SECTIONS:
            self.column.addWidget(plain_label("heading", text=section))
            self.column.addWidget(rows := RowList(self))
            rows.setAccessibleName(section)
            rows.fit_contents()
            self.lists[section] = rows

    def refresh(self) -> None:
        for section, rows in self.lists.items():
            lines = (line for line in self.sheet.lines if line.section == section)
            rows.set_rows(
                [
                    Row(
                        str(n),
                        line.label,
                        "",
                        line.text.removesuffix("."),
                        line.sources,
                        tag_of(line.origin),
                    )
                    for n, line in enumerate(lines)
                ]
                or [Row("", "None", dim=True)]
            )


class GearTab(LedgerPanel):
    FORM = "characters/gear"
    PLACES: ClassVar[Mapping[str, str]]
    summary: QLabel
    add: QPushButton
    things: RowList
    place: QComboBox
    count: QSpinBox
    remove: QPushButton

    def acquire(self, member: Any, thing: Possession) -> None:
        member.acquire(thing)

    def headline(self) -> str:
        return ""

    def wire(self) -> None:
        self._count = Binding(self, Owned, self._set_count)
        self.things.currentRowChanged.connect(self._offer_commands)
        self.place.activated.connect(self._move)
        self.add.clicked.connect(self._open_catalogue)
        self.remove.clicked.connect(self._remove)

    def refresh(self) -> None:
        def row(owned: Owned, thing: Possession) -> Row:
            title = thing.name + (f" ×{owned.count}" if owned.count > 1 else "")
            place, secret = self.PLACES.get(owned.place, ""), secret_of(thing)
            return card_row(thing)._replace(id=owned.id, title=title, note=place, detail=secret)

        self.summary.setText(self.headline())
        rows = [row(*each) for each in self.character.owned(Possession)]
        self.things.set_rows(rows or [Row("", "Nothing yet", dim=True)])
        if not self.things.current_id:
            self.things.setCurrentRow(0)
        self._offer_commands()

    def _selected(self) -> tuple[Owned, Possession] | None:
        member: LedgerCharacter = self.character
        return next(
            (e for e in member.owned(Possession) if e[0].id == self.things.current_id), None
        )

    def _offer_commands(self) -> None:
        selected = self._selected()
        for control in (self.place, self.count, self.remove):
            control.setEnabled(bool(selected))
        if selected:
            list_choices(self.place, {place: self.PLACES[place] for place in selected[1].places})
            self.place.setCurrentIndex(self.place.findData(selected[0].place))
            self.count.setEnabled(selected[1].piles_up)
            self._count.show(selected[0])

    def _change(
        self, verb: str, change: Callable[[LedgerCharacter, int], object], run: object = None
    ) -> None:
        if selected := self._selected():
            place = self.character.gear.index(selected[0])
            self.controller.edit(f"{verb} {selected[1].name}", lambda m: change(m, place), run)

    def _move(self) -> None:
        self._change("move", lambda m, n: setattr(m.gear[n], "place", self.place.currentData()))

    def _set_count(self, _field: str, count: int) -> None:
        self._change(
            "count", lambda m, n: setattr(m.gear[n], "count", count), self.things.current_id
        )

    def _remove(self) -> None:
        self._change("remove", lambda member, n: member.gear.pop(n))

    def _open_catalogue(self) -> None:
        def acquiring(id: str) -> Callable[[Any], None]:
            return lambda member: self.acquire(member, things[id])

        def add(id: str) -> None:
            self.controller.edit(f"add {things[id].name}", acquiring(id))
            self.things.setCurrentRow(self.things.count() - 1)

        things = {thing.id: thing for thing in self.controller.library.of(Possession)}
        dialog = Catalogue(self, "Add", [card_row(thing) for thing in things.values()], add)
        dialog.entries.offer(lambda id: self.controller.preview(acquiring(id) if id else None))
        dialog.rejected.connect(lambda: self.controller.preview(None))
        dialog.open()
