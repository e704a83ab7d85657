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
from arpdesk.printing import attachments, fonts
from arpdesk.printing.layouts import Layout, check_count

Paper = Literal["a4", "letter"]
# Is given the steps of long work and their number, and passes the steps on. It may raise to cancel.
Watch = Callable[[Iterable[Any], int], Iterable[Any]]
# typst keeps some megabytes for each page until it has finished, so a long job is set in parts.
CHARACTERS_PER_PART: dict[Layout, int] = {
    "sheets": 4,
    "npc-cards": 36,
    "ability-cards": 12,
    "party": 24,
}
_LONG_WORD = re.compile(r" [^ ]{28}")
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def _unwatched(steps: Iterable[Any], _count: int) -> Iterable[Any]:
    return steps


@dataclass(frozen=True)
class Document:
    characters: Sequence[Character]
    campaign: str = ""
    paper: Paper = "a4"
    wear: bool = True  # fill in present Health, AP and armor wear
    gm_notes: bool = False
    blank: bool = False  # the first character's game, with nothing filled in
    layout: Layout = "sheets"

    def __post_init__(self) -> None:
        check_count(len(self.characters))

    @property
    def title(self) -> str:
        if self.blank:
            return "Character sheet"
        who = self.characters[0].name if len(self.characters) == 1 else self.campaign
        plain = self.layout == "sheets" and len(self.characters) == 1
        return who if plain else f"{who} {self.layout.replace('-', ' ')}".strip()

    @cached_property
    def parts(self) -> list["Document"]:
        """Jobs whose pages, one after another, are this one's."""
        size = CHARACTERS_PER_PART[self.layout]
        starts = range(0, len(self.characters), size)
        return [replace(self, characters=self.characters[at : at + size]) for at in starts]

    def pdf(self, watch: Watch = _unwatched) -> bytes:
        attachments.check_size(sum(len(character.portrait) for character in self.characters))
        if len(self.parts) == 1:  # which spares loading pypdf
            [pdf] = self.parts[0]._compile("pdf", attached=list(self._attachments()))
        else:
            pdfs = self._typeset("pdf", None, watch)
            pdf = attachments.merge(
                pdfs, self._attachments(), CHARACTERS_PER_PART[self.layout], self.title
            )
        attachments.check_size(len(pdf))
        return pdf

    def pictures(self, ppi: float, watch: Watch = _unwatched) -> list[bytes]:
        """A PNG for each page."""
        return list(self._typeset("png", ppi, watch))

    def warning(self) -> str:
        missing = fonts.missing_glyphs("".join(part._text for part in self.parts))
        named = ", ".join(f"{glyph} (U+{ord(glyph):04X})" for glyph in missing[:10])
        more = f" and {len(missing) - 10} more" if len(missing) > 10 else ""
        advice = "Each prints as a box. Install a font that has it, or change the text."
        return f"No font on this computer has {named}{more}. {advice}" if missing else ""

    @cached_property
    def _text(self) -> str:
        job = {name: getattr(self, name) for name in ("paper", "campaign", "blank", "wear")}
        job |= {"layout": "sheets" if self.blank else self.layout, "title": self.title}
        job |= {"sheets": [self._sheet(character) for character in self.characters]}
        return json.dumps(_printable(job), ensure_ascii=False)

    def _sheet(self, character: Character) -> dict[str, Any]:
        shared = character.shared(self.gm_notes)
        about = shared.model_dump(include={"player", "notes", "portrait"})
        game = systems.system(shared.system)
        return game.printed(shared) | about | {"gm_notes": _gm_notes(shared)}

    def _attachments(self) -> Iterator[attachments.Attachment]:
        for place, character in enumerate(() if self.blank else self.characters, 1):
            yield attachments.attachment(character, place, self.gm_notes)

    def _typeset(
        self, format: Literal["pdf", "png"], ppi: float | None, watch: Watch
    ) -> Iterator[bytes]:
        """The parts are set on other threads. This one takes a short step for each character."""
        from concurrent.futures import ThreadPoolExecutor, wait

        pool, size, count = (
            ThreadPoolExecutor(2),
            CHARACTERS_PER_PART[self.layout],
            len(self.characters),
        )
        try:
            setting = [pool.submit(part._compile, format, ppi) for part in self.parts]
            for place in watch(range(count), count):
                wait([part := setting[place // size]], timeout=0.05)
                if place + 1 == count or (place + 1) % size == 0:
                    yield from part.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _compile(
        self,
        format: Literal["pdf", "png"],
        ppi: float | None = None,
        attached: Sequence[attachments.Attachment] = (),
    ) -> list[bytes]:
        # Users' text reaches typst as JSON data, never as markup.
        files = json.dumps([(name, file.decode()) for name, file in attached])
        plain = fonts.BUNDLED.fullmatch(self._text)
        needs = {"accents": not plain, "breaks": bool(_LONG_WORD.search(self._text))}
        return fonts.typeset(
            RESOURCES / "print" / "main.typ",
            system_fonts=not plain,
            format=format,
            ppi=ppi,
            sys_inputs={"job": self._text, "attachments": files, "needs": json.dumps(needs)},
            pdf_tags=False,  # tags would make the file many times larger
        )


def _gm_notes(character: Character) -> str:
    """Return the GM notes, followed by the secret tags and the secret of each entry."""
    tags = [f"Secret tags: {', '.join(character.secret_tags)}"] if character.secret_tags else []
    secrets = [f"{entry.name}: {entry.secret}" for entry in character.secrets]
    return "\n".join(filter(None, [character.gm_notes, *tags, *secrets]))


def _printable(data: Any) -> Any:
    match data:
        case str():
            return data if data.isprintable() else _UNPRINTABLE.sub(" ", data)
        case dict():
            return {key: _printable(value) for key, value in data.items()}
        case list():
            return [_printable(value) for value in data]
    return data
