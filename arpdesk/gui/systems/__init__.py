"""Each game's part of the window: a package, named as in arpdesk.systems, that defines VIEW."""

import importlib

from arpdesk.gui.characters.game_view import GameView


def view_of(system: str) -> GameView:
    """Return the view of the game with this id, importing its package at first use."""
    view: GameView = importlib.import_module(f"{__name__}.{system.replace('-', '_')}").VIEW
    return view
