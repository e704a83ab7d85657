"""The form of a sheet to fill in: what its fields are called, and what they hold.

`printing/form_fields.py` writes the form, `pdf_file.py` reads it, and `filling_in.py` applies it.
"""

import base64
import zlib
from collections.abc import Callable
from typing import NamedTuple

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.ledger import MONEY
from arpdesk.core.text import titled

NOTES = "notes"
# Some viewers drop attachments when they save, but none drops a field. So a hidden field with this
# id holds the attached file again.
SPARE = "file"
KEYWORD = "arpdesk form"  # in the PDF's metadata, where it outlasts the fields

Remark = Callable[[str], object]  # gets a sentence for each field that was not taken as it stands


class FormField(NamedTuple):
    """What a field is for, and what it holds when it is exported."""

    label: str
    text: str


def fields_of(character: Character, present_state: bool = True) -> dict[str, FormField]:
    """Return the fields of a character's sheet by id."""
    pools = systems.sheet_of(character).pools.items()
    return {
        **{id: FormField(p.label, str(p.current) if present_state else "") for id, p in pools},
        MONEY: FormField(titled(character.currency), str(character.money)),
        NOTES: FormField("Notes", character.notes),
    }


def owner(number: str, character: Character) -> str:
    """Return how the names of a character's fields start, given its attachment's number.

    The id counts too, so that two PDFs that someone has joined keep their fields apart.
    """
    return f"{number}-{zlib.crc32(character.id.encode()):08x}"


def field_name(owner: str, id: str) -> str:
    return f"{owner}_{id}"


def owner_and_id(name: str) -> tuple[str, str]:
    owner, _, id = name.partition("_")
    return owner, id


def packed(file: bytes) -> str:
    """Return a character's file as the text of the spare field."""
    return base64.b64encode(zlib.compress(file)).decode()


def unpacked(text: str, max_bytes: int) -> bytes:
    """Return the file in the spare field. Of a longer one, return a byte more than `max_bytes`."""
    try:
        return zlib.decompressobj().decompress(base64.b64decode(text), max_bytes + 1)
    except (ValueError, zlib.error) as error:
        raise Refusal("the viewer that saved it has damaged the character in it.") from error
