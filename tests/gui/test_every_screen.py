"""Every screen of every game fits, cuts nothing off, and can be worked by keyboard and by ear."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QMenu,
    QMenuBar,
    QPushButton,
    QScrollArea,
    QWidget,
)

from arpdesk.gui.widgets.button_row import Button
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems import installed
from tests.gui import screen_reader, tour
from tests.support import Key, click, press

SIZES = {"1280×720": (1280, 720), "1920×1080 at 200 %": (960, 540)}


def shown(screen, kind=QWidget):
    return [
        each for each in screen.findChildren(kind) if each.isVisible() and each.window() is screen
    ]


def called(widget):
    text = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
    return f"{type(widget).__name__} {widget.objectName()} “{text[:30]}”"


def clipped_buttons(screen):
    for button in (each for each in shown(screen, QAbstractButton) if each.text()):
        # Qt's own measure of the text on show, whatever a subclass would settle for.
        needed = (
            QPushButton.sizeHint(button) if isinstance(button, QPushButton) else button.sizeHint()
        )
        if button.width() < needed.width() or button.height() < button.fontMetrics().height():
            yield f"{called(button)} is clipped"


def cut_off(screen, size):
    least = screen.minimumSizeHint()
    if least.width() > size[0] or least.height() > size[1]:
        yield f"it needs {least.toTuple()}"
    for area in shown(screen, QScrollArea):
        if area.horizontalScrollBar().maximum():
            yield f"{called(area)} scrolls sideways"
    yield from clipped_buttons(screen)
    for widget in shown(screen, QLabel):
        if isinstance(widget, ElidedLabel) or not widget.text():
            continue
        if widget.wordWrap():
            if widget.heightForWidth(widget.width()) > widget.height():
                yield f"{called(widget)} is too low"
        elif widget.width() < widget.minimumSizeHint().width():
            yield f"{called(widget)} is too narrow"
    for widget in controls(screen):
        parent = widget.parentWidget()
        if not (
            parent.rect().contains(widget.geometry()) or isinstance(parent.parent(), QScrollArea)
        ):
            yield f"{called(widget)} sticks out"


def controls(screen):
    return [
        widget
        for widget in shown(screen)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.isEnabled()
        and not widget.focusProxy()
        and not isinstance(widget.parent(), QAbstractSpinBox | QComboBox)
    ]


def out_of_reach(screen):
    wanted = controls(screen)
    for widget in shown(screen):
        yield from (f"{called(widget)} {fault}" for fault in screen_reader.faults_of(widget))
    screen.activateWindow()
    tour.settle(screen.isActiveWindow)
    reached = []
    for _ in range(len(wanted) + 4):
        press(screen, Key.Key_Tab)
        reached.append(screen.focusWidget())
    for widget in set(wanted) & set(controls(screen)) - set(reached):
        if not (isinstance(widget, QAbstractButton) and widget.autoExclusive()):  # by the arrows
            yield f"Tab does not reach {called(widget)}"


def shared_letters(texts):
    keys = {text: QKeySequence.mnemonic(text).toString() for text in texts}
    twice = {key for key, count in Counter(keys.values()).items() if key and count > 1}
    return [f"“{text}” shares {key}" for text, key in keys.items() if key in twice]


def clashes(screen):
    texts = [label.text() for label in shown(screen, QLabel) if label.buddy()]
    texts += [button.text() for button in shown(screen, QAbstractButton)]
    texts += [action.text() for bar in shown(screen, QMenuBar) for action in bar.actions()]
    yield from shared_letters(texts)
    for menu in screen.findChildren(QMenu):
        yield from shared_letters(action.text() for action in menu.actions())


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", installed())
def test_every_screen(start, tmp_path, game, size):
    window, faults = start(), {}
    window.resize(*SIZES[size])
    for name, screen in tour.screens(window, window.session.campaign.game(game), tmp_path):
        found = [*cut_off(screen, SIZES[size]), *clashes(screen)]
        found += out_of_reach(screen) if SIZES[size] == (1280, 720) else []
        faults |= {fault: name for fault in found if fault not in faults}
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())
    assert window.size().toTuple() == SIZES[size] and QApplication.activeModalWidget() is None


@pytest.mark.parametrize("game", installed())
def test_the_answers_and_offers_of_a_fight_are_written_out(start, game):
    window = start()
    window.characters.add_examples(window.session.campaign.game(game))
    click(window.show_roster)
    window.roster.table.selectAll()
    click(window.roster.to_combat)
    turn, encounter = window.combat.turn, window.combat.controller.encounter
    encounter.seed = "tour"
    click(window.combat.lobby.go)
    for step in range(50):
        tour.settle()
        assert not list(clipped_buttons(window))
        assert not [
            b.text() for b in turn.question.choices.buttons if b.isVisible() and "…" in b.text()
        ]
        if encounter.state.open:
            click(turn.question.roll if turn.question.roll.isVisible() else turn.question.decline)
        else:
            (turn.do if step % 3 else turn.end_turn).click()

    long = "Wilhelmina & Wolfgang of the Western Wold: Willpower reroll (W)"
    for count, is_whole in ((5, False), (1, True)):
        turn.offers.show_buttons([Button(long, print)] * count)
        turn.offers.show()
        tour.settle()
        text = turn.offers.buttons[0].text()
        assert not list(clipped_buttons(window)) and window.width() == 1280
        assert text.endswith("(W)") and (text == long.replace("&", "&&")) == is_whole
