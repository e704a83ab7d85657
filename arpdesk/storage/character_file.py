"""A character as a JSON file, alone or attached to a PDF."""

import base64
import io
import re
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.errors import Faults, Refusal, about
from arpdesk.core.sheet import as_json
from arpdesk.storage.disk import files
from arpdesk.storage.disk.formats import Data, Format

# Version 2 adds secret tags and the secrets of entries, which a file may leave out.
FORMAT = Format("character", [lambda data: data])
ATTACHMENT_SUFFIX = ".arpdesk.json"
MAX_JSON_MEGABYTES = 5
MAX_PDF_MEGABYTES = 100
MAX_ATTACHED = 500
MAX_PORTRAIT_SIDE = 2000
_JPEG_FRAME = re.compile(rb"\xff[\xc0-\xc2]\x00.\x08(....)", re.DOTALL)  # its height and width


def as_data(character: Character) -> Data:
    data = character.model_dump(mode="json", exclude={"content", "portrait"})
    content = character.model_dump(mode="json", include={"content"}, exclude_defaults=True)
    return data | content | {"portrait": character.portrait}


def from_data(data: Data) -> Character:
    character: Character = systems.require(data.get("system")).character.model_validate(data)
    character.embed({})
    if character.portrait:
        _check_portrait(character.portrait)
    return character


def _check_portrait(portrait: str) -> None:
    """A few bytes of JPEG can ask for a gigabyte. One that is only damaged is left blank."""
    try:
        frames = _JPEG_FRAME.findall(base64.b64decode(portrait))
    except ValueError as error:
        raise Refusal("its portrait is damaged. Empty the file's “portrait” line.") from error
    if any(max(struct.unpack(">HH", sides)) > MAX_PORTRAIT_SIDE for sides in frames):
        raise Refusal(f"its portrait is larger than the limit of {MAX_PORTRAIT_SIDE:,} pixels.")


def as_stored(character: Character) -> Data:
    """For keeping inside another file. It names its own version, and migrates by itself."""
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
    raw = files.read(path, MAX_JSON_MEGABYTES)
    with about(path.name):
        return decode(raw)


def read(path: Path) -> list[Character]:
    """The characters in a JSON file or a PDF."""
    if path.suffix.lower() == ".json":
        return [read_json(path)]
    if path.suffix.lower() != ".pdf":
        raise Refusal(f"{path.name}: a character comes in a .json or a .pdf file.")
    raw = files.read(path, MAX_PDF_MEGABYTES)
    with about(path.name):
        return _characters_in(raw)


def read_all(paths: Iterable[Path]) -> list[Character]:
    """Every character in the files, or one refusal that names every bad file."""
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
    """Each is unpacked only when it is wanted."""
    import logging

    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        for attached in pypdf.PdfReader(io.BytesIO(pdf)).attachment_list:
            if attached.name.endswith(ATTACHMENT_SUFFIX):
                yield attached.content
    except Exception as error:  # pypdf raises many kinds on a damaged file
        raise Refusal(f"it is damaged, or not a PDF ({error}).") from error
