"""On Linux, say which system libraries Qt lacks, where Qt itself would abort."""

import ctypes
import os
import sys
from collections.abc import Mapping

from arpdesk.core.errors import Refusal

# Each library, and the Debian package that holds it.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
FOR_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}


def check_desktop() -> None:
    """Refuse to start, with advice, if a library or the display is missing."""
    if sys.platform != "linux":
        return
    wayland = os.environ.get("WAYLAND_DISPLAY")
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if wayland else "xcb")
    _require(ALWAYS | {"xcb": FOR_X11, "wayland": FOR_WAYLAND}.get(platform, {}))
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise Refusal(
            "There is no desktop to open the window on: DISPLAY is not set. "
            "`arpdesk --help` lists the commands that need none."
        )


def _require(libraries: Mapping[str, str]) -> None:
    if missing := [name for name in libraries if not _loads(name)]:
        packages = " ".join(libraries[name] for name in missing)
        raise Refusal(
            "The window needs system libraries that are not installed. On Debian or Ubuntu:\n\n"
            f"    sudo apt install {packages}\n\n"
            f"Elsewhere, install the packages that provide: {', '.join(missing)}"
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
