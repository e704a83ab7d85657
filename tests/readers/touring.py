"""Taking a character through every part of the window."""

from contextlib import suppress

from PySide6.QtWidgets import QApplication, QDialog

from arpdesk.core.errors import Refusal
from tests.table import random_step


def tour(window, ids, chance):
    """Yields at each stop, with whatever that has opened still open. The first is the guest."""
    for _ in _stops(window, ids, chance):
        QApplication.processEvents()
        yield
        for shown in filter(QDialog.isVisible, window.findChildren(QDialog)):
            shown.done(0)


def _stops(window, ids, chance):
    window.open_character(ids[0])
    editor = window.characters.editor
    for place in range(editor.tabs.count() - 1):  # the last, Print, would go on typesetting
        yield editor.tabs.setCurrentIndex(place)
    for action in editor.commands:
        yield action.trigger()

    yield window.show_in_roster(ids)
    commands = window.roster.selection.actions
    for name in ("tag", "level", "rest", "award"):
        yield commands[name].trigger()

    yield commands["combat"].trigger()
    page = window.combat
    if not page.controller.fight.combatants:  # it has no combat statistics
        return
    yield page.menus.add()
    yield page.lobby.go.click()
    page.show_players()
    for _ in range(12):
        with suppress(Refusal):
            random_step(chance, page.controller.encounter)
        yield page.controller.keep(page.controller.encounter)
    for row in range(page.order.count()):
        page.order.setCurrentRow(row)
        yield page.menus.edit()
    while page.controller.encounter.state.open:
        page.log.undo.click()
    yield page.menus.end()
    page.players_window.close()
