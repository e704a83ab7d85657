"""Pieces that several games' forms hold: a drop-down of one entry, adjustments, and the ledger."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLabel, QLineEdit, QPushButton, QSpinBox

from arpdesk.core.character import Adjustment
from arpdesk.core.content import Entry
from arpdesk.core.model import LARGEST, Amount, Line, Model
from arpdesk.core.text import signed
from arpdesk.gui.binding import bind_draft
from arpdesk.gui.catalogue import provenance, tag_of
from arpdesk.gui.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.forms import tooltip
from arpdesk.gui.subject import Panel, Part, Subject
from arpdesk.gui.theme import set_role
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from arpdesk.core.member import Card, Member


def card_row(card: "Card", checked: bool | None = None) -> Row:
    note = card.text if card.text != card.words else ""
    aside, tag = card.words.removesuffix("."), tag_of(card.origin)
    return Row(card.id, card.name, note, aside, tag=tag, checked=checked, tip=provenance(card))


def offer(
    rows: RowList,
    subject: Subject[Any, Any],
    edit: Callable[[str], Callable[[Any], object]],
    label: Callable[[str], str] = str,
) -> None:
    """Pointing at a row previews its edit, and choosing the row makes it."""
    rows.offer(lambda id: subject.preview(edit(id) if id else None))
    rows.chosen.connect(lambda id: subject.edit(label(id), edit(id)))


def list_choices(box: QComboBox, choices: Mapping[str, str]) -> None:
    if list(choices) != [box.itemData(index) for index in range(box.count())]:
        box.clear()
        for id, label in choices.items():
            box.addItem(label, id)


def level_row(class_: "Card", level: int, reached: int, cards: Sequence["Card"]) -> Row:
    gains = {m.stat: m.at_level(level) - m.at_level(level - 1) for m in class_.modifiers if m.every}
    numbers = ", ".join(f"{class_.labels[stat]} {signed(n)}" for stat, n in gains.items() if n)
    names, tag = ", ".join(card.name for card in cards), "now" * (level == reached)
    return Row(str(level), f"Level {level}", numbers, names, tag=tag, dim=level > reached)


class Score:
    """A spin box for something that is bought step by step, and the label for its price."""

    def __init__(
        self, panel: Panel[Any, Any], name: str, allowed: range, buy: Callable[[Any, int], object]
    ) -> None:
        stem = name.removesuffix("_level")
        spin, price = panel.findChild(QSpinBox, name), panel.findChild(QLabel, f"{stem}_price")
        assert spin and price
        self.spin, self._price = spin, price
        spin.setRange(allowed[0], allowed[-1])
        spin.setKeyboardTracking(False)  # or typing 14 would first sell down to 1
        leave_undo_to_the_window(spin)
        label = f"change {name.replace('_', ' ').strip()}"
        spin.valueChanged.connect(
            lambda n: panel.subject.edit(label, lambda who: buy(who, n), name)
        )

    def show(self, score: int, price: str) -> None:
        with QSignalBlocker(self.spin):
            self.spin.setValue(score)
        self._price.setText(price)


class OneOf(Part):
    """A drop-down for a field that names one entry, with its tag and its effect."""

    FORM = "one_of"
    title: QLabel
    tag: QLabel
    box: EntryBox
    effect: QLabel

    def choose(
        self,
        title: str,
        field: str,
        kind: type[Entry],
        words: Callable[[Any], str] = lambda c: c.words,
    ) -> None:
        self._field, self._kind, self._words = field, kind, words
        self.title.setText(title)
        self.box.setAccessibleName(title.replace("&", ""))
        self.box.setProperty("problem", field.rstrip("_"))
        self.box.chosen.connect(self._choose)
        self.box.pointed.connect(self._preview)
        self.box.closed.connect(self._end_preview)

    def refresh(self) -> None:
        character = self.subject.character
        current = getattr(character, self._field) or ""
        offered = [Choice(e.id, e.name, e.text) for e in self.subject.library.of(self._kind)]
        self.box.show_choices([Choice("", "Not chosen"), *offered], current)
        entry = character.content.get(current)
        self.tag.setVisible(bool(entry and tag_of(entry.origin)))
        self.tag.setText(entry.origin if entry else "")
        self.tag.setToolTip(tooltip(provenance(entry)) if entry else "")
        self.effect.setText(self._words(entry) if entry else "")
        set_role(self.effect, "muted")

    def _edit(self, id: str) -> Callable[[Any], None]:
        return lambda character: character.choose(self._field, self.subject.library.get(id))

    def _choose(self, id: str) -> None:
        name = self.subject.library[id].name if id else f"no {self.box.accessibleName()}"
        self.subject.edit(f"choose {name}", self._edit(id))

    def _preview(self, id: str) -> None:
        if changes := self.subject.preview(self._edit(id)):
            self.effect.setText(changes)
            set_role(self.effect, "change")
        else:
            self.refresh()

    def _end_preview(self) -> None:
        self.subject.preview(None)
        self.refresh()


class _NewAdjustment(Model):
    amount: Amount = 1
    reason: Line = ""


class Adjustments(Part):
    FORM = "adjustments"
    stat: QComboBox
    amount: QSpinBox
    reason: QLineEdit
    add: QPushButton
    made: RowList
    remove: QPushButton

    def wire(self) -> None:
        self._new = _NewAdjustment()
        bind_draft(self, self._new, lambda: self.subject.preview(self._adjustment()))
        self.made.fit_contents()
        self.add.clicked.connect(self._add)
        on_enter(self.reason, self._add)
        self.remove.clicked.connect(self._remove)

    def refresh(self) -> None:
        adjustments, stats = self.subject.character.adjustments, self.subject.sheet.adjustable()
        list_choices(self.stat, stats)
        self.made.set_rows(
            [
                Row(str(n), a.reason, aside=f"{stats.get(a.stat, a.stat)} {signed(a.amount)}")
                for n, a in enumerate(adjustments)
            ]
        )
        if not self.made.current_id:
            self.made.setCurrentRow(len(adjustments) - 1)
        self.made.setVisible(bool(adjustments))
        self.remove.setVisible(bool(adjustments))

    def _adjustment(self) -> Callable[[Any], None]:
        reason = self._new.reason or "Adjustment"
        made = Adjustment(stat=self.stat.currentData(), amount=self._new.amount, reason=reason)
        return lambda character: character.adjustments.append(made)

    def _add(self) -> None:
        if self._new.amount:
            self.subject.edit(f"adjust {self.stat.currentText()}", self._adjustment())

    def _remove(self) -> None:
        place = int(self.made.current_id)
        self.subject.edit(
            "remove an adjustment", lambda character: character.adjustments.pop(place)
        )


class _Award(Model):
    amount: Annotated[float, Field(ge=-LARGEST, le=LARGEST)] = 1
    reason: Line = ""


class Ledger(Part):
    """Everything earned and paid, latest first."""

    FORM = "ledger"
    currency: QComboBox
    amount: QDoubleSpinBox
    reason: QLineEdit
    add: QPushButton
    postings: RowList
    strike: QPushButton

    opening: Callable[[Any], list[str]] = staticmethod(lambda _: [])  # what everyone starts with

    def keep(self, currencies: Mapping[str, str], step: float = 1) -> None:
        self._currencies, self._award = currencies, _Award()
        list_choices(self.currency, currencies)
        self.currency.setVisible(len(currencies) > 1)
        self.amount.setDecimals(0 if step == 1 else 1)
        self.amount.setSingleStep(step)
        bind_draft(self, self._award, lambda: None)
        self.postings.fit_contents()
        self.add.clicked.connect(self._add)
        on_enter(self.reason, self._add)
        self.strike.clicked.connect(self._strike)
        self.postings.currentRowChanged.connect(self._offer_striking)

    def refresh(self) -> None:
        member: Member = self.subject.character
        rows = [
            Row(
                str(n),
                p.text,
                aside=f"{p.amount or 0:+g} {self._currencies.get(p.currency, '')}".replace(
                    "-", "−"
                ),
            )
            for n, p in enumerate(member.ledger)
        ]
        rows = [Row("", text, dim=True) for text in self.opening(member)] + rows
        self.postings.set_rows(rows[::-1] or [Row("", "Nothing yet", dim=True)])
        self._offer_striking()

    def _offer_striking(self) -> None:
        """Of the steps of one purchase only the latest, since each is priced on the one before."""
        place, ledger = self.postings.current_id, self.subject.character.ledger
        buys = ledger[int(place)].buys if place and int(place) < len(ledger) else None
        is_built_on = bool(buys) and any(later.buys == buys for later in ledger[int(place) + 1 :])
        self.strike.setEnabled(buys is not None and not is_built_on)

    def _add(self) -> None:
        currency, amount = self.currency.currentData(), self._award.amount
        text = self._award.reason or "Award"
        self.subject.edit(
            f"award {amount:g} {self._currencies[currency]}",
            lambda m: m.award(currency, amount, text),
        )

    def _strike(self) -> None:
        place = int(self.postings.current_id)
        label = f"strike out “{self.subject.character.ledger[place].text}”"
        self.subject.edit(label, lambda member: member.ledger.pop(place))
