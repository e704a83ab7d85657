"""The folders of the program's own files: inside a built package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

DOCS = _ROOT / "docs"  # holds <game>.md for each game
FORMS = _ROOT / "ui"
RESOURCES = _ROOT / "resources"
