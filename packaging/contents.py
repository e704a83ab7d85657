"""What goes into a bundle."""

import re
from collections.abc import Collection
from pathlib import Path

# arpdesk makes no connection. Without OpenSSL, hashlib uses Python's own hashes.
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "ssl", "_hashlib"),
    *("PySide6.QtDBus", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"),
    *("readline", "setuptools", "tkinter"),
]

# Linux's own libraries must match its drivers and settings, so they stay out. These are small
# helpers that Qt needs and many desktops lack.
CARRIED_LIBRARIES = [
    f"libxcb-{name}.so.*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")
]

_UNUSED = re.compile(
    r"""
      Qt6?(EglF[Ss]|Network|Pdf|Qml|Quick|VirtualKeyboard)
    # Windows 10 and later have these.
    | ^ucrtbase | ^api-ms-win-
    | opengl32sw | PySide6/(Qt/)?translations/
    | plugins/(egldeviceintegrations|generic|styles|xcbglintegrations|wayland-graphics-.*)/
    | plugins/.*q(direct2d|eglfs|linuxfb|minimal|vkkhrdisplay|vnc|tvirtualkeyboard)
    | imageformats/(lib)?q(icns|ico|pdf|tga|tiff|wbmp)
    # This hook loads Qt before all else: for commands too, and before the check of its libraries.
    | pyi_rth_pyside6
    """,
    re.VERBOSE,
)


def is_used(name: str) -> bool:
    """Of what PyInstaller collects for Qt, by its name in the bundle."""
    return not _UNUSED.search(Path(name).as_posix())


def compiled_parts(site_packages: Path) -> list[str]:
    """mypyc puts a package's code in a module with a hash for a name, which no source imports."""
    return [path.name.partition(".")[0] for path in site_packages.glob("*__mypyc.*")]


def of_package(package: Path, left_out: Collection[str]) -> tuple[list[str], list[tuple[str, str]]]:
    """Every module, since many are imported by name, and every other file with its folder."""
    modules, data = [], []
    for file in sorted(package.rglob("*")):
        place = file.relative_to(package.parent)
        names = place.with_suffix("").parts
        # A game's files and folders have its id as their whole name.
        is_left_out = any(name.replace("_", "-") in left_out for name in names)
        if file.is_dir() or "__pycache__" in names or is_left_out:
            continue
        if file.suffix == ".py":
            modules.append(".".join(names).removesuffix(".__init__"))
        else:
            data.append((str(file), str(place.parent)))
    return modules, data
