"""Pictures of pages, one under another, as wide as there is room for."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent

from arpdesk.core.text import counted
from arpdesk.gui.base import theme
from arpdesk.gui.widgets.picture import Picture

GAP = 16
WIDEST, WIDEST_FOR_A_PHONE = 900, 380
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Pages(Picture):
    """Shows pictures of pages one under another, for a print preview."""

    images: Sequence[QImage] = ()

    def show_images(self, images: Sequence[QImage]) -> None:
        self.images = images
        self.setAccessibleDescription(counted(len(images), "page"))
        self._fit()
        self.update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.colors.divider))
            for image, rect in zip(self.images, self._places(), strict=True):
                if rect.intersects(event.rect()):
                    ratio = self.devicePixelRatio()
                    scaled = image.scaledToWidth(round(rect.width() * ratio), _SMOOTH)
                    scaled.setDevicePixelRatio(ratio)
                    painter.drawImage(rect.topLeft(), scaled)

    def _places(self) -> list[QRect]:
        places, top = [], GAP
        for image in self.images:
            widest = WIDEST_FOR_A_PHONE if image.height() > 2 * image.width() else WIDEST
            width = max(1, min(widest, self.width() - 2 * GAP))
            height = width * image.height() // image.width()
            places.append(QRect((self.width() - width) // 2, top, width, height))
            top += height + GAP
        return places

    def _fit(self) -> None:
        self.setMinimumHeight(max((place.bottom() for place in self._places()), default=0) + GAP)
