"""A character as a JSON file, alone or attached to a PDF."""

import base64
import re
import struct
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.content import Entry
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.sheet import as_json
from arpdesk.storage import character_version_1, pdf_form
from arpdesk.storage.disk import files
from arpdesk.storage.disk.formats import Data, Format
from arpdesk.storage.pdf_form import Remark

if TYPE_CHECKING:
    from arpdesk.storage.pdf_file import PdfFile

FORMAT = Format("character", [character_version_1.migrate])
ATTACHMENT_SUFFIX = ".arpdesk.json"
MAX_JSON_MEGABYTES = 5
MAX_PDF_MEGABYTES = 100
MAX_ATTACHED = 500
MAX_PORTRAIT_SIDE = 2000
MAX_ENTRIES_REMEMBERED = 1000
# By identity, as entries cannot be hashed. Holding each keeps its identity from being used again.
_entries_written: dict[int, tuple[Entry, Data]] = {}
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
    """Return the file of `as_data`. An import's many characters share their entries' data."""
    data = character.model_dump(mode="json", exclude={"content", "portrait"})
    content = {id: _entry_data(entry) for id, entry in character.content.items()}
    data |= {"content": content} if content else {}
    return FORMAT.encode(data | {"portrait": character.portrait})


def _entry_data(entry: Entry) -> Data:
    if id(entry) not in _entries_written:
        if len(_entries_written) == MAX_ENTRIES_REMEMBERED:
            _entries_written.clear()
        _entries_written[id(entry)] = entry, entry.model_dump(mode="json", exclude_defaults=True)
    return _entries_written[id(entry)][1]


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


def read(path: Path, remark: Remark = lambda _: None) -> list[Character]:
    """Return the characters in a JSON file or a PDF, with what was filled in on their sheets."""
    if path.suffix.lower() == ".json":
        return [read_json(path)]
    if path.suffix.lower() != ".pdf":
        raise Refusal(f"{path.name}: a character comes in a .json or a .pdf file.")
    return files.read_with(lambda pdf: _characters_in(pdf, remark), path, MAX_PDF_MEGABYTES)


def read_all(paths: Iterable[Path], remark: Remark = lambda _: None) -> list[Character]:
    """Return every character in the files, or raise one refusal that names every bad file."""
    characters, faults = [], Faults()
    for path in paths:
        with faults.collecting():
            characters += read(path, remark)
    faults.refuse("Nothing was imported.")
    return characters


def _characters_in(raw: bytes, remark: Remark) -> list[Character]:
    from arpdesk.storage.pdf_file import PdfFile

    pdf, characters = PdfFile(raw), []
    for owner, character in _carried_by(pdf):
        if typed := pdf.fields.get(owner):
            from arpdesk.storage.filling_in import filled_in

            character = filled_in(character, typed, remark)
        elif pdf.had_form:
            remark(
                f"{character.name}: the sheet's fields are gone, so nothing that was filled in is "
                "taken. Save the PDF without flattening it."
            )
        characters.append(character)
    if not characters and pdf.had_form and pdf.fields:
        raise Refusal(
            "its fields belong to no character, as it is a blank sheet or has only the pages. "
            "Export a character's own sheet to fill in."
        )
    if not characters:
        raise Refusal(
            "it has no character attached. Use the PDF as arpdesk exported it: "
            "printing to a new PDF drops the attachment."
        )
    return characters


def _carried_by(pdf: "PdfFile") -> list[tuple[str, Character]]:
    """Return the characters that a PDF carries, each after the owner's name on its fields."""
    carried: list[tuple[str, Character]] = []
    size, most = 0, MAX_JSON_MEGABYTES * 2**20

    def decoded(file: bytes) -> Character:
        nonlocal size
        if len(file) > most:
            raise Refusal(f"its attachment is larger than the limit of {MAX_JSON_MEGABYTES} MB.")
        if (size := size + len(file)) > MAX_PDF_MEGABYTES * 2**20 or len(carried) == MAX_ATTACHED:
            raise Refusal(
                f"it holds more than the limit of {MAX_ATTACHED} characters, "
                f"or {MAX_PDF_MEGABYTES} MB of them."
            )
        return decode(file)

    for name, file in pdf.attachments(ATTACHMENT_SUFFIX):
        character = decoded(file)
        carried.append((pdf_form.owner(name.partition("-")[0], character), character))
    attached = dict(carried)
    for owner, typed in pdf.fields.items():
        if owner not in attached and typed.get(pdf_form.SPARE):
            carried.append((owner, decoded(pdf_form.unpacked(typed[pdf_form.SPARE], most))))
    return carried
