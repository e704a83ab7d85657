"""The entry point: a command, or with none the window."""

import gc
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from arpdesk.core.errors import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the same bytes under any locale
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if not words or (len(words) == 1 and _looks_like_a_file(words[0])):
            from arpdesk.gui import start

            return start(Path(words[0]) if words else None)
        gc.enable()
        from arpdesk import commands

        commands.run(words)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as in `arpdesk list | head`
        sys.stdout = io.StringIO()
    return 0


def _looks_like_a_file(word: str) -> bool:
    return not word.startswith("-") and bool(Path(word).suffix)
