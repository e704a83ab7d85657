"""Turns the links that the templates name "field:PLACE.ID" into form fields.

typst has no form fields, but it does draw what each one shows. So a value looks the same in every
viewer, and in any script.
"""

import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from arpdesk.core.assets import RESOURCES
from arpdesk.core.character import Character
from arpdesk.printing import fonts
from arpdesk.storage import pdf_form
from arpdesk.storage.pdf_form import NOTES, FormField

MAX_DRAWN = 6000  # more letters than this fit no box
MAX_ESCAPED = 500  # pypdf escapes a text letter by letter, and writes bytes far faster
_LINK = re.compile(r"field:(\d+)\.(\w+)")
_HIDDEN, _PRINTED = 2, 4  # flags of an annotation
_READ_ONLY, _MULTILINE = 1, 4096  # flags of a field


class Form(NamedTuple):
    """One character's fields. `file` is its attached file, or empty if it has none."""

    owner: str
    name: str
    fields: Mapping[str, FormField]
    file: bytes


class _Look(NamedTuple):
    """What fields.typ needs to draw one field. Lengths are in points."""

    width: float
    height: float
    size: float
    is_notes: bool
    text: str


def form_of(
    character: Character, place: int, file: bytes, present_state: bool, blank: bool
) -> Form:
    """Return the form for the character at this place in a job, counted from 1."""
    fields = pdf_form.fields_of(character, present_state)
    if blank:
        fields = {id: field._replace(text="") for id, field in fields.items()}
    owner = pdf_form.owner(f"{place:03}", character)
    return Form(owner, "" if blank else character.name, fields, file)


def with_fields(pdf: bytes, forms: Sequence[Form]) -> bytes:
    """Return the PDF with a form field in place of each marked link."""
    reader = PdfReader(io.BytesIO(pdf))
    writer = PdfWriter(clone_from=reader)
    writer.pdf_header = reader.pdf_header
    widgets: list[tuple[DictionaryObject, _Look]] = []
    first_pages: dict[int, PageObject] = {}
    for page, link, place, id in _marked_links(writer):
        first_pages.setdefault(place, page)
        widgets.append((link, _make_widget(link, page, forms[place], id)))
    if not widgets:  # none of the chosen sections has a field
        return pdf
    drawn = _appearances(writer, list(dict.fromkeys(look for _, look in widgets)))
    for widget, look in widgets:
        widget.update(_object({"AP": {"N": drawn[look]}}))
    spares = [
        writer.add_annotation(page, _spare(forms[place]))
        for place, page in first_pages.items()
        if forms[place].file
    ]
    _add_form(writer, [*(widget for widget, _ in widgets), *spares])
    writer.write(whole := io.BytesIO())
    return whole.getvalue()


def _marked_links(writer: PdfWriter) -> Iterator[tuple[PageObject, DictionaryObject, int, str]]:
    for page in writer.pages:
        for link in (each.get_object() for each in page.annotations or ()):
            if marked := _LINK.fullmatch(link["/A"].get("/URI", "") if "/A" in link else ""):
                yield page, link, int(marked[1]), marked[2]


def _make_widget(link: DictionaryObject, page: PageObject, form: Form, id: str) -> _Look:
    """Turn a link into a field, and return how it is to look."""
    left, bottom, right, top = box = [float(n) for n in link["/Rect"]]  # type: ignore[attr-defined]
    width, height, is_notes = round(right - left, 2), round(top - bottom, 2), id == NOTES
    size = 9 if is_notes else min(14, round(height * 0.7))
    label, text = form.fields[id]
    link.clear()
    field = {
        "TU": f"{form.name}: {label}" if form.name else label,  # what a screen reader says
        "DV": text,  # or else "Reset form" would erase the notes
        "DA": f"/Helv {size} Tf 0 g",
        "Q": 0 if is_notes else 1,
        "Ff": _MULTILINE if is_notes else 0,
        "P": page.indirect_reference,
    }
    link.update(_widget(form, id, text, box, _PRINTED) | _object(field))
    shown = "\n".join(map(fonts.printable, text[:MAX_DRAWN].splitlines()))
    return _Look(width, height, size, is_notes, shown)


def _spare(form: Form) -> DictionaryObject:
    spare = _widget(form, pdf_form.SPARE, pdf_form.packed(form.file), [0, 0, 1, 1], _HIDDEN)
    return DictionaryObject(spare | _object({"Ff": _READ_ONLY}))


def _widget(form: Form, id: str, text: str, box: list[float], flags: int) -> DictionaryObject:
    kind = {"Type": NameObject("/Annot"), "Subtype": NameObject("/Widget"), "FT": NameObject("/Tx")}
    name = pdf_form.field_name(form.owner, id)
    widget: DictionaryObject = _object(kind | {"T": name, "V": text, "Rect": box, "F": flags})
    return widget


def _appearances(writer: PdfWriter, looks: list[_Look]) -> dict[_Look, PdfObject]:
    """Typeset each look as a page, and add those to the PDF as pictures for the fields to show."""
    text = json.dumps([look._asdict() for look in looks], ensure_ascii=False)
    [pdf] = fonts.typeset(
        RESOURCES / "print" / "fields.typ",
        system_fonts=not fonts.BUNDLED.fullmatch(text),
        format="pdf",
        sys_inputs={"fields": text},
        pdf_tags=False,
    )
    drawn: dict[_Look, PdfObject] = {}
    for look, page in zip(looks, PdfReader(io.BytesIO(pdf)).pages, strict=True):
        stream, contents = DecodedStreamObject(), page.get_contents()
        # A viewer replaces what is marked /Tx. Without the mark, it would write over the old value.
        stream.set_data(
            b"/Tx BMC q\n%b\nQ EMC" % (b"" if contents is None else contents.get_data())
        )
        kind = {"Type": NameObject("/XObject"), "Subtype": NameObject("/Form")}
        resources = page.raw_get("/Resources").clone(writer)
        box = [0, 0, look.width, look.height]
        stream.update(_object(kind | {"BBox": box, "Resources": resources}))
        drawn[look] = writer._add_object(stream)
    return drawn


def _add_form(writer: PdfWriter, widgets: list[DictionaryObject]) -> None:
    """List the fields in the PDF, with the font in which a viewer sets what is typed."""
    names = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
    names["Encoding"] = "/WinAnsiEncoding"
    font = writer._add_object(_object({key: NameObject(name) for key, name in names.items()}))
    fields = [widget.indirect_reference for widget in widgets]
    form = {"Fields": fields, "DA": "/Helv 9 Tf 0 g", "DR": {"Font": {"Helv": font}}}
    writer.root_object.update(_object({"AcroForm": writer._add_object(_object(form))}))
    writer.add_metadata({"/Keywords": pdf_form.KEYWORD})


def _object(value: object) -> Any:
    """Return plain data as pypdf's objects."""
    match value:
        case PdfObject():
            return value
        case dict():
            return DictionaryObject({NameObject(f"/{k}"): _object(v) for k, v in value.items()})
        case list():
            return ArrayObject(map(_object, value))
        case int():
            return NumberObject(value)
        case float():
            return FloatObject(value)
        case str() if len(value) > MAX_ESCAPED:
            is_plain = value.isascii() and value.isprintable()
            return ByteStringObject(
                value.encode() if is_plain else f"\ufeff{value}".encode("utf-16-be")
            )
    return TextStringObject(value)
