"""A character as a JSON file, alone or attached to a PDF."""

import base64
import io
import re
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.sheet import as_json
from arpdesk.storage import character_version_1
from arpdesk.storage.disk import files
from arpdesk.storage.disk.formats import Data, Format

FORMAT = Format("character", [character_version_1.migrate])
ATTACHMENT_SUFFIX = ".arpdesk.json"
MAX_JSON_MEGABYTES = 5
MAX_PDF_MEGABYTES = 100
MAX_ATTACHED = 500
MAX_PORTRAIT_SIDE = 2000
_JPEG_FRAME = re.compile(rb"\xff[\xc0-\xc2]\x00.\x08(....)", re.DOTALL)  # its height and width


def as_data(character: Character) -> Data:
    """Return a character as plain data, with the portrait last so that the file stays readable."""
    data = character.model_dump(mode="json", exclude={"content", "portrait"})
    content = character.model_dump(mode="json", include={"content"}, exclude_defaults=True)
    return data | content | {"portrait": character.portrait}


def from_data(data: Data) -> Character:
    """Check plain data against its game's model, and return the character."""
    character: Character = systems.require(data.get("system")).character.model_validate(data)
    character.embed({})
    if character.portrait:
        _check_portrait(character.portrait)
    return character


def _check_portrait(portrait: str) -> None:
    """Refuse a portrait that is too large, since a few bytes of JPEG can ask for a gigabyte."""
    try:
        frames = _JPEG_FRAME.findall(base64.b64decode(portrait))
    except ValueError as error:
        raise Refusal("its portrait is damaged. Empty the file's “portrait” line.") from error
    if any(max(struct.unpack(">HH", sides)) > MAX_PORTRAIT_SIDE for sides in frames):
        raise Refusal(f"its portrait is larger than the limit of {MAX_PORTRAIT_SIDE:,} pixels.")


def as_stored(character: Character) -> Data:
    """Return a character as data to keep inside another file, with its own format version."""
    return FORMAT.wrap(as_data(character))


def from_stored(data: Data) -> Character:
    return from_data(FORMAT.unwrap(data))


def encode(character: Character) -> bytes:
    return FORMAT.encode(as_data(character))


def as_exported(character: Character, gm_notes: bool) -> Data:
    """Return what is handed to others, with the derived sheet for other programs to read."""
    shared = character.shared(gm_notes)
    return as_data(shared) | {"in_trash": False, "sheet": as_json(systems.sheet_of(shared))}


def export(character: Character, *, gm_notes: bool = False) -> bytes:
    return FORMAT.encode(as_exported(character, gm_notes))


def decode(raw: bytes) -> Character:
    data = FORMAT.decode(raw)
    data.pop("sheet", None)  # totals are derived, never read back
    return from_data(data)


def read_json(path: Path) -> Character:
    return files.read_with(decode, path, MAX_JSON_MEGABYTES)


def read(path: Path) -> list[Character]:
    """Return the characters in a JSON file or a PDF."""
    if path.suffix.lower() == ".json":
        return [read_json(path)]
    if path.suffix.lower() != ".pdf":
        raise Refusal(f"{path.name}: a character comes in a .json or a .pdf file.")
    return files.read_with(_characters_in, path, MAX_PDF_MEGABYTES)


def read_all(paths: Iterable[Path]) -> list[Character]:
    """Return every character in the files, or raise one refusal that names every bad file."""
    characters, faults = [], Faults()
    for path in paths:
        with faults.collecting():
            characters += read(path)
    faults.refuse("Nothing was imported.")
    return characters


def _characters_in(pdf: bytes) -> list[Character]:
    characters, size = [], 0
    for file in _attachments(pdf):
        if len(file) > MAX_JSON_MEGABYTES * 2**20:
            raise Refusal(f"its attachment is larger than the limit of {MAX_JSON_MEGABYTES} MB.")
        characters.append(decode(file))
        if (size := size + len(file)) > MAX_PDF_MEGABYTES * 2**20 or characters[MAX_ATTACHED:]:
            raise Refusal(
                f"it holds more than the limit of {MAX_ATTACHED} characters, "
                f"or {MAX_PDF_MEGABYTES} MB of them."
            )
    if not characters:
        raise Refusal(
            "it has no character attached. Use the PDF as arpdesk exported it: "
            "printing to a new PDF drops the attachment."
        )
    return characters


def _attachments(pdf: bytes) -> Iterator[bytes]:
    """Yield the character files attached to a PDF, unpacking one at a time."""
    import logging

    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        for attached in pypdf.PdfReader(io.BytesIO(pdf)).attachment_list:
            if attached.name.endswith(ATTACHMENT_SUFFIX):
                yield attached.content
    except Exception as error:  # pypdf raises many kinds on a damaged file
        raise Refusal(f"it is damaged, or not a PDF ({error}).") from error
