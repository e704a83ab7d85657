"""A print job, and its pages as a PDF or as pictures."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from arpdesk import systems
from arpdesk.core.assets import RESOURCES
from arpdesk.core.character import Character
from arpdesk.printing import fonts
from arpdesk.storage import character_file, files

Paper = Literal["a4", "letter"]
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Document:
    characters: Sequence[Character]
    campaign: str = ""
    paper: Paper = "a4"
    wear: bool = True  # fill in present Health, AP and armor wear
    gm_notes: bool = False
    blank: bool = False  # the first character's game, with nothing filled in

    def pdf(self) -> bytes:
        [pdf] = self._compile("pdf", attachments=[] if self.blank else self._attachments())
        return pdf

    def pictures(self, ppi: float) -> list[bytes]:
        """A PNG for each page."""
        return self._compile("png", ppi=ppi)

    def warning(self) -> str:
        missing = fonts.missing_glyphs(self._text)
        named = ", ".join(f"{glyph} (U+{ord(glyph):04X})" for glyph in missing[:10])
        more = f" and {len(missing) - 10} more" if len(missing) > 10 else ""
        advice = "Each prints as a box. Install a font that has it, or change the text."
        return f"No font on this computer has {named}{more}. {advice}" if missing else ""

    @cached_property
    def _job(self) -> dict[str, Any]:
        sheets = [self._sheet(character) for character in self.characters]
        job = {"paper": self.paper, "campaign": self.campaign, "blank": self.blank}
        cleaned: dict[str, Any] = _printable(job | {"wear": self.wear, "sheets": sheets})
        return cleaned

    @cached_property
    def _text(self) -> str:
        return json.dumps(self._job, ensure_ascii=False)

    def _sheet(self, character: Character) -> dict[str, Any]:
        shown = {"player", "notes", "portrait"}
        gm_notes = {"gm_notes": character.gm_notes if self.gm_notes else ""}
        game = systems.system(character.system)
        return game.printed(character) | character.model_dump(include=shown) | gm_notes

    def _attachments(self) -> list[tuple[str, str]]:
        return [
            (
                f"{files.slug(character.name)}-{place}{character_file.ATTACHMENT_SUFFIX}",
                character_file.export(character, gm_notes=self.gm_notes).decode(),
            )
            for place, character in enumerate(self.characters, 1)
        ]

    def _compile(
        self,
        format: Literal["pdf", "png"],
        ppi: float | None = None,
        attachments: Sequence[tuple[str, str]] = (),
    ) -> list[bytes]:
        # Users' text reaches typst as JSON data, never as markup.
        return fonts.typeset(
            RESOURCES / "print" / "main.typ",
            system_fonts=not fonts.BUNDLED.fullmatch(self._text),
            format=format,
            ppi=ppi,
            sys_inputs={"job": self._text, "attachments": json.dumps(attachments)},
            pdf_tags=False,  # tags would make the file many times larger
        )


def _printable(data: Any) -> Any:
    match data:
        case str():
            return _UNPRINTABLE.sub(" ", data)
        case dict():
            return {key: _printable(value) for key, value in data.items()}
        case list():
            return [_printable(value) for value in data]
    return data
