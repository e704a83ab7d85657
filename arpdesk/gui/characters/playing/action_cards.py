"""Everything that a character can do, as cards under headings."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QLabel, QVBoxLayout

from arpdesk.engine.actions import AT_ENEMIES, AnyAction
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.base.forms import keep_tab_order
from arpdesk.gui.characters.playing.action_panel import ActionPanel
from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.gui.play.card_grid import CardGrid
from arpdesk.gui.widgets.labels import plain_label
from arpdesk.gui.widgets.rows import scroll_into_view


def usual_heading(action: AnyAction) -> str:
    return action.group or ("Attacks" if action.aim in AT_ENEMIES else "Other actions")


class ActionCards(PlayPart):
    """Shows a card for each action, and under the first group the panel of the chosen one.

    A game can replace `heading_of`, which returns "" to leave an action out, and `make_grid`.
    """

    FORM = "play/cards"
    column: QVBoxLayout
    panel: ActionPanel

    def wire(self) -> None:
        self.heading_of: Callable[[AnyAction], str] = usual_heading
        self.make_grid: Callable[[ActionCards], CardGrid] = CardGrid
        self.headings: Sequence[str] = ()  # those that come first, in their order
        self.panel_under = ""  # the heading of the group above the panel, if not the first
        self.actions_shown: list[AnyAction] = []  # in the order of their cards
        self.grids: dict[str, CardGrid] = {}  # by heading
        self._groups: list[tuple[QLabel, CardGrid]] = []
        self._chosen: dict[str, str] = {}  # the action that each character had chosen

    def refresh(self) -> None:
        groups: dict[str, list[AnyAction]] = {heading: [] for heading in self.headings}
        for action in self.rules.actions(self.fight, self.who):
            if heading := self.heading_of(action):
                shown = replace(action, barred="") if action.is_free_on_a_sheet else action
                groups.setdefault(heading, []).append(shown)
        groups = {heading: group for heading, group in groups.items() if group}
        self.actions_shown = [action for group in groups.values() for action in group]
        wanted = self._chosen.get(self.controller.character.id)
        staged = [action for action in self.actions_shown if self.needs_panel(action)]
        chosen = next((each for each in staged if each.id == wanted), next(iter(staged), None))
        self._show_groups(groups, chosen.id if chosen else "")
        self.panel.show_action(chosen)

    def needs_panel(self, action: AnyAction) -> bool:
        """Return whether there is anything to set or to roll before the action is taken."""
        is_plain = action.max_boost is None and not action.circumstances
        return action.aim in AT_ENEMIES or not is_plain

    def choose(self, id: str) -> None:
        """Take an action at once or, if it needs the panel, show it there."""
        action = next(action for action in self.actions_shown if action.id == id)
        if self.needs_panel(action):
            self._chosen[self.controller.character.id] = id
            self.refresh()
            half = self.panel.roll.height() // 2  # the page moves only if the button is hidden
            scroll_into_view(self.panel.roll, half, margin=half)
        else:
            self.play.do(action.name, UseFromSheet(self.play.me, id))

    def choose_place(self, place: int) -> None:
        for action in self.actions_shown[place : place + 1]:
            self.choose(action.id)

    def _show_groups(self, groups: dict[str, list[AnyAction]], chosen: str) -> None:
        while len(self._groups) < len(groups):
            self._add_group()
        self.grids = {}
        for (label, grid), (heading, actions) in zip(self._groups, groups.items(), strict=False):
            label.setText(heading)
            grid.setAccessibleName(heading)
            grid.show_actions(actions, chosen)
            self.grids[heading] = grid
        for place, group in enumerate(self._groups):
            for widget in group:
                widget.setVisible(place < len(groups))
        if self.panel_under in groups:
            self._place_panel(2 * list(groups).index(self.panel_under) + 2)

    def _place_panel(self, index: int) -> None:
        if self.column.indexOf(self.panel) != index:
            self.column.removeWidget(self.panel)
            self.column.insertWidget(index, self.panel)
            keep_tab_order(self, self)

    def _add_group(self) -> None:
        label, grid = plain_label("heading"), self.make_grid(self)
        grid.chosen.connect(self.choose)
        for offset, widget in enumerate((label, grid)):
            self.column.insertWidget(-1 if self._groups else offset, widget)
        self._groups.append((label, grid))
        keep_tab_order(self, self)
