"""Runs typst with the bundled font and the system's, and finds glyphs that no font has."""

import json
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import typst

from arpdesk.core.assets import RESOURCES

# Text of only these characters needs no search of the system's fonts, which is slow.
BUNDLED = re.compile("[\n -~¡-¬®-ſ–—‘’“”…†→−]*")
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_NOT_DRAWN = ("Cc", "Cf", "Mn", "Zs", "Zl", "Zp")  # controls, accents and spaces
_PROBE = b"#set document(date: datetime.today())\n#for c in json(bytes(sys.inputs.text)) { par(c) }"


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(system_fonts, system_fonts, [str(RESOURCES / "fonts")])


def typeset(source: Path | bytes, system_fonts: bool, **settings: Any) -> list[bytes]:
    """Return typst's output. Each call has its own compiler, so threads can typeset at once."""
    compiler = typst.Compiler(root=RESOURCES / "print", font_paths=_fonts(system_fonts))
    output = compiler.compile(source, **settings)  # type: ignore[type-var]
    assert output is not None
    return output if isinstance(output, list) else [output]


def warning(text: str) -> str:
    """Return a warning about characters that no font can draw, or "" if there are none."""
    missing = missing_glyphs(text)
    named = ", ".join(f"{glyph} (U+{ord(glyph):04X})" for glyph in missing[:10])
    more = f" and {len(missing) - 10} more" if len(missing) > 10 else ""
    advice = "Each prints as a box. Install a font that has it, or change the text."
    return f"No font on this computer has {named}{more}. {advice}" if missing else ""


def printable(text: str) -> str:
    """Return the text with a space in place of each control character but the line end."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)


def missing_glyphs(text: str) -> list[str]:
    """Return the characters of the text that no font on this computer can draw."""
    drawn = (c for c in set(text) if unicodedata.category(c) not in _NOT_DRAWN)
    unusual = sorted(c for c in drawn if not BUNDLED.fullmatch(c))
    return missing_from(True, unusual)


def missing_from(system_fonts: bool, characters: list[str]) -> list[str]:
    """Return those of the characters that the fonts lack.

    typst draws a missing glyph as a box in silence, but refuses it under PDF/A. So this typesets
    them as PDF/A, and halves the list for as long as that fails.
    """
    if not characters:
        return []
    try:
        inputs = {"text": json.dumps(characters)}
        typeset(_PROBE, system_fonts, format="pdf", sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError:
        if len(characters) == 1:
            return characters
        half = len(characters) // 2
        first = missing_from(system_fonts, characters[:half])
        return first + missing_from(system_fonts, characters[half:])
    return []
