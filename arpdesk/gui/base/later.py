"""Parts of the window that are imported at their first use, to keep the start quick."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def later(package: str, name: str) -> Callable[..., Any]:
    """The class or function "module:name" of a package."""
    module, _, attribute = name.partition(":")
    return lambda *given: getattr(import_module(f"{package}.{module}"), attribute)(*given)
