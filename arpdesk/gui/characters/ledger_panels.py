"""The live sheet, gear and lines of a game whose characters are `LedgerCharacter`s."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from arpdesk.core.sheet import Fact
from arpdesk.core.text import number
from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.events import browse_without_choosing
from arpdesk.gui.characters.controller import AnyController, Panel
from arpdesk.gui.characters.parts import ask_for_entry, card_row, secret_of
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.characters.typed_damage import take_typed_damage
from arpdesk.gui.widgets.catalogue import origin_tag
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.labels import plain_label, show_text
from arpdesk.gui.widgets.meters import Bar
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.gui.widgets.values import ValueTable
from arpdesk.toolkit.ledger import Owned, Possession

LedgerPanel = Panel[Any, Any]


class LiveSheet(LedgerPanel):
    """Shows a character's pools, attacks and totals beside its tabs."""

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
        take_typed_damage(self.controller, self.quick, self.outcome)
        self.recover.clicked.connect(self._rest)
        self.controller.previewed.connect(self.values.show_changes)

    def refresh(self) -> None:
        for id, (label, bar) in self.meters.items():
            pool = self.sheet.pools[id]
            label.setText(f"{pool.label}  {number(pool.current)} / {pool.max}")
            bar.show_pool(pool)
            label.setVisible(bool(pool.max))
            bar.setVisible(bool(pool.max))
        show_text(self.state, self.sheet.state)
        self.outcome.hide()
        lines = [line for line in self.sheet.lines if line.section == self.sheet.lines[0].section]
        self.attacks.set_rows([Row("", line.label, aside=line.text) for line in lines])
        self.values.show_values({id: v for id, v in self.sheet.attributes.items() if v.sources})

    def _rest(self) -> None:
        from arpdesk.engine.commands import Rest  # the engine is not needed at the start

        self.controller.play_and_say("rest", Rest(self.controller.player.me))


def roll_a_check(controller: AnyController, parent: QWidget) -> None:
    """Open the dialog for checks. It is imported late, as it needs the engine."""
    from arpdesk.gui.characters.check_dialog import CheckDialog

    CheckDialog(controller, parent).open()


class LinesTab(LedgerPanel):
    """Lists the sheet's lines under the headings that a subclass names in `SECTIONS`."""

    FORM = "characters/lines"
    SECTIONS: ClassVar[Sequence[str]]
    column: QVBoxLayout

    def wire(self) -> None:
        self.lists = {}
        for section in self.SECTIONS:
            self.column.addWidget(plain_label("heading", text=section))
            self.column.addWidget(rows := RowList(self))
            rows.setAccessibleName(section)
            rows.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.lists[section] = rows

    def refresh(self) -> None:
        def row(place: int, line: Fact) -> Row:
            text = line.text.removesuffix(".")
            return Row(str(place), line.label, "", text, line.sources, origin_tag(line.origin))

        for section, rows in self.lists.items():
            lines = (line for line in self.sheet.lines if line.section == section)
            rows.set_rows((row(*each) for each in enumerate(lines)), "None")


class GearTab(LedgerPanel):
    """Lists what a character owns, and lets the user add, move or remove things."""

    FORM = "characters/gear"
    PLACES: ClassVar[Mapping[str, str]]
    purse: Purse
    summary: QLabel
    add: QPushButton
    things: RowList
    place: QComboBox
    count: QSpinBox
    remove: QPushButton

    def acquire(self, character: Any, thing: Possession) -> None:
        """Give the character the thing. A game overrides this to charge for it."""
        character.acquire(thing)

    def headline(self) -> str:
        """Return the line above the list, such as how much is carried."""
        return ""

    def wire(self) -> None:
        self._count = Binding(self, Owned, self._set_count)
        self.things.currentRowChanged.connect(self._enable_buttons)
        browse_without_choosing(self.place)
        self.place.activated.connect(self._move)
        self.add.clicked.connect(self._open_catalogue)
        self.remove.clicked.connect(
            lambda: self._edit("remove", lambda who, pile: who.gear.remove(pile))
        )

    def refresh(self) -> None:
        def row(owned: Owned, thing: Possession) -> Row:
            title = thing.name + (f" ×{owned.count}" if owned.count > 1 else "")
            place, secret = self.PLACES.get(owned.place, ""), secret_of(thing)
            return card_row(thing)._replace(id=owned.id, title=title, note=place, detail=secret)

        self.summary.setText(self.headline())
        self.things.set_rows((row(*e) for e in self.character.owned(Possession)), "Nothing yet")
        if not self.things.current_id:
            self.things.setCurrentRow(0)
        self._enable_buttons()

    def _selected(self) -> tuple[Owned, Possession] | None:
        owned = self.character.owned(Possession)
        return next((each for each in owned if each[0].id == self.things.current_id), None)

    def _enable_buttons(self) -> None:
        selected = self._selected()
        for control in (self.place, self.count, self.remove):
            control.setEnabled(bool(selected))
        if selected:
            owned, thing = selected
            list_choices(self.place, {id: self.PLACES[id] for id in thing.places}, owned.place)
            self.count.setEnabled(thing.piles_up)
            self._count.show(owned)

    def _edit(self, verb: str, change: Callable[[Any, Owned], object], run: str = "") -> None:
        """Edit the selected thing. `change` gets a draft of the character, and its pile."""
        if selected := self._selected():
            id, label = selected[0].id, f"{verb} {selected[1].name}"
            self.controller.edit(label, lambda who: change(who, who.pile(id)), run)

    def _move(self) -> None:
        self._edit("move", lambda _, pile: setattr(pile, "place", self.place.currentData()))

    def _set_count(self, field: str, count: int) -> None:
        self._edit("count", lambda _, pile: setattr(pile, field, count), self.things.current_id)

    def _open_catalogue(self) -> None:
        rows = [card_row(thing) for thing in self.controller.library.of(Possession)]
        dialog = ask_for_entry(self, "Add", rows, self.acquire)
        dialog.accepted.connect(lambda: self.things.setCurrentRow(self.things.count() - 1))
