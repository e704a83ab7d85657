"""Where the forms and resources are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

FORMS = _ROOT / "ui"
RESOURCES = _ROOT / "resources"
