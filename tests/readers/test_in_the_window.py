"""Whatever is taken in can be shown. pytest-qt fails a test if a slot or a repaint raises."""

import json
from random import Random

from arpdesk import systems
from arpdesk.storage import character_file
from tests.readers.test_characters import written_out
from tests.readers.touring import tour
from tests.readers.using import examples


def show(window, character, chance):
    window.session.campaign.add(
        "add", both := [character, examples(character.system)[1].duplicate()]
    )
    return sum(not window.grab().isNull() for _ in tour(window, [c.id for c in both], chance))


def test_pools_too_large_for_a_spin_box_can_be_shown(start):
    game = systems.system(next(iter(systems.installed())))
    example = examples(game.id)[0]
    data, pools = written_out(example), [*game.sheet(example).pools][:2]
    modifiers = [{"stat": stat, "amount": 999_999} for stat in pools] * 2200
    data["content"][next(example.references())[0]]["modifiers"] = modifiers
    character = character_file.decode(json.dumps(data).encode())
    assert show(start(), character, Random(1))
