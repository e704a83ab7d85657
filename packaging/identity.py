"""The icon and the version, in the forms that each system wants."""

import re
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from arpdesk import __version__
from arpdesk.core.assets import RESOURCES


def icon(folder: Path, kind: str) -> Path:
    side = 512 if kind == "icns" else 256
    drawing = QImageReader(str(RESOURCES / "icons" / "arpdesk.svg"))
    drawing.setScaledSize(QSize(side, side))
    path = folder / f"arpdesk.{kind}"
    if not drawing.read().save(str(path)):
        raise SystemExit(f"Could not draw {path}: {drawing.errorString()}")
    return path


def windows_version() -> object:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    names = dict.fromkeys(("ProductName", "FileDescription"), "arpdesk")
    versions = dict.fromkeys(("ProductVersion", "FileVersion"), __version__)
    strings = [info.StringStruct(*pair) for pair in (names | versions).items()]
    language, code_page = 0x0409, 0x04B0  # English, Unicode
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [
            info.StringFileInfo([info.StringTable(f"{language:04X}{code_page:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [language, code_page])]),
        ],
    )
