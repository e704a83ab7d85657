"""A character as a JSON file, alone or attached to a PDF."""

import io
from collections.abc import Iterable
from pathlib import Path

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.errors import Faults, Refusal, about
from arpdesk.core.sheet import as_json
from arpdesk.storage import files
from arpdesk.storage.formats import Data, Format

FORMAT = Format("character")
ATTACHMENT_SUFFIX = ".arpdesk.json"
MOST_JSON_MEGABYTES = 5
MOST_PDF_MEGABYTES = 100


def as_data(character: Character) -> Data:
    data = character.model_dump(mode="json", exclude={"content", "portrait"})
    content = character.model_dump(mode="json", include={"content"}, exclude_defaults=True)
    return data | content | {"portrait": character.portrait}


def from_data(data: Data) -> Character:
    character: Character = systems.require(data.get("system")).character.model_validate(data)
    character.embed({})
    return character


def as_stored(character: Character) -> Data:
    """For keeping inside another file. It names its own version, and migrates by itself."""
    return FORMAT.wrap(as_data(character))


def from_stored(data: Data) -> Character:
    return from_data(FORMAT.unwrap(data))


def encode(character: Character) -> bytes:
    return FORMAT.encode(as_data(character))


def export(character: Character, *, gm_notes: bool = False) -> bytes:
    """The file to hand to others, with the derived sheet for other programs to read."""
    data = as_data(character) | {"in_trash": False, "sheet": as_json(systems.sheet_of(character))}
    return FORMAT.encode(data if gm_notes else data | {"gm_notes": ""})


def decode(raw: bytes) -> Character:
    data = FORMAT.decode(raw)
    data.pop("sheet", None)  # totals are derived, never read back
    return from_data(data)


def read_json(path: Path) -> Character:
    raw = files.read(path, MOST_JSON_MEGABYTES)
    with about(path.name):
        return decode(raw)


def read(path: Path) -> list[Character]:
    """The characters in a JSON file or a PDF."""
    if path.suffix.lower() == ".json":
        return [read_json(path)]
    if path.suffix.lower() != ".pdf":
        raise Refusal(f"{path.name}: a character comes in a .json or a .pdf file.")
    raw = files.read(path, MOST_PDF_MEGABYTES)
    with about(path.name):
        return [decode(attachment) for attachment in _attachments(raw)]


def read_all(paths: Iterable[Path]) -> list[Character]:
    """Every character in the files, or one refusal that names every bad file."""
    characters, faults = [], Faults()
    for path in paths:
        with faults.noting():
            characters += read(path)
    faults.refuse("Nothing was imported.")
    return characters


def _attachments(pdf: bytes) -> list[bytes]:
    import logging

    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        attached = pypdf.PdfReader(io.BytesIO(pdf)).attachments
        found = [f for name in attached if name.endswith(ATTACHMENT_SUFFIX) for f in attached[name]]
    except Exception as error:  # pypdf raises many kinds on a damaged file
        raise Refusal(f"it is damaged, or not a PDF ({error}).") from error
    if not found:
        raise Refusal(
            "it has no character attached. Use the PDF as arpdesk exported it: "
            "printing to a new PDF drops the attachment."
        )
    if any(len(file) > MOST_JSON_MEGABYTES * 2**20 for file in found):
        raise Refusal(f"its attachment is larger than the limit of {MOST_JSON_MEGABYTES} MB.")
    return found
