"""See and work the windows of a Windows desktop."""

import ctypes
import time
from ctypes import wintypes
from typing import NamedTuple

user32 = ctypes.WinDLL("user32")
CONTROL, SHIFT, ENTER = 0x11, 0x10, 0x0D
_KEY_UP = 2
_CONSOLES = ("ConsoleWindowClass", "CASCADIA_HOSTING_WINDOW_CLASS", "WineConsoleClass")


class Window(NamedTuple):
    """A window that is in view."""

    handle: int
    title: str
    kind: str


def windows() -> list[Window]:
    found = []

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def note(handle: int, _extra: int) -> bool:
        title, kind = ctypes.create_unicode_buffer(256), ctypes.create_unicode_buffer(256)
        user32.GetWindowTextW(handle, title, len(title))
        user32.GetClassNameW(handle, kind, len(kind))
        if user32.IsWindowVisible(handle):
            found.append(Window(handle, title.value, kind.value))
        return True

    user32.EnumWindows(note, 0)
    return found


def consoles() -> set[int]:
    return {window.handle for window in windows() if window.kind in _CONSOLES}


def press(window: Window, *keys: int | str) -> None:
    """Press some keys together, as in Ctrl+Q."""
    codes = [ord(key) if isinstance(key, str) else key for key in keys]
    user32.SetForegroundWindow(window.handle)
    time.sleep(1)
    for code in codes:
        user32.keybd_event(code, 0, 0, 0)
    time.sleep(0.2)
    for code in reversed(codes):
        user32.keybd_event(code, 0, _KEY_UP, 0)


def count_processes(program: str) -> int:
    """Return how many processes run the program that has this file name."""
    kernel32, ids, size = ctypes.WinDLL("kernel32"), (wintypes.DWORD * 4096)(), wintypes.DWORD()
    kernel32.K32EnumProcesses(ids, ctypes.sizeof(ids), ctypes.byref(size))
    names = []
    for id in ids[: size.value // ctypes.sizeof(wintypes.DWORD)]:
        if process := kernel32.OpenProcess(0x1000, False, id):  # only to ask about it
            name = ctypes.create_unicode_buffer(1024)
            kernel32.K32GetProcessImageFileNameW(process, name, len(name))
            kernel32.CloseHandle(process)
            names.append(name.value.rpartition("\\")[2])
    return names.count(program)
