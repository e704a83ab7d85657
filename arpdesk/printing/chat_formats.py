"""Formats sheets and logs to be pasted into Discord or a forum."""

from collections.abc import Iterable

from arpdesk.core.sheet import Sheet
from arpdesk.core.statblock import render
from arpdesk.engine.log import Line, markdown

DISCORD_LIMIT = 2000
_ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"


def _utf16_length(text: str) -> int:
    """Return the length in UTF-16 units, which is never less than Discord's own count."""
    return len(text.encode("utf-16-le")) // 2


def discord_messages(markdown: str) -> list[str]:
    """Split Markdown into Discord messages that mention nobody, between lines if possible."""
    messages = [""]
    for line in markdown.replace("\\@", "@" + _ZERO_WIDTH).splitlines():
        for piece in _pieces(line):
            if _utf16_length(messages[-1] + piece) >= DISCORD_LIMIT:
                messages.append("")
            messages[-1] += piece + "\n"
    return [message.strip() for message in messages if message.strip()]


def _pieces(line: str) -> list[str]:
    """Cut a line that is too long for one message into pieces that fit."""
    limit = DISCORD_LIMIT // 2 - 2
    if _utf16_length(line) < DISCORD_LIMIT:
        return [line]
    escapes = len(line[:limit]) - len(line[:limit].rstrip("\\"))
    cut = limit + escapes % 2  # never between a backslash and what it escapes
    return [line[:cut], *_pieces(line[cut:])]


def _escape(text: str) -> str:
    """Return text that BBCode shows literally. It has no escape, so a hidden space breaks tags."""
    return " ".join(text.splitlines()).replace("[", "[" + _ZERO_WIDTH)


def sheet_bbcode(sheet: Sheet) -> str:
    head = [f"[b]{_escape(sheet.name)}[/b]", f"[i]{_escape(sheet.summary)}[/i]"]
    return render(
        sheet, head, "[u]{}[/u]", lambda f: f"[b]{_escape(f.label)}[/b] {_escape(f.text)}".rstrip()
    )


def log_bbcode(lines: Iterable[Line]) -> str:
    shapes = {"section": "[u]{}[/u]", "head": "[b]{}[/b]", "note": "{}", "say": "[i]{}[/i]"}
    return "".join(shapes[line.kind].format(_escape(line.text)) + "\n" for line in lines)


def post_text(lines: Iterable[Line], style: str) -> str:
    """Return a post to be pasted. One for Discord mentions nobody."""
    if style == "bbcode":
        return log_bbcode(lines)
    return "\n\n".join(discord_messages(markdown("", lines))) + "\n"
