"""The window."""

import builtins
from pathlib import Path

# pydantic must be loaded before Qt: PySide inspects each module imported after it, and that breaks
# the import of pydantic's own.
import arpdesk.core.model  # noqa: F401
from arpdesk.gui.preflight import check_desktop


def start(file: Path | None) -> int:
    check_desktop()  # before Qt is imported, which is what would fail
    _load_qt()
    from arpdesk.gui.app import run

    return run(file)


def _load_qt() -> None:
    """Without the hook through which PySide reads the source of every module imported after it.

    The hook serves only `from __feature__ import ...`, which arpdesk does not use.
    """
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain_import
