"""A walk through every screen of the window, in one game."""

import time

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QDialog, QPushButton

from arpdesk.gui.characters.editor import SHARED_TABS
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.storage import character_file
from tests.support import click, click_row, drop, edited, open_tab


def settle(until=lambda: True):
    deadline = time.monotonic() + 60
    for _ in range(3):
        QApplication.processEvents()
    while not until():
        assert time.monotonic() < deadline
        QApplication.processEvents()
    for kind in (QEvent.Type.DeferredDelete, *[QEvent.Type.LayoutRequest] * 5):
        QApplication.sendPostedEvents(None, kind)


def on_top(window):
    settle()
    return next((each for each in reversed(window.findChildren(QDialog)) if each.isVisible()), None)


def opened_by(window, run):
    """The dialog that a command opens, if it opens one."""
    run()
    if shown := on_top(window):
        yield shown.FORM, shown
        shown.reject()


def behind_buttons(window, page):
    for button in page.findChildren(QPushButton):
        asks = button.text().endswith("…")
        if asks and button.isVisible() and button.isEnabled() and not button.menu():
            yield from opened_by(window, button.click)


def a_player(window, game, folder):
    yield "welcome", window
    window.action("new").trigger()
    if (chooser := on_top(window)).FORM == "characters/games":
        yield "games", chooser
        click_row(chooser.games, game.name)
        click(chooser.ok)
    while wizard := on_top(window):
        yield wizard.FORM, wizard
        click(wizard.ok)
    yield "a new character", window
    window.action("undo").trigger()
    window.characters.add_examples(game)
    editor = window.characters.editor
    for title in map(editor.tabs.tabText, range(editor.tabs.count())):
        tab = open_tab(window, title)
        settle(lambda title=title, tab=tab: title != "Print" or tab.preview.images)
        yield title, window
        if title not in SHARED_TABS:  # whose buttons open the system's own dialogs
            yield from behind_buttons(window, tab)
    for choice in open_tab(window, "Build").findChildren(OneOf)[-1:]:
        yield from opened_by(window, choice.browse.click)
    for action in (*editor.commands, window.action("versions"), window.action("duel")):
        if action.text().endswith("…"):
            yield from opened_by(window, action.trigger)
    newer = edited(editor.character, lambda character: setattr(character, "notes", "Met the duke"))
    (sent := folder / "sent.json").write_bytes(character_file.export(newer))
    yield from opened_by(window, lambda: drop(window, sent))
    for name in ("shortcuts", "rulings", "about", "dice"):
        yield from opened_by(window, window.action(name).trigger)


def a_gm(window, game, folder):
    click(window.show_campaign)
    yield "campaign", window
    window.campaign.tabs.setCurrentIndex(1)
    yield "the GM's journal", window
    window.campaign_menu.aboutToShow.emit()
    [new] = [each for each in window.campaign_menu.actions() if each.text().startswith("&New")]
    yield from opened_by(window, new.trigger)
    click(window.show_content)
    yield "content", window
    for button in (window.content.edit, window.content.side.add):
        yield from opened_by(window, button.click)
    click(window.content.as_table)
    yield "a table of content", window
    click(window.content.as_table)
    for new in (each for each in window.content.new_menu.actions() if each.text() == "Class"):
        yield from opened_by(window, new.trigger)
    kind = next(iter(game.entry_kinds))
    (entries := folder / "entries.csv").write_text(
        f"Name,Mood,kind,system\nOdd,sour,{kind},{game.id}"
    )
    yield from opened_by(window, lambda: drop(window, entries))
    (pack := folder / "broken.toml").write_text("[")
    (table := folder / "npcs.csv").write_text(f"name,system,mood\nGuard,{game.id},sour\n")
    for path in (pack, table):
        yield from opened_by(window, lambda path=path: drop(window, path))
    table.write_text(f"name,system,status,armor,body\nGuard,{game.id},sour,Bark,Bark\n")
    drop(window, table)
    preview = on_top(window)
    settle(preview.cells.isVisible)
    for part in (preview.cells, preview.names):
        preview.tabs.setCurrentWidget(part)
        yield part.FORM, preview
    preview.reject()
    click(window.show_roster)
    roster = window.roster
    yield from opened_by(window, window.action("npcs").trigger)
    if game.blocks:
        yield from opened_by(window, window.action("stat_block").trigger)
    roster.table.selectAll()
    yield "roster", window
    for name in ("tag", "level", "rest", "repair", "award", "print"):
        yield from opened_by(window, roster.selection.actions[name].trigger)
    click(roster.forecast_button)
    settle(roster.forecast.results.isVisible)
    yield "forecast", window
    yield from opened_by(window, roster.forecast.why.click)
    yield from opened_by(window, roster.forecast.balance.click)
    click(roster.to_combat)


def answer_all(page):
    while page.controller.encounter.state.open:
        question = page.turn.question
        click(question.roll if question.roll.isVisible() else question.decline)


def a_table(window):
    """The table of the first action on several that anyone has in this round."""
    page, turn = window.combat, window.combat.turn
    for _ in page.controller.fight.combatants:
        for action in [each for each in turn.cards.actions_shown if each.aim == "enemies"][:1]:
            turn.choose(action.id)
            turn.aim_at_all()
            turn.perform(allowed_by_gm=True)
        if turn.open_table:
            yield "the table of an action on several", window
            click(turn.open_table.cancel)
            return
        answer_all(page)
        click(turn.end_turn)
        answer_all(page)


def a_fight(window):
    page = window.combat
    page.controller.encounter.seed = "tour"
    yield "lobby", window
    yield from opened_by(window, page.add.click)
    yield from opened_by(window, page.chooser.click)
    yield from opened_by(window, page.menus.prepare)
    click(page.lobby.go)
    yield "the first question", window
    answer_all(page)
    yield "a turn", window
    yield from a_table(window)
    yield from opened_by(window, page.inspector.add_condition.click)
    click(page.finish)
    yield "the aftermath", window
    click(page.aftermath.back)
    click(page.log.players)
    yield "players", page.players_window
    page.players_window.close()


def screens(window, game, folder):
    """Each by its name, while it is on show."""
    for part in (a_player(window, game, folder), a_gm(window, game, folder), a_fight(window)):
        for name, screen in part:
            settle()
            yield name, screen
