"""Descriptions are remembered from one sheet to the next, and must never be stale."""

from arpdesk.core.sheet import Source, Value
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.content.describe import Describer, remembering
from arpdesk.systems.arpijia.content.entries import Ability
from arpdesk.systems.arpijia.rules import ATTRIBUTES


def test_remembered_descriptions_follow_the_totals():
    abilities, seen = SYSTEM.library.of(Ability), []
    for total in (1, 1, 7):
        stats = {id: Value(id, [Source("", total)]) for id in ATTRIBUTES}
        words = Describer(SYSTEM.library, stats)
        seen.append([*map(remembering(words), abilities)])
        assert seen[-1] == [*map(words, abilities)]
    assert seen[0] != seen[-1]
