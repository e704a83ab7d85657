"""Every screen of every game fits, cuts nothing off, and can be worked by keyboard alone."""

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
    QScrollArea,
    QTabBar,
    QWidget,
)

from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems import installed
from tests.gui import tour
from tests.support import Key, press

SIZES = {"1280×720": (1280, 720), "1920×1080 at 200 %": (960, 540)}
PADDING = 12  # of a button, which it can give up


def shown(screen, kind=QWidget):
    return [
        each for each in screen.findChildren(kind) if each.isVisible() and each.window() is screen
    ]


def called(widget):
    text = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
    return f"{type(widget).__name__} {widget.objectName()} “{text[:30]}”"


def cut_off(screen, size):
    least = screen.minimumSizeHint()
    if least.width() > size[0] or least.height() > size[1]:
        yield f"it needs {least.toTuple()}"
    for area in shown(screen, QScrollArea):
        if area.horizontalScrollBar().maximum():
            yield f"{called(area)} scrolls sideways"
    for widget in (*shown(screen, QLabel), *shown(screen, QAbstractButton)):
        if isinstance(widget, ElidedLabel) or not widget.text():
            continue
        if isinstance(widget, QLabel) and widget.wordWrap():
            if widget.heightForWidth(widget.width()) > widget.height():
                yield f"{called(widget)} is too low"
        elif widget.width() < widget.minimumSizeHint().width() - PADDING:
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
    for widget in wanted:
        has_text = isinstance(widget, QAbstractButton) and widget.text()
        if not (widget.accessibleName() or has_text or isinstance(widget, QTabBar)):
            yield f"{called(widget)} has no name for a screen reader"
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
