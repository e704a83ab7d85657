"""The entry point. It runs a command, or opens the window if none is given."""

import gc
import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TextIO

from arpdesk.core.errors import Refusal

_CONTROLS = dict.fromkeys(set(range(32)) - set(b"\t\n"), "\N{REPLACEMENT CHARACTER}")


class _Plain(io.StringIO):
    """A stream that replaces control characters, so that users' text cannot command a terminal."""

    def __init__(self, stream: TextIO | None) -> None:
        super().__init__()
        self._stream = stream or io.StringIO()  # a Windows program without a console has none

    def write(self, text: str) -> int:
        return self._stream.write(text.replace("\r\n", "\n").translate(_CONTROLS))


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program with these arguments, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the same bytes under any locale
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if not words or (len(words) == 1 and _looks_like_a_file(words[0])):
            from arpdesk.gui import start

            return start(Path(words[0]) if words else None)
        gc.set_threshold(50_000)  # or a large import would be searched for garbage again and again
        gc.enable()
        from arpdesk import commands

        with redirect_stdout(_Plain(sys.stdout)), redirect_stderr(_Plain(sys.stderr)):
            commands.run(words)
    except Refusal as refusal:
        from arpdesk.storage import error_log

        print(refusal, file=_Plain(sys.stderr))
        error_log.note(str(refusal))
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as in `arpdesk list | head`
        sys.stdout = io.StringIO()
    return 0


def _looks_like_a_file(word: str) -> bool:
    return not word.startswith("-") and bool(Path(word).suffix)
