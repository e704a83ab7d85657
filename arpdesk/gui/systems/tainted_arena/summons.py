"""The summons that a character controls, each as a small stat block that can act."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QLabel, QVBoxLayout

from arpdesk.gui.base.forms import Form, keep_tab_order
from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.gui.widgets.chip_row import Chip, ChipRow
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.meters import Bar
from arpdesk.systems.tainted_arena.play import conditions, summons
from arpdesk.systems.tainted_arena.play.combat import RULES
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist


class SummonCard(Form):
    """Shows one summon's EP and LP, its stats, and a button for each thing that it can do."""

    FORM = "tainted-arena/summon"
    title: ElidedLabel
    ep: QLabel
    ep_bar: Bar
    lp: QLabel
    lp_bar: Bar
    numbers: ElidedLabel
    chips: ChipRow

    def show_summon(self, summon: Duelist, name: str) -> None:
        self.title.setText(f"{name} · {summon.stats.sheet.summary}")
        ep, lp, sp = RULES.pools(summon).values()
        for pool, label, bar in ((ep, self.ep, self.ep_bar), (lp, self.lp, self.lp_bar)):
            label.setText(f"{pool.label} {pool.text}")
            bar.setAccessibleName(f"{name}'s {pool.label}")
            bar.show_pool(pool)
        stats = [f"{v.label} {v.text}" for v in map(summon.value, ("atk", "acc", "eva", "dr"))]
        stats += [f"SP {sp.text}"] if sp.max else []
        stats += ["Its damage comes off your SP"] if summon.bound else []
        self.numbers.setText(" · ".join(stats))


class Summons(PlayPart):
    """Shows a card for each summon. Its buttons run lines that start with the summon's name."""

    FORM = "tainted-arena/summons"
    column: QVBoxLayout

    def wire(self) -> None:
        self.cards: list[SummonCard] = []

    def refresh(self) -> None:
        fight, who = cast(ArenaFight, self.fight), cast(Duelist, self.who)
        own = summons.summons_of(fight, who)
        self.setVisible(bool(own))
        while len(self.cards) < len(own):
            self.cards.append(card := SummonCard(self))
            self.column.addWidget(card)
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(own))
        for card, summon in zip(self.cards, own, strict=False):
            card.show_summon(summon, name := summons.short_name(summon, who))
            card.chips.show_chips(list(self._chips(fight, summon, name)))
        if own:
            keep_tab_order(self, self)

    def _chips(self, fight: ArenaFight, summon: Duelist, name: str) -> Iterator[Chip]:
        def run(line: str) -> partial[bool]:
            return partial(self.play.run_line, f"{name} {line}")

        for action in RULES.actions(fight, summon):
            tip = f"{action.barred} {action.text}".strip()
            yield Chip(f"{action.name}: {action.note}", run(f"use {action.name}"), tip)
        for line in conditions.lines_of(summon):
            tip = f"{line.text} Click to end it."
            yield Chip(f"{line.title} ×", run(f"lose {line.id}"), tip, "condition")
        if not fight.is_duel:
            attack = "67 for 12 sharp"
            yield Chip(
                "It is attacked…", partial(self.play.suggested.emit, f"{name} {attack}", attack)
            )
        yield Chip("Dismiss", run("vanishes"))
