"""Colours, fonts and sizes, in one place. resources/theme.qss says where they apply."""

from functools import cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from arpdesk.core.assets import RESOURCES

BODY = 13  # px, at the usual system font
CONTROL_HEIGHT = 28
LIST_WIDTH = 196
SHEET_WIDTH = 364
LOG_WIDTH = 300
FELT, ON_FELT = "#2B4640", "#D5E0DC"  # a card table, which is the same in both themes


class Colors(NamedTuple):
    """The colours of one theme, by their use."""

    name: str
    window: str
    panel: str
    card: str
    divider: str
    border: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    selection: str
    health: str
    armor: str
    danger: str
    warning: str
    caution: str


LIGHT = Colors(
    name="light",
    window="#F3F2EF",
    panel="#FAF9F7",
    card="#FFFFFF",
    divider="#E3E1DC",
    border="#C9C6BF",
    text="#1E1D1B",
    muted="#67645E",
    disabled="#A3A099",
    accent="#B9500F",
    on_accent="#FFFFFF",
    selection="#FCF0E5",
    health="#3B7D5A",
    armor="#66778C",
    danger="#B3261E",
    warning="#7D5A00",
    caution="#FBF1D9",
)
DARK = Colors(
    name="dark",
    window="#131416",
    panel="#191A1D",
    card="#212327",
    divider="#2D2F34",
    border="#484B52",
    text="#ECEBE8",
    muted="#A09F9C",
    disabled="#6A6B6E",
    accent="#F0964B",
    on_accent="#1E1D1B",
    selection="#32261C",
    health="#62B58A",
    armor="#8FA2BA",
    danger="#F2867D",
    warning="#E2C062",
    caution="#332C16",
)

colors = LIGHT  # read as theme.colors, at the moment of painting


@cache
def _scale() -> float:
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    return max(1.0, QFontInfo(system).pixelSize() / BODY)


@cache
def px(size: float) -> int:
    """Return a size in pixels, scaled with the system font."""
    return round(size * _scale())


def panel(width: int) -> int:
    """Return a side panel's width. It scales less than text, so that a small screen has room."""
    return min(px(width), round(width * 1.15))


@cache
def font(size: int = BODY, weight: int = 400) -> QFont:
    made = QFont("Inter", weight=weight)
    made.setPixelSize(px(size))
    made.setFeature(QFont.Tag("calt"), 0)  # or Inter would turn a typed -> or 2x3 into symbols
    return made


def set_role(widget: QWidget, role: str) -> None:
    """Give a widget one of the styles that resources/theme.qss defines, such as "danger"."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.setStyleSheet(f"/* {role} */")  # any new sheet makes Qt look at the role again


def apply(choice: str) -> None:
    """Use the "light" or "dark" theme, or with any other word the system's."""
    global colors
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = {"light": LIGHT, "dark": DARK}.get(choice, DARK if system_is_dark else LIGHT)
    if not app.styleSheet():
        for path in (RESOURCES / "fonts").glob("*.otf"):
            QFontDatabase.addApplicationFont(str(path))
        app.setFont(font())
    elif chosen is colors:
        return
    colors = chosen
    app.setPalette(_palette())
    app.setStyleSheet(_style_sheet())


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colors.card), QColor(colors.window))
    for color, roles in (
        (colors.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colors.card, (role.Base, role.ToolTipBase)),
        (colors.muted, (role.PlaceholderText,)),
        (colors.accent, (role.Highlight, role.Link, role.Accent)),
        (colors.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colors.disabled))
    return palette


def _style_sheet() -> str:
    return Template((RESOURCES / "theme.qss").read_text(encoding="utf-8")).substitute(
        colors._asdict(),
        icons=(RESOURCES / "icons").as_posix(),
        felt=FELT,
        on_felt=ON_FELT,
        control=f"{px(CONTROL_HEIGHT) - 2}px",
        **{f"size{size}": f"{px(size)}px" for size in range(11, 33)},
    )
