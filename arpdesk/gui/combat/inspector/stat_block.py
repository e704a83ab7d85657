"""The part of the inspector that shows what combatants are: their numbers, attacks and notes."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QWidget

from arpdesk.core.character import Character
from arpdesk.core.sheet import Fact
from arpdesk.engine.fight import AnyCombatant
from arpdesk.gui.base.forms import caption, set_tip, shortened
from arpdesk.gui.combat.inspector.parts import Done, NumberBox, Section, Stock, Value, name_button
from arpdesk.gui.combat.inspector.selection import Selection, in_common
from arpdesk.gui.widgets.in_place import GrowingText
from arpdesk.gui.widgets.labels import show_text
from arpdesk.gui.widgets.rows import scroll_into_view
from arpdesk.storage.fights import stat_edits
from arpdesk.storage.fights.stat_edits import NOTES, Stat

MAX_FACTS = 60  # in one section
MAX_READ = 400  # characters whose fields are remembered
_SHOWN_ABOVE = ("Conditions", "State", "AP held")


class Holders(NamedTuple):
    """The empty widgets of the inspector's form that the stat block fills."""

    numbers: QWidget
    sections: QWidget
    notes: QWidget
    texts: QWidget


class StatBlock:
    """Shows the fields that all the selected have, and for a single one its whole stat block."""

    def __init__(self, holders: Holders, done: Done) -> None:
        self.numbers = Stock(holders.numbers, lambda: Value(NumberBox(), done))
        self.sections = Stock(holders.sections, partial(Section, done))
        self.notes = Stock(holders.notes, lambda: Value(GrowingText(), done))
        self.texts = Stock(holders.texts, lambda: Value(GrowingText(), done))
        # A step changes few characters, so what was read of the others is kept, by their identity.
        self._read: dict[int, tuple[Character, dict[str, Stat]]] = {}
        self._facts_of: object = None
        self._facts: list[Fact] = []
        self._opened = ""  # an empty field that the GM wants to fill

    def show(self, selection: Selection, skipped: str) -> None:
        """Show everything but the field `skipped`, which the inspector shows beside a pool."""
        self._selection, chosen = selection, selection.combatants
        self._stats = [self._stats_of(self._character(who)) for who in chosen]
        first, *others = self._stats
        self._names = [name for name in first if all(name in each for each in others)]
        in_sections = self._show_sections(chosen[0] if not others else None)
        numbers = [n for n in self._names if any(each[n].is_number for each in self._stats)]
        texts = [n for n in self._names if n not in (*numbers, *NOTES, *in_sections)]
        self._empty = [n for n in (*texts, "notes") if not any(s[n].text for s in self._stats)]
        for stock, names in ((self.numbers, numbers), (self.notes, NOTES), (self.texts, texts)):
            wanted = [
                n for n in names if n != skipped and (n not in self._empty or n == self._opened)
            ]
            for value, name in zip(stock.take(len(wanted)), wanted, strict=True):
                self._show_field(value, name)

    def is_total(self, name: str) -> bool:
        """Return whether all the selected have a total of this name that can be typed."""
        return all(name in each and each[name].total is not None for each in self._stats)

    def original(self, name: str) -> str:
        """Return what a single copy's field was before it was edited, or "" if it is the same."""
        [who, *others], sources = (
            self._selection.combatants,
            self._selection.controller.fight.sources,
        )
        was = None if others or who.original_key not in sources else sources[who.original_key]
        was = was and self._selection.controller.rules.character_of(who, was)
        stat = self._stats_of(was).get(name) if was else None
        return stat.text or "empty" if stat and stat.text != self._stats[0][name].text else ""

    def fill_menu(self, menu: QMenu) -> None:
        """List the empty fields, each of which gets a box when it is chosen."""
        menu.clear()
        for name in self._empty:
            menu.addAction(caption(self._stats[0][name].label), partial(self._open, name))

    def _open(self, name: str) -> None:
        self._opened, label = name, self._stats[0][name].label
        self._selection.controller.changed.emit()
        for value in (*self.notes.shown, *self.texts.shown):
            if value.box.accessibleName() == label:
                value.box.setFocus()
                QTimer.singleShot(0, value, partial(scroll_into_view, value))

    def _character(self, who: AnyCombatant) -> Character:
        controller = self._selection.controller
        own = stat_edits.own_sheet(controller.session.campaign, who)
        return own or controller.rules.character_of(who, controller.fight.sources[who.source_key])

    def _stats_of(self, character: Character) -> dict[str, Stat]:
        if id(character) not in self._read:
            if len(self._read) > MAX_READ:
                self._read.clear()
            game = self._selection.controller.encounter.game
            self._read[id(character)] = character, stat_edits.stats_of(game, character)
        return self._read[id(character)][1]

    def _show_field(self, value: Value, name: str) -> None:
        selection, stat = self._selection, self._stats[0][name]
        text, apply = (
            in_common(s[name].text for s in self._stats),
            partial(selection.set_field, name),
        )
        value.show_value((selection, name), stat.label, text, apply, self._remark(name, stat))
        if name == "gm_notes" and text is not None:
            value.box.setPlaceholderText("The players do not see these.")

    def _remark(self, name: str, stat: Stat) -> str:
        """Say what a condition makes of a number just now, or else what it was before an edit."""
        if len(self._stats) > 1:
            return ""
        shown = stat.text if stat.total is None else str(stat.total)  # which may be as bought
        if name in self._present and stat.is_number and shown != str(now := self._present[name][1]):
            return f"now {stat.pattern.format(now).replace('-', '−')}"
        was = self.original(name)
        return was and (f"was {was}" if stat.is_number else "edited")

    def _show_sections(self, who: AnyCombatant | None) -> list[str]:
        """Show a single combatant's lines, and return the fields that their pencils open."""
        self._present = self._selection.controller.rules.attributes(who) if who else {}
        groups = [(t, [*f]) for t, f in groupby(self._lines(who) if who else (), _section_of)]
        for section, (title, facts) in zip(self.sections.take(len(groups)), groups, strict=True):
            section.heading.setText(title)
            shown = facts[:MAX_FACTS]
            for row, fact in zip(section.facts.take(len(shown)), shown, strict=True):
                row.title.setText(shortened(fact.label, 200))
                show_text(row.detail, shortened(fact.text, 2000))
                set_tip(row, fact.sources)
            stat = self._stats[0].get(name := title.lower())
            section.pencil.setVisible(is_editable := bool(stat and stat.text))
            if is_editable:
                name_button(section.pencil, f"Edit the {name}")
                self._show_field(section.value, name)
            else:
                section.value.hide()
        return [
            title.lower() for title, _ in groups if self._stats[0].get(title.lower(), _NONE).text
        ]

    def _lines(self, who: AnyCombatant) -> Iterator[Fact]:
        """Yield the facts that no box above shows already."""
        encounter = self._selection.controller.encounter
        if (encounter.id, who) != self._facts_of:
            self._facts_of, self._facts = (
                (encounter.id, who),
                stat_edits.present_facts(encounter, who),
            )
        above = {pool.label for pool in encounter.rules.pools(who).values()} | {*_SHOWN_ABOVE}
        above |= {stat.label for stat in self._stats[0].values() if stat.is_number}
        return (fact for fact in self._facts if above.isdisjoint([fact.label, fact.section]))


_NONE = Stat("", "", False)


def _section_of(fact: Fact) -> str:
    return fact.section
