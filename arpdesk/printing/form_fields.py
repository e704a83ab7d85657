"""Turns the links that the templates name "field:PLACE.ID" into form fields.

typst has no form fields, but it does draw what each one shows. So a value looks the same in every
viewer, and in any script.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from arpdesk.core.assets import RESOURCES
from arpdesk.core.character import Character
from arpdesk.printing import fonts
from arpdesk.printing.typst_pdf import TypstPdf, references, stream, text
from arpdesk.storage import pdf_form
from arpdesk.storage.pdf_form import NOTES, FormField

MAX_LETTERS, MAX_LINES = 30_000, 200  # no box shows as many, so no more are typeset
PHONE_WIDTH = 320  # notes that are narrower than this are read on a small screen
_LINK = re.compile(rb"/Rect\[([^]]+)\].*/URI\(field:(\d+)\.(\w+)\)")
_FONT = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"  # for typing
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
    size: int
    is_notes: bool
    text: str


def form_of(
    character: Character, place: int, file: bytes, present_state: bool, blank: bool
) -> Form:
    """Return the form for the character at this place in a job, counted from 0."""
    fields = pdf_form.fields_of(character, present_state)
    if blank:
        fields = {id: field._replace(text="") for id, field in fields.items()}
    owner = pdf_form.owner(f"{place + 1:03}", character)
    return Form(owner, "" if blank else character.name, fields, file)


def with_fields(typeset: bytes, forms: Mapping[int, Form]) -> bytes:
    """Return typst's PDF with a form field for each marked link. The forms are given by PLACE."""
    pdf, looks, first_pages = TypstPdf(typeset), dict[int, _Look](), dict[int, int]()
    for page, link, marked in _marked_links(pdf):
        box, place, id = marked[1], int(marked[2]), marked[3].decode()
        first_pages.setdefault(place, page)
        looks[link] = _look(box, id, forms[place].fields[id].text)
        pdf.objects[link] = _field(forms[place], id, page, box, looks[link])
    if not looks:  # the sections that have fields were left out
        return typeset
    _add_appearances(pdf, looks)
    spares = [
        _add_spare(pdf, forms[at], page) for at, page in first_pages.items() if forms[at].file
    ]
    form = b"<</Fields[%b]/DA(/Helv 9 Tf 0 g)/DR<</Font<</Helv %d 0 R>>>>>>"
    number = pdf.add(form % (references([*looks, *spares]), pdf.add(_FONT)))
    pdf.extend(pdf.root, b"/AcroForm %d 0 R" % number)
    pdf.extend(pdf.info, b"/Keywords%b" % text(pdf_form.KEYWORD))
    return bytes(pdf)


def _marked_links(pdf: TypstPdf) -> Iterator[tuple[int, int, re.Match[bytes]]]:
    for page in pdf.pages:
        for link in pdf.referred(page, b"Annots"):
            if marked := _LINK.search(pdf.objects[link]):
                yield page, link, marked


def _look(box: bytes, id: str, value: str) -> _Look:
    left, bottom, right, top = map(float, box.split())
    width, height, is_notes = round(right - left, 2), round(top - bottom, 2), id == NOTES
    size = (11 if width < PHONE_WIDTH else 9) if is_notes else min(14, round(height * 0.7))
    shown = "\n".join(map(fonts.printable, value[:MAX_LETTERS].splitlines()[:MAX_LINES]))
    return _Look(width, height, size, is_notes, shown)


def _widget(form: Form, id: str, value: str, page: int, entries: bytes) -> bytes:
    """Return the source of a text field that is its own box on the page."""
    source = b"<</Type/Annot/Subtype/Widget/FT/Tx/T%b/V%b/P %d 0 R%b>>"
    return source % (text(pdf_form.field_name(form.owner, id)), text(value), page, entries)


def _field(form: Form, id: str, page: int, box: bytes, look: _Look) -> bytes:
    label, value = form.fields[id]
    entries = (
        b"/Rect[%b]/F %d/DA(/Helv %d Tf 0 g)" % (box, _PRINTED, look.size),
        b"/Ff %d" % _MULTILINE if look.is_notes else b"/Q 1",  # a number is centred
        b"/TU%b" % text(f"{form.name}: {label}" if form.name else label),  # for screen readers
        b"/DV%b" % text(value),  # or else "Reset form" would erase the notes
    )
    return _widget(form, id, value, page, b"".join(entries))


def _add_spare(pdf: TypstPdf, form: Form, page: int) -> int:
    entries = b"/Rect[0 0 1 1]/F %d/Ff %d" % (_HIDDEN, _READ_ONLY)
    spare = pdf.add(_widget(form, pdf_form.SPARE, pdf_form.packed(form.file), page, entries))
    pdf.objects[page] = re.sub(rb"(/Annots\[[^]]*)", rb"\1 %d 0 R" % spare, pdf.objects[page])
    return spare


def _add_appearances(pdf: TypstPdf, looks: Mapping[int, _Look]) -> None:
    """Typeset each field's look as a page, and give that to the field to show."""
    job = json.dumps([look._asdict() for look in looks.values()], ensure_ascii=False)
    [typeset] = fonts.typeset(
        RESOURCES / "print" / "fields.typ",
        system_fonts=not fonts.BUNDLED.fullmatch(job),
        format="pdf",
        sys_inputs={"fields": job},
        pdf_tags=False,
    )
    drawn, copied = TypstPdf(typeset), dict[int, int]()
    for (field, look), page in zip(looks.items(), drawn.pages, strict=True):
        [resources], [contents] = (drawn.referred(page, k) for k in (b"Resources", b"Contents"))
        entries = b"/Type/XObject/Subtype/Form/BBox[0 0 %.2f %.2f]/Resources %d 0 R"
        entries %= look.width, look.height, pdf.copy(drawn, resources, copied)
        # A viewer replaces what is marked /Tx. Without the mark, it would write over the old value.
        shown = pdf.add(stream(entries, b"/Tx BMC q\n%b\nQ EMC" % drawn.data(contents)))
        pdf.extend(field, b"/AP<</N %d 0 R>>" % shown)
