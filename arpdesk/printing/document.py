"""A print job, and its pages as a PDF or as pictures."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from arpdesk import systems
from arpdesk.core.assets import RESOURCES
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.ledger import currency_name
from arpdesk.printing import attachments, fonts
from arpdesk.printing.attachments import Attachment
from arpdesk.printing.layouts import USUAL_SECTIONS, WHOLE_SHEETS, Layout, Section, check_count

Paper = Literal["a4", "letter"]
Format = Literal["pdf", "png"]
# A progress callback: it gets the steps and their number, and yields each. It raises to cancel.
Watch = Callable[[Iterable[Any], int], Iterable[Any]]
# typst holds megabytes a page until it is done, so a part has at most this many characters.
PART_SIZES: dict[Layout, int] = {
    "sheets": 4,
    "phone": 4,
    "npc-cards": 36,
    "ability-cards": 12,
    "party": 24,
}
_LONG_WORD = re.compile(r" [^ ]{28}")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def _unwatched(steps: Iterable[int], _count: int) -> Iterable[int]:
    return steps


@dataclass(frozen=True)
class Document:
    """A print job: the characters, the layout and the paper.

    The `export` command and the window's print dialogs make one, and ask it for a PDF or for
    pictures to preview.
    """

    characters: Sequence[Character]
    campaign: str = ""
    paper: Paper = "a4"
    present_state: bool = True  # fill in the present Health, AP and damage to armor
    gm_notes: bool = False
    blank: bool = False  # print an empty sheet for the first character's game
    layout: Layout = "sheets"
    sections: Sequence[Section] = USUAL_SECTIONS  # of the layouts that are whole sheets
    pages_only: bool = False  # attach no character files
    fillable: bool = False  # leave the pools, the money and the notes to form fields
    first_place: int = 0  # the index of the first character in the job of which this is a part

    def __post_init__(self) -> None:
        check_count(len(self.characters))
        if self.fillable and not self.blank and self.layout not in WHOLE_SHEETS:
            raise Refusal(f"Only the layouts {' and '.join(WHOLE_SHEETS)} have fields to fill in.")

    @property
    def title(self) -> str:
        if self.blank:
            return "Character sheet"
        who = self.characters[0].name if len(self.characters) == 1 else self.campaign
        if self.layout in WHOLE_SHEETS and len(self.sections) == 1:
            return f"{who} {self.sections[0]}".strip()
        plain = self.layout == "sheets" and len(self.characters) == 1
        return who if plain else f"{who} {self.layout.replace('-', ' ')}".strip()

    @cached_property
    def parts(self) -> list["Document"]:
        """The smaller jobs whose pages, one after another, make up this one."""
        size = PART_SIZES[self.layout]
        starts = range(0, len(self.characters), size)
        return [
            replace(self, characters=self.characters[at : at + size], first_place=at)
            for at in starts
        ]

    def pdf(self, watch: Watch = _unwatched) -> bytes:
        """Return the PDF, with each character's file attached unless it is of pages only."""
        attachments.check_size(sum(len(character.portrait) for character in self.characters))
        if len(self.parts) == 1:  # which spares loading pypdf
            [pdf] = self.parts[0]._compile("pdf", attached=list(self._attachments()))
        else:
            pdfs = self._typeset("pdf", None, watch)
            pdf = attachments.merge(pdfs, self._attachments(), PART_SIZES[self.layout], self.title)
        attachments.check_size(len(pdf))
        return pdf

    def pictures(self, ppi: float, watch: Watch = _unwatched) -> list[bytes]:
        """Return a PNG of each page, at this many pixels to the inch."""
        # A picture has no fields, so their values are printed on it.
        job = replace(self, fillable=False) if self.fillable else self
        return list(job._typeset("png", ppi, watch))

    def for_printer(self, paper: Paper) -> "Document":
        """Return the same pages for this paper, with no fields to fill in and no files attached."""
        return replace(self, paper=paper, fillable=False, pages_only=True)

    def warning(self) -> str:
        """Return a warning about characters that no font can draw, or "" if there are none."""
        return fonts.warning("".join(part._text for part in self.parts))

    def extras(self) -> dict[str, object]:
        """Return further data for the templates. A subclass has some."""
        return {}

    @cached_property
    def _text(self) -> str:
        """The JSON that the templates read."""
        settings = ("paper", "campaign", "blank", "present_state", "sections", "fillable")
        job = {name: getattr(self, name) for name in settings}
        job |= {"layout": "sheets" if self.blank else self.layout, "title": self.title}
        job |= self.extras()
        placed = enumerate(self.characters, self.first_place)
        job |= {"sheets": [self._sheet(each) | {"place": place} for place, each in placed]}
        return json.dumps(printable(job), ensure_ascii=False)

    def _sheet(self, character: Character) -> dict[str, object]:
        shared = character.shared(self.gm_notes)
        sheet: dict[str, Any] = systems.system(shared.system).printed(shared)
        return (
            {"state_text": sheet.get("state", "")}
            | sheet
            | shared.model_dump(include={"player", "notes", "portrait"})
            | {
                "pools": {id: pool | {"id": id} for id, pool in sheet["pools"].items()},
                "money": shared.money,
                "currency": currency_name(shared.currency).capitalize(),
                "gm_notes": _gm_notes(shared),
                "journal": _journal(shared) if "journal" in self.sections else [],
            }
        )

    def _attachments(self) -> Iterator[Attachment]:
        attached = () if self.blank or self.pages_only else self.characters
        for place, character in enumerate(attached, self.first_place + 1):
            yield attachments.attachment(character, place, self.gm_notes)

    def _with_fields(self, pdf: bytes, attached: Sequence[Attachment]) -> bytes:
        from arpdesk.printing.form_fields import form_of, with_fields

        files = (file for _, file in attached or self._attachments())
        forms = {
            place: form_of(each, place, next(files, b""), self.present_state, self.blank)
            for place, each in enumerate(self.characters, self.first_place)
        }
        return with_fields(pdf, forms)

    def _typeset(self, format: Format, ppi: float | None, watch: Watch) -> Iterator[bytes]:
        """Typeset the parts on other threads, and report a step to `watch` for each character."""
        from concurrent.futures import ThreadPoolExecutor, wait

        size, count = PART_SIZES[self.layout], len(self.characters)
        pool = ThreadPoolExecutor(2)
        try:
            setting = [pool.submit(part._compile, format, ppi) for part in self.parts]
            for place in watch(range(count), count):
                wait([part := setting[place // size]], timeout=0.05)
                if place + 1 == count or (place + 1) % size == 0:
                    yield from part.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _compile(
        self, format: Format, ppi: float | None = None, attached: Sequence[Attachment] = ()
    ) -> list[bytes]:
        # Users' text reaches typst as JSON data, never as markup.
        files = json.dumps([(name, file.decode()) for name, file in attached])
        plain = fonts.BUNDLED.fullmatch(self._text)
        needs = {
            "accents": not plain,
            "breaks": bool(_LONG_WORD.search(self._text)),
            "rtl": bool(_RIGHT_TO_LEFT.search(self._text)),
        }
        output = fonts.typeset(
            RESOURCES / "print" / "main.typ",
            system_fonts=not plain,
            format=format,
            ppi=ppi,
            sys_inputs={"job": self._text, "attachments": files, "needs": json.dumps(needs)},
            pdf_tags=False,  # tags would make the file many times larger
        )
        return [self._with_fields(output[0], attached)] if self.fillable else output


def _gm_notes(character: Character) -> str:
    """Return the GM notes, followed by the secret tags and the secret of each entry."""
    tags = [f"Secret tags: {', '.join(character.secret_tags)}"] if character.secret_tags else []
    secrets = [f"{entry.name}: {entry.secret}" for entry in character.secrets]
    return "\n".join(filter(None, [character.gm_notes, *tags, *secrets]))


def _journal(character: Character) -> list[dict[str, object]]:
    from arpdesk.core.timeline import timeline

    return [row.printed() for row in timeline(character)]


def printable(data: object) -> object:
    """Return the data with each control character in its text replaced by a space."""
    match data:
        case str():
            return fonts.printable(data)
        case dict():
            return {key: printable(value) for key, value in data.items()}
        case list():
            return [printable(value) for value in data]
    return data
