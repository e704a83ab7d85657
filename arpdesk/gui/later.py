"""Parts of the window that are imported at their first use, to keep the start quick."""

import pkgutil
from collections.abc import Callable
from typing import Any


def later(package: str, name: str) -> Callable[..., Any]:
    """The class or function "module:name" of a package."""
    return lambda *arguments: pkgutil.resolve_name(f"{package}.{name}")(*arguments)
