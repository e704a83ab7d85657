"""From the bytes of a text file to its text."""

import codecs
import re

from arpdesk.core.errors import Refusal

# The window offers these. The command line takes any encoding that Python knows.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
}
# A list of names is too short to tell more code pages apart.
_GUESSED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251")


def decode(raw: bytes, encoding: str = "") -> tuple[str, str]:
    """Return the text in this encoding, or else in the likeliest one, and a warning.

    The warning names a guess that may have changed a letter. It is empty if there is no doubt.
    """
    if encoding:
        return _cleaned(_strictly(raw, encoding)), ""
    import chardet

    guess = chardet.detect(raw, include_encodings=_GUESSED, max_bytes=2**30)["encoding"]
    if not guess:
        raise Refusal(
            "it is not text. Save it as CSV, or give a workbook its .xlsx or .ods ending."
        )
    name = codecs.lookup(guess).name
    text = _cleaned(raw.decode(name, "replace"))
    doubtful = "\N{REPLACEMENT CHARACTER}" if name.startswith("utf") else r"[^\0-\x7f]"
    if not (letter := re.search(doubtful, text)):
        return text, ""
    start, end = text[max(0, letter.start() - 15) : letter.start()], text[letter.start() :][:20]
    word = re.split(r'[\s,;"]', start)[-1] + re.split(r'[ \t\r\n,;"]', end)[0]
    label = ENCODINGS.get(name, guess)
    return text, f"Guessed that the encoding is {label}, and so read “{word}”."


def _strictly(raw: bytes, encoding: str) -> str:
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line} is not in {encoding}. Choose another encoding.") from error
    except (LookupError, ValueError) as error:
        known = ", ".join(ENCODINGS)
        raise Refusal(f"there is no encoding “{encoding}”. Choose from: {known}.") from error


def _cleaned(text: str) -> str:
    return text.removeprefix("\N{BYTE ORDER MARK}").replace("\0", "")
