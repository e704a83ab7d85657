"""A character's conditions and counters, as buttons. They suit any game's Play tab."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from arpdesk.core.sheet import ConditionLine
from arpdesk.engine.sheet_commands import Gain, Lose, SetCounter, TypedOnSheet
from arpdesk.gui.base.forms import caption, shortened, tooltip
from arpdesk.gui.play.play_controller import PlayController
from arpdesk.gui.widgets.chip_row import Chip


def condition_chips(play: PlayController, conditions: Sequence[ConditionLine]) -> Iterator[Chip]:
    for condition in conditions:
        end = partial(play.do, f"end {condition.name}", Lose(play.me, condition.id))
        tip = f"{condition.title}. {condition.text} Click to end it."
        yield Chip(f"{shortened(condition.title, 38)} ×", end, tip, "condition")
    yield Chip("+ Condition", fill_menu=partial(_fill_condition_menu, play))


def counter_chips(play: PlayController) -> Iterator[Chip]:
    for name, count in play.sheet.who.counters.items():
        tip = "Click to use one. Right-click to add, set or remove."
        fill = partial(_fill_counter_menu, play, name, count)
        yield Chip(f"{name} {count} −", partial(_count, play, name, -1), tip, fill_menu=fill)
    add = partial(play.suggested.emit, "counter arrows 20", "arrows 20")
    yield Chip("+ Counter", add, "Keep a count of your own, such as arrows or charges")


def _count(play: PlayController, name: str, by: int) -> None:
    play.do(f"{by:+} {name}", TypedOnSheet([play.me], f"{by:+} {name}"))


def _fill_counter_menu(play: PlayController, name: str, count: int, menu: QMenu) -> None:
    menu.addAction("Add one", partial(_count, play, name, 1))
    menu.addAction("Set…", partial(play.suggested.emit, f"counter {name} {count}", str(count)))
    menu.addAction("Remove", partial(play.do, f"remove {name}", SetCounter(play.me, name, None)))


def _fill_condition_menu(play: PlayController, menu: QMenu) -> None:
    encounter = play.sheet.encounter
    if encounter.rules.has_full_conditions:
        line = "gain +2 to hit for 3 turns", "+2 to hit for 3 turns"
    else:
        line = "gain Blessed:", "Blessed"
    menu.addAction("Make one on the spot…", partial(play.suggested.emit, *line))
    menu.addSeparator()
    for toggle in encounter.rules.toggles(encounter.fight, play.sheet.who):
        gain = partial(play.do, f"gain {toggle.name}", Gain(play.me, toggle.id))
        menu.addAction(caption(toggle.name), gain).setToolTip(tooltip(toggle.text))
