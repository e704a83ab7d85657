"""Bundled SVG icons, drawn in the theme's colours."""

from functools import cache

from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from arpdesk.core.assets import RESOURCES
from arpdesk.gui.base import theme


@cache
def icon(name: str, color: str) -> QIcon:
    """Return resources/icons/<name>.svg, filled with the colour."""
    svg = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap()
    sized = f'<svg width="64" height="64" style="fill:{color}"'
    pixmap.loadFromData(svg.replace(b"<svg", sized.encode()), "svg")
    return QIcon(pixmap)


def draw_glyph(button: QAbstractButton) -> None:
    """Give a button the icon that its `glyph` property names."""
    if name := button.property("glyph"):
        colors = theme.colors
        drawn = QIcon(
            icon(name, colors.on_accent if button.property("role") == "primary" else colors.muted)
        )
        if button.property("role") == "primary":
            drawn.addPixmap(icon(name, colors.disabled).pixmap(64), QIcon.Mode.Disabled)
        if button.isCheckable():
            drawn.addPixmap(icon(name, colors.accent).pixmap(64), state=QIcon.State.On)
        button.setIcon(drawn)


def draw_glyphs(root: QWidget) -> None:
    for button in root.findChildren(QAbstractButton):
        draw_glyph(button)


def add_magnifier(search: QLineEdit) -> None:
    """Put a magnifier in a search box, in a grey that suits both themes."""
    glass = icon("magnify", theme.DARK.muted)
    search.addAction(glass, QLineEdit.ActionPosition.LeadingPosition).setText("Search")
