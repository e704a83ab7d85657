"""Arpijia's creatures, and a GM's upkeep of its characters."""

from dataclasses import replace

import pytest

from arpdesk.core.assets import RESOURCES
from arpdesk.core.content import Library, read_pack
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import bulk_edits, npcs
from arpdesk.core.roster.bestiary import bestiary
from arpdesk.engine.commands import Edit
from arpdesk.engine.solo import SELF, resting
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.content.entries import Lineage
from tests.support import edited, make
from tests.table import played

PACKS = {
    path.stem: set(read_pack(path, SYSTEM.entry_kinds)[1])
    for path in (RESOURCES / "packs" / "arpijia").glob("*.toml")
}


def hurt(lost=40, **fields):
    def wound(hero):
        hero.health_lost, hero.willpower_spent = lost, 1

    return edited(make(health=100, spirit=3, willpower=2, **fields), wound)


def test_there_are_fifteen_creatures_and_no_two_fight_alike():
    creatures = [lineage for lineage in SYSTEM.library.of(Lineage) if lineage.creature]
    granted = [id for creature in creatures for id in creature.grants]
    assert len(creatures) >= 15 and {"goblin", "werewolf", "mechanin"} <= {c.id for c in creatures}
    assert all(creature.grants and creature.origin == "starter" for creature in creatures)
    assert len({SYSTEM.library[id].effects for id in granted}) == len(granted)


def test_no_entry_of_the_bestiary_takes_another_packs_id():
    assert sum(map(len, PACKS.values())) == len(SYSTEM.library)


def test_every_creature_is_offered_with_the_other_starter_packs_off():
    library = Library(
        (id, SYSTEM.library[id]) for id in PACKS["core"] | PACKS["starter-wild-bestiary"]
    )
    game = replace(SYSTEM, offered=lambda: library)
    made = [next(npcs.generate(game, t, 1, 3, 3, seed=1)) for t in bestiary(game).templates]
    assert {npc.lineage for npc in made} >= {lineage.id for lineage in library.of(Lineage)}


@pytest.mark.parametrize("seed", range(5))
def test_six_goblins_of_levels_two_to_four(seed):
    [goblin] = [each for each in bestiary(SYSTEM).templates if each.name == "Goblin"]
    made = list(npcs.generate(SYSTEM, goblin, 6, 2, 4, seed))
    assert sorted(npc.level for npc in made) == [2, 2, 3, 3, 4, 4]
    assert len({tuple(gear.entry for gear in npc.gear) for npc in made}) > 2


def test_npcs_of_a_fallen_template_are_whole():
    pattern = played(make(armor="light"), Edit(SELF, {"head": 0}))
    pattern = played(pattern, Edit(SELF, {"dying": 3}))
    sheet = SYSTEM.sheet(next(npcs.generate(SYSTEM, pattern, 1, 1, 1, seed=1)))
    assert sheet.state == "up" and sheet.life.share == sheet.pools["head"].share == 1


def test_rest_restores_spirit_a_minute_and_a_full_one_willpower_too():
    short, full = (bulk_edits.applied(resting(m), SYSTEM, hurt()) for m in (10, None))
    assert SYSTEM.sheet(short).life.current == 60 + 10 * 3 and short.willpower_spent == 1
    assert SYSTEM.sheet(full).life.current == 100 and full.willpower_spent == 0


def test_the_dying_cannot_rest():
    dying = played(make(), Edit(SELF, {"dying": 1}))
    with pytest.raises(Refusal, match="Dying"):
        bulk_edits.applied(resting(None), SYSTEM, dying)


def test_levelling_stops_at_the_top_and_chooses_only_for_npcs():
    up = bulk_edits.levelling({"Level": 5}, +1, True, 1)
    build = {"lineage": "Dwarf", "class_": "Ranger", "level": 18}
    npc, pc = (bulk_edits.applied(up, SYSTEM, make(kind=kind, **build)) for kind in ("npc", "pc"))
    assert npc.level == pc.level == 20
    assert SYSTEM.sheet(npc).problems == [] and not pc.specialties and not pc.picks
    with pytest.raises(Refusal, match="no higher"):
        bulk_edits.applied(up, SYSTEM, npc)
