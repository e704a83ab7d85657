"""Sheets and logs ready to paste where a game is played: on Discord, or on a forum."""

from collections.abc import Iterable

from arpdesk.core.sheet import Sheet
from arpdesk.core.statblock import sections
from arpdesk.engine.log import Line

DISCORD_LIMIT = 2000
_UNSEEN = "\N{ZERO WIDTH SPACE}"


def _units(text: str) -> int:
    """Counted as UTF-16 does, which is never less than Discord's own count."""
    return len(text.encode("utf-16-le")) // 2


def discord_messages(markdown: str) -> list[str]:
    """Split between lines where it can be. Nothing in them mentions anyone."""
    messages = [""]
    for line in markdown.replace("\\@", "@" + _UNSEEN).splitlines():
        for piece in _pieces(line):
            if _units(messages[-1] + piece) >= DISCORD_LIMIT:
                messages.append("")
            messages[-1] += piece + "\n"
    return [message.strip() for message in messages if message.strip()]


def _pieces(line: str) -> list[str]:
    most = DISCORD_LIMIT // 2 - 2
    if _units(line) < DISCORD_LIMIT:
        return [line]
    escapes = len(line[:most]) - len(line[:most].rstrip("\\"))
    cut = most + escapes % 2  # never between a backslash and what it escapes
    return [line[:cut], *_pieces(line[cut:])]


def _inert(text: str) -> str:
    """BBCode has no escape. A tag with an unseen space in it is no tag."""
    return " ".join(text.splitlines()).replace("[", "[" + _UNSEEN)


def sheet_bbcode(sheet: Sheet) -> str:
    lines = [f"[b]{_inert(sheet.name)}[/b]", f"[i]{_inert(sheet.summary)}[/i]"]
    for section, facts in sections(sheet):
        lines += ["", f"[u]{section}[/u]"]
        lines += [f"[b]{_inert(fact.label)}[/b] {_inert(fact.text)}".rstrip() for fact in facts]
    return "\n".join(lines) + "\n"


def log_bbcode(lines: Iterable[Line]) -> str:
    shapes = {"section": "[u]{}[/u]", "head": "[b]{}[/b]", "note": "{}"}
    return "".join(shapes[line.kind].format(_inert(line.text)) + "\n" for line in lines)
