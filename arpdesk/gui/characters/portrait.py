"""A character's picture: a small square JPEG, kept inside its file."""

import base64
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRect, Qt
from PySide6.QtGui import QBrush, QIcon, QImage, QImageReader, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from arpdesk.core.errors import Refusal
from arpdesk.gui.characters.controller import AnyController

SIDE = 400
MAX_MEGAPIXELS = 65
MAX_BYTES_PER_PIXEL = 8  # of a PNG with 16 bits a colour
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


def _square(image: QImage, side: int) -> QImage:
    """Crop to the middle of a wide picture, or to the upper part of a tall one, for the face."""
    short = min(image.width(), image.height())
    crop = QRect((image.width() - short) // 2, (image.height() - short) // 4, short, short)
    return image.copy(crop).scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)


def read(path: Path) -> str:
    """Return the picture in a file as a small square JPEG, in base64."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)  # a phone's photo stands upright
    reader.setDecideFormatFromContent(True)
    # A drawing, such as an SVG, could name other files, or take for ever.
    if (kind := bytes(reader.format().data()).decode()) and f".{kind}" not in SUFFIXES:
        raise Refusal(f"{path.name}: it must be a PNG, JPEG, WebP, GIF or BMP picture.")
    if (size := reader.size()).width() * size.height() > MAX_MEGAPIXELS * 10**6:
        raise Refusal(f"{path.name}: it is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    QImageReader.setAllocationLimit(MAX_MEGAPIXELS * MAX_BYTES_PER_PIXEL)  # in MB; Qt's is 256
    if (image := reader.read()).isNull():
        raise Refusal(f"{path.name}: it cannot be read as a picture ({reader.errorString()}).")
    opaque = QImage(SIDE, SIDE, QImage.Format.Format_RGB32)
    opaque.fill(Qt.GlobalColor.white)
    with QPainter(opaque) as painter:
        painter.drawImage(0, 0, _square(image, SIDE))
    jpeg = QBuffer()
    opaque.save(jpeg, "JPEG", 85)  # type: ignore[call-overload]
    return base64.b64encode(jpeg.data().data()).decode()


def set_from(controller: AnyController, path: Path) -> None:
    controller.edit("change portrait", lambda character: setattr(character, "portrait", read(path)))


def choose(controller: AnyController, parent: QWidget) -> None:
    from PySide6.QtWidgets import QFileDialog  # the start does not need it

    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    name, _ = QFileDialog.getOpenFileName(parent, "Choose a portrait", "", f"Pictures ({patterns})")
    if name:
        set_from(controller, Path(name))


@lru_cache(maxsize=8)
def as_icon(portrait: str) -> QIcon | None:
    """Return a portrait with rounded corners, or None if it cannot be read."""
    image = QImage.fromData(QByteArray.fromBase64(portrait.encode()), "JPEG")  # type: ignore[arg-type]
    if image.isNull():
        return None
    rounded = QPixmap(144, 144)
    rounded.fill(Qt.GlobalColor.transparent)
    with QPainter(rounded) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(_square(image, 144)))
        painter.drawRoundedRect(rounded.rect(), 16, 16)
    return QIcon(rounded)
