"""The bestiary, the generator and a GM's upkeep, in every game."""

from dataclasses import replace
from random import Random

import pytest
import tomli

from arpdesk import systems
from arpdesk.core.assets import RESOURCES
from arpdesk.core.character import Adjustment
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import bulk_edits, npcs
from arpdesk.core.roster.bestiary import Names, bestiary
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.statblock import plain_text
from arpdesk.storage import character_file
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.row_import import RowChoices
from arpdesk.storage.spreadsheets.spreadsheet_import import SpreadsheetImport, fields_of


@pytest.fixture(params=list(systems.installed()))
def game(request):
    return systems.system(request.param)


def offering(game, entries):
    library = Library((entry.id, entry) for entry in entries)
    return replace(game, offered=lambda: library)


def seen(game, made):
    return [plain_text(game.sheet(npc)) for npc in made]


def test_every_template_makes_legal_npcs_at_any_advancement(game):
    templates, missing = bestiary(game)
    assert len(templates) >= 5 and not missing
    for template in templates:
        least, most = npcs.limits(game, template) or (0, 0)
        usual = list(npcs.generate(game, template, 40, *template.usual, seed=1))
        extremes = [next(npcs.generate(game, template, 1, at, at, seed=2)) for at in (least, most)]
        for npc in (*usual, *extremes):
            assert game.sheet(npc).problems == [], template.id
            assert npc.kind == "npc" and not npc.template
        assert character_file.decode(character_file.encode(usual[0])) == usual[0]
        assert len({npc.name for npc in usual}) == 40
        if most:
            reached = [upkeep_of(game).advancement(npc) for npc in usual]
            assert template.usual[0] <= min(reached) < max(reached) <= template.usual[1]


def test_every_value_of_a_bundled_template_is_known(game):
    written = tomli.loads((RESOURCES / "bestiary" / f"{game.id}.toml").read_text("utf-8"))
    for template in bestiary(game).templates:
        for field, values in template.fields.items():
            listed = written["template"][template.id][field]
            assert list(values) == ([listed] if isinstance(listed, str) else listed)


def test_a_seed_repeats_the_npcs_and_not_their_ids(game):
    template = bestiary(game).templates[0]
    first, again, other = (
        list(npcs.generate(game, template, 6, *template.usual, s)) for s in (7, 7, 8)
    )
    assert seen(game, first) == seen(game, again) != seen(game, other)
    assert len({npc.id for npc in (*first, *again)}) == 12


def test_an_empty_template_has_all_its_choices_made(game):
    made = list(npcs.generate(game, game.new("Anyone"), 30, *upkeep_of(game).unit.usual, seed=3))
    assert [game.sheet(npc).problems for npc in made] == [[]] * 30
    assert len({text.partition("\n")[2] for text in seen(game, made)}) > 5


def test_copies_share_nothing_and_a_bonus_never_piles_up(game):
    pattern = systems.examples(game, game.options())[0]
    life = next(iter(game.sheet(pattern).pools))
    pattern.adjustments.append(Adjustment(stat=life, amount=7, reason="Elite"))
    pattern.template, pattern.status, pattern.player = True, "dead", "Sam"
    before = pattern.checked_copy()
    at = int(upkeep_of(game).advancement(pattern))

    one, two = list(npcs.generate(game, pattern, 2, at, at, seed=1))
    [grandchild] = list(npcs.generate(game, two, 1, at, at, seed=1))
    one.tags.append("mine")
    one.adjustments.clear()
    one.gear.clear()
    assert pattern == before and "mine" not in two.tags and len(two.gear) == len(pattern.gear)
    for npc in (two, grandchild):
        sources = game.sheet(npc).attributes[life].sources
        assert [source.amount for source in sources if source.name == "Elite"] == [7]
        assert (npc.template, npc.status, npc.player) == (False, "alive", "")


def test_without_starter_content_templates_are_left_out_and_the_rest_work(game):
    bare = offering(game, (e for e in game.library.values() if e.origin != "starter"))
    templates, missing = bestiary(bare)
    assert {t.id for t in (*templates, *missing)} >= {t.id for t in bestiary(game).templates}
    for template in (*templates, bare.new("Anyone")):
        assert len(list(npcs.generate(bare, template, 3, 1, 5, seed=1))) == 3
    assert bestiary(offering(game, [])).missing


def test_a_homebrew_creature_is_offered(game):
    model = upkeep_of(game).creatures(game.library)[0]
    mine = model.model_copy(update={"id": "grue", "name": "Grue", "origin": "homebrew"})
    game = offering(game, [*game.library.values(), mine])
    [template] = [each for each in bestiary(game).templates if each.origin == "homebrew"]
    for npc in list(npcs.generate(game, template, 5, *template.usual, seed=1)):
        assert "Grue" in game.sheet(npc).summary and game.sheet(npc).problems == []


def test_too_many_are_refused(game):
    with pytest.raises(Refusal, match="At most 1,000"):
        list(npcs.generate(game, game.new("Anyone"), 1001, 1, 1, seed=1))


def test_names_stay_different_when_the_lists_run_out():
    assert len(set(Names(["A", "B", "C"], ["x", "y"]).draw(20, Random(1)))) == 20


def test_up_then_down_leaves_the_sheet_as_it_was(game):
    measure = upkeep_of(game).unit
    for who in (c for c in systems.examples(game, game.options()) if c.kind == "pc"):
        up = bulk_edits.applied(bulk_edits.levelling({measure.name: 2}, +1, True, 1), game, who)
        assert upkeep_of(game).advancement(up) == upkeep_of(game).advancement(who) + 2
        down = bulk_edits.applied(bulk_edits.levelling({measure.name: 2}, -1, True, 1), game, up)
        assert seen(game, [down]) == seen(game, [who])


def test_no_gift_breaks_a_rule(game):
    who = systems.examples(game, game.options())[0]
    for gift, _ in upkeep_of(game).gifts(game.library):
        after = bulk_edits.applied(bulk_edits.giving(game.id, gift, 2), game, who)
        counts = [sum(g.count for g in c.gear if g.entry == gift.id) for c in (who, after)]
        assert counts[1] == counts[0] + 2 and game.sheet(after).problems == []


def test_a_spreadsheets_bare_names_become_legal_npcs(game, campaign):
    table = grid.from_text("Foes", "Who\nRook\nPip", fields_of(game))
    plan = SpreadsheetImport(
        campaign, table, campaign.game(game.id), RowChoices("npc", makes_choices=True)
    )
    plan.check_all()
    assert [(npc.name, game.sheet(npc).problems) for npc in plan.characters()] == [
        ("Rook", []),
        ("Pip", []),
    ]


@pytest.mark.skipif("arpijia" not in systems.installed(), reason="its creatures")
def test_minions_and_bosses_say_how_many_foes_they_count_as():
    said = {each.id: each.description for each in bestiary(systems.system("arpijia")).templates}
    assert said["goblin"].startswith("2 count as one foe. Small")
    assert said["fire-drake"].startswith("It counts as 2 foes. Breathes")
    assert said["dire-wolf"] == "Drags its prey down for the pack"
