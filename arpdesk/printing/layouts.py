"""The ways to lay characters out. Light to import, for the command line's help."""

from typing import Literal, get_args

Layout = Literal["sheets", "npc-cards", "ability-cards", "party"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
MOST_CHARACTERS = 500  # in one job
