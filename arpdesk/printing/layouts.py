"""The layouts and sections of a print job. This is quick to import, for the command line."""

from typing import Literal, get_args

from arpdesk.core.errors import Refusal

Layout = Literal["sheets", "phone", "npc-cards", "ability-cards", "party"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
# The layouts that give each character a whole sheet, and so have sections and form fields.
WHOLE_SHEETS: tuple[Layout, ...] = ("sheets", "phone")
Section = Literal[
    "pools", "attributes", "attacks", "abilities", "build", "gear", "notes", "rules", "journal"
]
SECTIONS: tuple[Section, ...] = get_args(Section)
USUAL_SECTIONS = tuple(section for section in SECTIONS if section != "journal")
MAX_CHARACTERS = 500


def sections_named(text: str) -> tuple[Section, ...]:
    """Return the sections in a list such as "pools, journal". The word "all" names every one."""
    names = text.lower().replace(",", " ").split()
    unknown = [name for name in names if name not in (*SECTIONS, "all")]
    if unknown or not names:
        fault = f"There is no section “{unknown[0]}”" if unknown else "No section is named"
        raise Refusal(f"{fault}. Choose from {', '.join(SECTIONS)}, or all.")
    return tuple(section for section in SECTIONS if section in names or "all" in names)


def check_count(count: int) -> None:
    """Refuse a job of no characters or too many. Call it before loading them, which is slow."""
    if not count:
        raise Refusal("There are no characters to print.")
    if count > MAX_CHARACTERS:
        raise Refusal(
            f"One job prints at most {MAX_CHARACTERS} characters, and this has {count:,}. "
            "Print them in smaller groups."
        )
