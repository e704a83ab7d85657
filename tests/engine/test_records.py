from dataclasses import replace

from arpdesk.engine.commands import Flee, Hide, Use
from arpdesk.engine.sheet_commands import UseFromSheet


def test_records_are_equal_only_in_the_same_class_with_the_same_values():
    hide = Hide(("c1",), True)
    assert {hide} == {Hide(("c1",), True)}
    assert hide != replace(hide, on=False)
    assert hide != Flee(("c1",), True)
    assert Use("c1", "move") != UseFromSheet("c1", "move")
    assert repr(hide) == "Hide(ids=('c1',), on=True)"
