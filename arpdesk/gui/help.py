"""The Help menu: pages of the manual, and the About box."""

import re
from typing import Any

from PySide6.QtGui import QTextCursor, QTextDocument, QTextLength, QTextTable
from PySide6.QtWidgets import QLabel, QTextBrowser, QWidget

from arpdesk import __version__, systems
from arpdesk.core.assets import DOCS
from arpdesk.core.system import System
from arpdesk.gui.base import keys, theme
from arpdesk.gui.base.forms import Dialog

_SHARE = QTextLength.Type.PercentageLength


class HelpPage(Dialog):
    """Shows a page of the manual."""

    FORM = "help"
    page: QTextBrowser

    def __init__(self, parent: QWidget, title: str, markdown: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.page.setMarkdown(re.sub(r"\[([^]]+)]\([^)]+\)", r"\1", markdown))  # links lead nowhere
        _add_spacing(self.page.document())
        self.page.setFocus()


def _add_spacing(document: QTextDocument) -> None:
    """Add space between blocks. Qt sets Markdown tightly, and applies no style sheet to it."""
    document.setIndentWidth(theme.px(18))
    for block in map(document.findBlockByNumber, range(1, document.blockCount())):
        cursor, style = QTextCursor(block), block.blockFormat()
        if not cursor.currentTable():
            style.setTopMargin(theme.px(20 if style.headingLevel() else 6))
            cursor.setBlockFormat(style)
    for table in document.rootFrame().childFrames():
        assert isinstance(table, QTextTable)
        grid, widths = table.format(), (21, 27, 21, 31)
        grid.setColumnWidthConstraints([QTextLength(_SHARE, width) for width in widths])
        grid.setBorder(0)
        grid.setTopMargin(theme.px(8))
        table.setFormat(grid)


def show_help(parent: QWidget, name: str, game: System[Any]) -> None:
    """Open "shortcuts", "about", or the game's "rulings" with the opening of their page."""
    if name == "about":
        About(parent).open()
    elif name == "shortcuts":
        HelpPage(parent, "Shortcuts", keys.as_labelled(_page(name))).open()
    else:
        opening, *sections = _page(game.id).split("\n## ")
        chosen = [opening, *(section for section in sections if section.startswith("Rulings"))]
        HelpPage(parent, f"Rulings for {game.name}", "\n## ".join(chosen)).open()


def _page(name: str) -> str:
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


class About(Dialog):
    """Shows the version, and the credits of each game."""

    FORM = "about"
    version: QLabel
    games: QLabel

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.version.setText(f"arpdesk {__version__}")
        credits = (f"{a.name}. {a.credit} {a.notice}".strip() for a in systems.installed().values())
        self.games.setText("\n\n".join(credits))
