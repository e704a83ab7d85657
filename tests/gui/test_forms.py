"""The Designer forms against the classes that use them."""

import importlib
import pkgutil
from xml.etree import ElementTree

import pytest

import arpdesk.gui
from arpdesk.core.assets import FORMS, RESOURCES
from arpdesk.gui.base.forms import annotated_widgets

MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(arpdesk.gui.__path__, "arpdesk.gui.")
]
CLASSES = {
    kind.FORM: kind
    for module in MODULES
    for kind in vars(module).values()
    if isinstance(kind, type) and "FORM" in vars(kind)
}


def test_every_form_has_a_class():
    forms = {path.relative_to(FORMS).with_suffix("").as_posix() for path in FORMS.rglob("*.ui")}
    assert forms == set(CLASSES)


@pytest.mark.parametrize("form", sorted(CLASSES))
def test_annotations_match_the_form(form):
    root = ElementTree.parse(FORMS / f"{form}.ui")
    parts = {
        part.get("name"): part.get("class", "QAction")
        for tag in ("widget", "layout", "action")
        for part in root.iter(tag)
    }
    annotated = {name: kind.__name__ for name, kind in annotated_widgets(CLASSES[form]).items()}
    assert annotated == {name: parts.get(name) for name in annotated}
    # The loader learns our own widgets from the annotations.
    assert {custom.text for custom in root.iterfind("*/customwidget/class")} <= {
        *annotated.values()
    }
    for glyph in root.iterfind(".//property[@name='glyph']/string"):
        assert (RESOURCES / "icons" / f"{glyph.text}.svg").exists()
