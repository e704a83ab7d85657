"""The games. Each is a package here that defines SYSTEM, and is loaded only when it is used."""

import importlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from arpdesk.core.assets import RESOURCES
from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import with_fields
from arpdesk.core.sheet import Sheet
from arpdesk.core.system import System
from arpdesk.core.text import look_up


class About(NamedTuple):
    """The contents of a game's about.toml, which can be read without loading the game."""

    name: str
    blurb: str
    credit: str
    notice: str = ""
    main: bool = False
    life: str = "Life"  # what the game calls the pool that damage comes off
    columns: Sequence[str] = ()  # the numbers that the roster shows at first


@cache
def installed() -> dict[str, About]:
    """Return the installed games by id, with the main game first."""
    found = {
        path.parent.name.replace("_", "-"): About(**tomli.loads(path.read_text(encoding="utf-8")))
        for path in sorted(Path(__file__).parent.glob("*/about.toml"))
    }
    return dict(sorted(found.items(), key=lambda game: not game[1].main))


@cache
def system(name: str) -> System[Any]:
    """Return the game with this id, loading it if need be, or refuse an unknown one."""
    id = look_up(name, {id: id for id in installed()}, "supported game")
    found: System[Any] = importlib.import_module(f"{__name__}.{id.replace('-', '_')}").SYSTEM
    return found


def require(id: object) -> System[Any]:
    """Return the game that a file names. Unlike `system`, this needs its exact id."""
    if not isinstance(id, str) or id not in installed():
        raise Refusal(f"it is for the game “{id}”, which this arpdesk does not support.")
    return system(id)


def sheet_of(character: Character) -> Sheet:
    """Return a character's sheet, with the counters that no game's rules know of."""
    sheet = system(character.system).sheet(character)
    sheet.counters = character.counters
    return sheet


def examples(game: System[Any], options: Options) -> list[Character]:
    """Return the game's example characters."""
    game = system(game.id)  # they are made of the bundled packs, even where those are off
    text = (RESOURCES / "examples" / f"{game.id}.toml").read_text(encoding="utf-8")
    made: list[Character] = [
        with_fields(game, game.new(name, options), {k: str(v) for k, v in fields.items()})
        for name, fields in tomli.loads(text).items()
    ]
    for character in made:
        character.start_journal()
    return made
