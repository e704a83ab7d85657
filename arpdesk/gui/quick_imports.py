"""Importing Qt and pydantic without the work that they do for features that arpdesk never uses."""

import builtins
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any

_SIGNATURES = "shibokensupport.signature"
# Its `mapping` cannot wait too, since PySide's C++ reads that module's dictionary.
_SLOW = ("errorhandler", "layout", "parser", "lib.enum_sig", "lib.pyi_generator")


def import_qt() -> None:
    """Import PySide, leaving out two slow things.

    It has modules that only parse signatures for help() and for error messages, so those wait until
    they are used. And it installs a hook that reads the source of every module imported later,
    which serves only `from __feature__ import ...`, so that is removed.
    """
    plain_import = builtins.__import__

    def watching(name: str, *rest: Any, **named: Any) -> ModuleType:
        if name == _SIGNATURES:  # until now, PySide would have thrown the stand-ins away
            for slow in (f"{name}.{each}" for each in _SLOW):
                sys.modules.setdefault(slow, _run_on_first_use(slow))
        return plain_import(name, *rest, **named)

    builtins.__import__ = watching
    try:
        import PySide6.QtCore  # noqa: F401
    finally:
        builtins.__import__ = plain_import


def _run_on_first_use(name: str) -> ModuleType:
    module = module_from_spec(ModuleSpec(name, None))

    def run(wanted: str) -> object:
        if wanted.startswith("__"):
            raise AttributeError(wanted)
        del vars(module)["__getattr__"]
        importer: Any = sys.modules[f"{_SIGNATURES}.loader"].__loader__  # it reads PySide's zip
        module.__spec__ = importer.find_spec(name, None)
        importer.exec_module(module)
        return getattr(module, wanted)

    vars(module)["__getattr__"] = run
    return module


def skip_pydantic_plugins() -> None:
    """Replace pydantic's loader of plug-ins, which is slow to import even if they are off."""
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)
