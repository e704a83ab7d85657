"""Importing Qt and pydantic without the work that they do for features that arpdesk never uses."""

import builtins
import re
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType

LONG_PATTERN = 2000  # characters. Only PySide's three patterns for signatures are this long


class _LatePattern:
    """Stands in for a regular expression, and compiles it only when a method is called."""

    def __init__(self, compile_: Callable[[], object]) -> None:
        self._compile = compile_

    def __getattr__(self, name: str) -> Callable[..., object]:
        return lambda *args, **kwargs: getattr(self._compile(), name)(*args, **kwargs)


def import_qt() -> None:
    """Import PySide, leaving out two slow things.

    It compiles huge patterns that only parse signatures for help() and for error messages, so those
    wait until they are used. And it installs a hook that reads the source of every module imported
    later, which serves only `from __feature__ import ...`, so that is removed.
    """
    plain_import, plain_compile = builtins.__import__, re.compile

    def compile_late(pattern: str, flags: int = 0) -> object:
        compile_ = partial(plain_compile, pattern, flags)
        is_long = isinstance(pattern, str) and len(pattern) > LONG_PATTERN
        return _LatePattern(compile_) if is_long else compile_()

    re.compile = compile_late  # type: ignore[assignment]
    try:
        import PySide6.QtCore  # noqa: F401
    finally:
        builtins.__import__, re.compile = plain_import, plain_compile


def skip_pydantic_plugins() -> None:
    """Replace pydantic's loader of plug-ins, which is slow to import even if they are off."""
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)
