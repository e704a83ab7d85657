"""The layouts of a print job. This module is quick to import, for the command line's help."""

from typing import Literal, get_args

from arpdesk.core.errors import Refusal

Layout = Literal["sheets", "npc-cards", "ability-cards", "party"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
FILLABLE = ("sheets", "phone")
MAX_CHARACTERS = 500


def check_count(count: int) -> None:
    """Refuse a job of no characters or too many. Call it before loading them, which is slow."""
    if not count:
        raise Refusal("There are no characters to print.")
    if count > MAX_CHARACTERS:
        raise Refusal(
            f"One job prints at most {MAX_CHARACTERS} characters, and this has {count:,}. "
            "Print them in smaller groups."
        )
