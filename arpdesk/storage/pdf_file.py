"""Reading a PDF's attached files and form fields, as any viewer may have saved them."""

import codecs
import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pypdf
from pypdf.generic import ByteStringObject, StreamObject, TextStringObject, create_string_object

from arpdesk.core.errors import Refusal
from arpdesk.storage import pdf_form


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # pypdf raises many kinds on a damaged file
        raise Refusal(f"it is damaged, or not a PDF ({error}).") from error


class PdfFile:
    """A PDF that is being imported. Whatever is wrong with it comes out as a `Refusal`."""

    def __init__(self, pdf: bytes) -> None:
        logging.getLogger("pypdf").setLevel(logging.CRITICAL)
        self.fields: dict[str, dict[str, str]] = {}  # each one's text, by owner and then by id
        with _reading():
            self._reader = pypdf.PdfReader(io.BytesIO(pdf))
            self.had_form = pdf_form.KEYWORD in str((self._reader.metadata or {}).values())
            for field in self._fields():
                owner, id = pdf_form.owner_and_id(_text(field.get("/T")))
                self.fields.setdefault(owner, {})[id] = _text(field.get("/V"))

    def attachments(self, suffix: str) -> Iterator[tuple[str, bytes]]:
        """Yield the name and bytes of each such attached file, unpacking one at a time."""
        with _reading():
            for attached in self._reader.attachment_list:
                if attached.name.endswith(suffix):
                    yield attached.name, attached.content

    def _fields(self) -> Iterator[dict[str, Any]]:
        """Yield the fields as the pages have them, as the form's own list may be stale."""
        for page in self._reader.pages:
            for annotation in _resolved(page.get("/Annots")) or ():
                if (widget := _resolved(annotation)) and widget.get("/Subtype") == "/Widget":
                    # A viewer may split a field from its box, and leave an old value on the box.
                    parent = _resolved(widget.get("/Parent")) or {}
                    yield {**parent, **widget} if "/T" in widget else {**widget, **parent}


def _resolved(value: Any) -> Any:
    """Return the object that a value refers to, or None for one that is missing."""
    found = None if value is None else value.get_object()
    return None if isinstance(found, pypdf.generic.NullObject) else found


def _text(value: Any) -> str:
    """Return a PDF's text, which may be a string or a stream, in any of its three encodings."""
    match _resolved(value):
        case None:
            return ""
        case StreamObject() as stream:
            raw = stream.get_data()
        case TextStringObject() | ByteStringObject() as string:
            raw = bytes(string.original_bytes)
        case other:
            return str(other)
    for mark, encoding in ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_BE, "utf-16")):
        if raw.startswith(mark):
            return raw.decode(encoding, errors="replace")
    text = create_string_object(raw)
    return str(text) if isinstance(text, str) else raw.decode(errors="replace")
