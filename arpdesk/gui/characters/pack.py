"""The one searchable list of what a character owns."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QSpinBox

from arpdesk.core.character import OwnedPile
from arpdesk.core.content import CUSTOM_PREFIX, Thing
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import inventory
from arpdesk.core.roster.thing_names import COUNT_FIRST
from arpdesk.core.text import sentence
from arpdesk.gui.base.binding import Binding
from arpdesk.gui.base.events import connect_search, leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import shortened
from arpdesk.gui.characters.controller import Part
from arpdesk.gui.widgets.labels import show_text, tell
from arpdesk.gui.widgets.row_search import matching
from arpdesk.gui.widgets.rows import Row, RowList


class Pack(Part):
    """Lists a character's things, and adds, uses, sells, gives or removes them.

    A game subclasses it, and says how its things are shown, readied and used. A row's id is that
    of its pile.
    """

    FORM = "characters/pack"
    HINT = "Ticked things are worn or in hand. Enter on a potion drinks it."
    search: QLineEdit
    shop: QPushButton
    custom: QPushButton
    hint: QLabel
    count: QSpinBox
    use: QPushButton
    edit_button: QPushButton
    sell: QPushButton
    give: QPushButton
    remove: QPushButton
    things: RowList

    def rows(self, is_searching: bool) -> Iterable[Row]:
        """Return a row for each pile. One that can be worn or held has a tick box."""
        raise NotImplementedError

    def toggle(self, id: str) -> Callable[[Any], object]:
        """Return the edit that readies a pile, or puts it away."""
        raise NotImplementedError

    def can_use(self, thing: Thing) -> bool:
        raise NotImplementedError

    def use_one(self, id: str) -> None:
        """Use up one of a pile, through the engine."""
        raise NotImplementedError

    def open_custom(self, thing: Thing | None) -> None:
        """Open the form that changes a one-off thing, or that makes a new one."""
        raise NotImplementedError

    def wire(self) -> None:
        connect_search(self.search, self.things, lambda _: self._find())
        on_enter(self.search, self._enter)
        leave_undo_to_the_window(self.search)
        self.things.show_hints(self._preview)
        self.things.chosen.connect(self._choose)
        self.things.currentRowChanged.connect(self._enable_buttons)
        self._count = Binding(self, OwnedPile, lambda _, count: self._set_count(count))
        self.shop.clicked.connect(self._open_shop)
        self.custom.clicked.connect(lambda: self.open_custom(None))
        self.edit_button.clicked.connect(lambda: self.open_custom(self._thing()))
        self.use.clicked.connect(lambda: self.use_one(self.things.current_id))
        self.sell.clicked.connect(self._open_sale)
        self.give.clicked.connect(self._open_gift)
        self.remove.clicked.connect(self._remove)

    def refresh(self) -> None:
        typed = self._typed
        name = typed[count.end() :] if (count := COUNT_FIRST.match(f"{typed} ")) else typed
        rows = matching(self.rows(bool(name)), name)
        self.things.set_rows(rows, "Nothing matches" if name else "Nothing yet")
        hint = self.HINT
        if typed:
            adding = f"Enter adds “{shortened(typed, 40)}” for free."
            hint = (
                adding if self._would_add else "Enter goes to the list. To add, type a count first."
            )
        show_text(self.hint, hint, "small")
        self._enable_buttons()

    @property
    def _typed(self) -> str:
        return " ".join(self.search.text().split())

    @property
    def _would_add(self) -> bool:
        """Whether the box holds something to add, and not a search that has found something."""
        return bool(COUNT_FIRST.match(self._typed)) or not self.things.rows[0].id

    def _pile(self) -> OwnedPile | None:
        piles = self.controller.character.piles()
        return next((pile for pile in piles if pile.id == self.things.current_id), None)

    def _thing(self) -> Thing | None:
        pile = self._pile()
        return self.controller.character.entry(pile.entry, Thing) if pile else None

    def _find(self) -> None:
        self.refresh()
        if self._typed:
            self.things.setCurrentRow(0)

    def _enter(self) -> None:
        from arpdesk.storage import trading  # it loads the engine, which the start does not need

        if not self._typed or not self._would_add:
            self.things.setFocus()
            return
        session, who = self.controller.session, self.controller.character
        before = {pile.id: pile.count for pile in who.piles()}
        try:
            [line] = trading.run_line(session.campaign, who.id, f"get {self._typed}")
        except Refusal as refusal:
            tell(self.hint, sentence(str(refusal)), "change")
            return
        who = self.controller.character
        added = next(pile for pile in who.piles() if pile.count != before.get(pile.id))
        self.search.setText(who.content[added.entry].name)  # or it may be far down the list
        self.search.selectAll()
        self.things.select(added.id)
        session.said.emit(line.text)

    def _is_ticked(self, id: str) -> bool | None:
        return next((row.checked for row in self.things.rows if row.id == id), None)

    def _preview(self, id: str) -> str:
        return self.controller.preview(None if self._is_ticked(id) is None else self.toggle(id))

    def _choose(self, id: str) -> None:
        self.things.select(id)
        if not (thing := self._thing()):
            return
        if (is_ticked := self._is_ticked(id)) is not None:
            label = f"{'put away' if is_ticked else 'ready'} {thing.name}"
            self.controller.edit(label, self.toggle(id))
        elif self.can_use(thing):
            self.use_one(id)

    def _enable_buttons(self) -> None:
        pile, thing = self._pile(), self._thing()
        if pile:
            self._count.show(pile)
        self.count.setEnabled(bool(thing and thing.piles_up))
        self.use.setEnabled(bool(thing and self.can_use(thing)))
        self.edit_button.setEnabled(bool(thing and thing.id.startswith(CUSTOM_PREFIX)))
        self.sell.setEnabled(bool(thing))
        self.remove.setEnabled(bool(thing))

    def _set_count(self, count: int) -> None:
        id = self.things.current_id
        self.controller.edit(
            "change a count", lambda who: setattr(who.pile(id), "count", count), id
        )

    def _remove(self) -> None:
        if (pile := self._pile()) and (thing := self._thing()):
            self.controller.edit(f"remove {thing.name}", lambda who: inventory.remove(who, [pile]))

    def _open_shop(self) -> None:
        from arpdesk.gui.characters.shop import Shop

        Shop(self.controller, self).open()

    def _open_sale(self) -> None:
        from arpdesk.gui.characters.shop import SellDialog

        if pile := self._pile():
            SellDialog(self.controller, self, pile).open()

    def _open_gift(self) -> None:
        from arpdesk.gui.characters.give_dialog import GiveDialog

        GiveDialog(self.controller, self, self.things.current_id).open()
