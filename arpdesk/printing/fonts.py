"""The bundled font, the system's fonts as its fallback, and the glyphs that none of them has."""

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
_PROBE = b"#set document(date: datetime.today())\n#for c in json(bytes(sys.inputs.text)) { par(c) }"


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(system_fonts, system_fonts, [str(RESOURCES / "fonts")])


def typeset(source: Path | bytes, system_fonts: bool, **settings: Any) -> list[bytes]:
    """Each call has a compiler of its own, so several threads can typeset at once."""
    compiler = typst.Compiler(root=RESOURCES / "print", font_paths=_fonts(system_fonts))
    output = compiler.compile(source, **settings)  # type: ignore[type-var]
    assert output is not None
    return output if isinstance(output, list) else [output]


def missing_glyphs(text: str) -> list[str]:
    def is_drawn(character: str) -> bool:
        return unicodedata.category(character) not in ("Cc", "Cf", "Mn", "Zs", "Zl", "Zp")

    return missing_from(
        True, sorted(c for c in set(text) if is_drawn(c) and not BUNDLED.fullmatch(c))
    )


def missing_from(system_fonts: bool, characters: list[str]) -> list[str]:
    """typst draws a box in silence, but refuses to under PDF/A. Halving finds the culprits."""
    if not characters:
        return []
    try:
        inputs = {"text": json.dumps(characters)}
        typeset(_PROBE, system_fonts, format="pdf", sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError:
        if len(characters) == 1:
            return characters
        half = len(characters) // 2
        return [
            c
            for part in (characters[:half], characters[half:])
            for c in missing_from(system_fonts, part)
        ]
    return []
