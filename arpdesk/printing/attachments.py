"""The character files that a PDF carries, kept within what an import will read."""

import io
import json
from collections.abc import Iterable
from itertools import islice

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.storage import character_file, pdf_form
from arpdesk.storage.disk import files

Attachment = tuple[str, bytes]


def attachment(character: Character, place: int, gm_notes: bool) -> Attachment:
    """Return the name and the bytes of the file that a PDF carries for one character."""
    data = character_file.FORMAT.wrap(character_file.as_exported(character, gm_notes))
    # What character_file.export writes, without the indents: they take most of its time.
    file = json.dumps(data, ensure_ascii=False).encode()
    if len(file) > character_file.MAX_JSON_MEGABYTES * 2**20:
        raise Refusal(
            f"{character.name} is larger than the {character_file.MAX_JSON_MEGABYTES} MB "
            "that can be imported again. Shorten its longest texts."
        )
    # A PDF lists its files by name, so the place comes first.
    return f"{place:03}-{files.slug(character.name)}{character_file.ATTACHMENT_SUFFIX}", file


def check_size(size: int) -> None:
    """Refuse a PDF of this many bytes if it would be too large to import again."""
    if size > character_file.MAX_PDF_MEGABYTES * 2**20:
        raise Refusal(
            f"This PDF would be larger than the {character_file.MAX_PDF_MEGABYTES} MB "
            "that can be imported again. Export the characters in smaller groups."
        )


def merge(pdfs: Iterable[bytes], attached: Iterable[Attachment], in_each: int, title: str) -> bytes:
    """Join several PDFs into one, and attach `in_each` of the files along with each of them."""
    import pypdf

    writer, waiting = pypdf.PdfWriter(), iter(attached)
    for pdf in pdfs:
        reader = pypdf.PdfReader(io.BytesIO(pdf))
        writer.pdf_header = reader.pdf_header
        if "/AcroForm" in reader.root_object:
            writer.append(reader)  # which is slower, and joins the forms too
            writer.add_metadata({"/Keywords": pdf_form.KEYWORD})
        else:
            for page in reader.pages:
                writer.add_page(page)
        for name, file in islice(waiting, in_each):
            writer.add_attachment(name, file)
    writer.add_metadata({"/Title": title})
    writer.write(whole := io.BytesIO())
    return whole.getvalue()
