"""The games. Each is a package here that defines SYSTEM, and is loaded only when it is used."""

import importlib
import pkgutil
from functools import cache
from typing import Any

import tomli

from arpdesk.core.assets import RESOURCES
from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal
from arpdesk.core.fields import with_fields
from arpdesk.core.sheet import Sheet
from arpdesk.core.system import System
from arpdesk.core.text import look_up


@cache
def installed() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__)]


@cache
def system(name: str) -> System[Any]:
    id = look_up(name, {id: id for id in installed()}, "game")
    found: System[Any] = importlib.import_module(f"{__name__}.{id.replace('-', '_')}").SYSTEM
    return found


def require(id: object) -> System[Any]:
    """The game that a file names."""
    if id not in installed():
        raise Refusal(f"it is for the game “{id}”, which this arpdesk does not support.")
    return system(str(id))


def sheet_of(character: Character) -> Sheet:
    return system(character.system).sheet(character)


def examples(game: System[Any], options: Options) -> list[Character]:
    text = (RESOURCES / "examples" / f"{game.id}.toml").read_text(encoding="utf-8")
    return [
        with_fields(game, game.new(name, options), {k: str(v) for k, v in fields.items()})
        for name, fields in tomli.loads(text).items()
    ]
