"""The colours of Illevar's cards and statuses."""

from functools import cache

from PySide6.QtGui import QColor

from arpdesk.gui.base import theme

BLUE, GREEN, PURPLE, SLATE, RUST = "#3F5FA8", "#34785A", "#74449A", "#5A6B82", "#B9500F"
GOLD, BROWN, OLIVE, ICE = "#E0B040", "#875A2B", "#786A1C", "#2C7099"
EQUIPMENT = {"weapon": BROWN, "armor": SLATE, "accessory": OLIVE}
_PICTURES = {
    RUST: "fire wildfire bomb",
    ICE: "frost water",
    "#5B4AA3": "lightning stars",
    GREEN: "healing pulse tonic muscle",
    PURPLE: "eye silence skull weakness leaf",
    BLUE: "flask",
    OLIVE: "sun letter",
    "#9A3B3B": "target banner sword dagger axe mace club fist paw",
    BROWN: "bow wand staff sack",
}
_BY_PICTURE = {name: color for color, names in _PICTURES.items() for name in names.split()}


def of_picture(picture: str) -> str:
    return _BY_PICTURE.get(picture, SLATE)


@cache
def mixed(first: str, second: str, share: float) -> str:
    """Return the first colour with a share of the second mixed in."""
    pairs = zip(QColor(first).getRgb(), QColor(second).getRgb(), strict=True)  # type: ignore[call-overload]
    return QColor(*(round(a + (b - a) * share) for a, b in pairs)).name()


def ink(color: str) -> str:
    """Return a colour as it is legible on the theme's cards."""
    return mixed(color, "#FFFFFF", 0.5) if theme.colors is theme.DARK else color


def wash(color: str) -> str:
    """Return a faint tint of a colour, for the ground behind its `ink`."""
    return mixed(theme.colors.card, color, 0.26 if theme.colors is theme.DARK else 0.13)
